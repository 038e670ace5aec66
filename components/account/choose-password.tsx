'use client';

import Link from 'next/link';
import { reloadAt, signIn } from '../api/auth';
import { client } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { withFields } from '../ui/field';
import { Failure } from '../ui/notice';
import { NewPasswordField } from './account-fields';
import { Doorway } from './doorway';

export function ChoosePassword() {
  const choose = useAction(async (password: string) => {
    const secret = window.location.hash.slice(1);
    const { email } = await client.choosePassword.mutate({ secret, password });
    await signIn({ email, password });
    reloadAt('/');
  });
  return (
    <Doorway title="Choose a password" lead="Your link from an admin works once.">
      <form
        className="space-y-4"
        onSubmit={withFields((field) => choose.mutate(field('password')))}
      >
        <NewPasswordField label="New password" />
        <Failure error={choose.error} />
        <Button type="submit" look="primary" className="w-full" busy={choose.isPending}>
          Save and sign in
        </Button>
      </form>
      <p className="text-[13px] text-muted">
        Used it already?{' '}
        <Link href="/sign-in" className="link">
          Sign in
        </Link>
        , or ask an admin for another.
      </p>
    </Doorway>
  );
}
