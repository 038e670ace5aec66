'use client';

import { useQuery } from '@tanstack/react-query';
import { redirect } from 'next/navigation';
import { reloadAt, signIn } from '../api/auth';
import { api, client } from '../api/client';
import { useAction } from '../api/use-action';
import { HOMES } from '../shell/places';
import { Button, ButtonLink } from '../ui/button';
import { withFields } from '../ui/field';
import { Loaded } from '../ui/loaded';
import { Failure, Notice } from '../ui/notice';
import { NewPasswordField, PersonFields, readAccount } from './account-fields';
import { Doorway } from './doorway';

export function FirstAccount() {
  const identity = useQuery(api.whoAmI.queryOptions());
  const create = useAction(async (account: ReturnType<typeof readAccount>) => {
    await client.createFirstAccount.mutate(account);
    await signIn({ email: account.email, password: account.password });
    const wantsImport = new URLSearchParams(location.search).get('then') === 'import';
    reloadAt(wantsImport ? HOMES.admin : '/');
  });

  return (
    <Loaded query={identity}>
      {({ mode }) => {
        if (mode === 'live') redirect('/sign-in');
        return (
          <Doorway
            title="Create your own account"
            lead="You will be this Wardlab’s admin, and a clinician. You can add colleagues afterwards."
          >
            {mode === 'demo' && (
              <Notice tone="caution">
                This turns the demo off for good. Its three accounts are removed, their studies
                become yours, and approvals by the demo’s reviewer end.
              </Notice>
            )}
            <form
              className="space-y-4"
              onSubmit={withFields((field) => create.mutate(readAccount(field)))}
            >
              <PersonFields />
              <NewPasswordField label="Password" />
              <Failure error={create.error} />
              <div className="flex flex-wrap gap-2">
                <Button type="submit" look="primary" busy={create.isPending}>
                  Create account
                </Button>
                {mode === 'demo' && <ButtonLink href="/">Back to the demo</ButtonLink>}
              </div>
            </form>
          </Doorway>
        );
      }}
    </Loaded>
  );
}
