'use client';

import { ROLE_NAMES } from '@/lib/people/roles';
import { changePassword } from '../api/auth';
import { useAction } from '../api/use-action';
import { useSession } from '../shell/session';
import { MyTokens } from '../tokens/my-tokens';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { TextField, withFields } from '../ui/field';
import { Failure, Notice } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { NewPasswordField } from './account-fields';

function ChangePassword() {
  const change = useAction(changePassword);
  return (
    <Card title="Change your password" className="max-w-md">
      <form
        className="space-y-4"
        onSubmit={withFields((field, form) =>
          change.mutate(
            { currentPassword: field('current'), newPassword: field('password') },
            { onSuccess: () => form.reset() },
          ),
        )}
      >
        <TextField
          label="Current password"
          name="current"
          type="password"
          autoComplete="current-password"
          required
        />
        <NewPasswordField label="New password" />
        <Failure error={change.error} />
        {change.isSuccess && (
          <Notice tone="good">Changed. You are signed out everywhere else.</Notice>
        )}
        <Button type="submit" look="primary" busy={change.isPending}>
          Change password
        </Button>
      </form>
    </Card>
  );
}

export function Account() {
  const { person, mode } = useSession();
  return (
    <Page title={person.name} lead={person.roles.map((role) => ROLE_NAMES[role]).join(', ')}>
      {mode === 'demo' ? (
        <Notice tone="neutral">The demo’s accounts have no password.</Notice>
      ) : (
        <ChangePassword />
      )}
      {person.roles.includes('clinician') && <MyTokens />}
    </Page>
  );
}
