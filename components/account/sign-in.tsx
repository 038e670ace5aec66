'use client';

import { useQuery } from '@tanstack/react-query';
import { redirect } from 'next/navigation';
import { enterDemo, reloadAt, signIn } from '../api/auth';
import { api, client } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { TextField, withFields } from '../ui/field';
import { Loaded } from '../ui/loaded';
import { Failure } from '../ui/notice';
import { Doorway } from './doorway';

/** A newcomer starts as the clinician, looking at the finished example. */
async function openExample(): Promise<null> {
  await enterDemo('clinician');
  const example = (await client.listStudies.query()).find((study) => study.example);
  reloadAt(example ? `/studies/${example.id}/vibe-ml` : '/');
  return null;
}

function DemoEntrance() {
  const entering = useQuery({ queryKey: ['demo entrance'], queryFn: openExample });
  return (
    <Loaded query={{ ...entering, data: undefined }} waiting="Opening the demo…">
      {() => null}
    </Loaded>
  );
}

function SignInForm() {
  const enter = useAction(async (credentials: Parameters<typeof signIn>[0]) => {
    await signIn(credentials);
    reloadAt('/');
  });
  return (
    <Doorway title="Sign in" lead="An admin at your hospital creates accounts.">
      <form
        className="space-y-4"
        onSubmit={withFields((field) =>
          enter.mutate({ email: field('email'), password: field('password') }),
        )}
      >
        <TextField label="E-mail" name="email" type="email" autoComplete="username" required />
        <TextField
          label="Password"
          name="password"
          type="password"
          autoComplete="current-password"
          required
        />
        <Failure error={enter.error} />
        <Button type="submit" look="primary" className="w-full" busy={enter.isPending}>
          Sign in
        </Button>
      </form>
    </Doorway>
  );
}

export function SignIn() {
  const identity = useQuery(api.whoAmI.queryOptions());
  return (
    <Loaded query={identity}>
      {({ mode }) => {
        if (mode === 'unclaimed') redirect('/first-account');
        return mode === 'demo' ? <DemoEntrance /> : <SignInForm />;
      }}
    </Loaded>
  );
}
