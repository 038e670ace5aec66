'use client';

import { useState } from 'react';
import { api, client, refresh, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { useSession } from '../shell/session';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Failure } from '../ui/notice';
import { PasswordLink } from './password-link';

type Person = Outputs['listPeople'][number];

function AccountDialog({ person, onClose }: { person: Person; onClose(): void }) {
  const { id: personId, name, isActive } = person;
  const { signInWith } = useSession();
  const reset = useAction(() => client.resetPassword.mutate({ personId }));
  const toggle = useAction(async () => {
    await client.setActive.mutate({ personId, isActive: !isActive });
    await refresh(api.listPeople);
    onClose();
  });
  return (
    <Dialog title={name} onClose={onClose}>
      {isActive && signInWith.password && (
        <section className="space-y-2">
          <p>
            A reset ends their password, sign-ins and MCP tokens at once, and gives you a link with
            which they choose a new password.
          </p>
          {reset.data ? (
            <PasswordLink name={name} secret={reset.data.secret} />
          ) : (
            <Button busy={reset.isPending} onClick={() => reset.mutate()}>
              Reset the password
            </Button>
          )}
        </section>
      )}
      <section className="space-y-2">
        <p>
          {isActive
            ? 'Deactivating signs them out, and takes away their roles, password and tokens. Their studies and their name in the records stay.'
            : 'They will have no role or password until you give them one.'}
        </p>
        <Button busy={toggle.isPending} onClick={() => toggle.mutate()}>
          {isActive ? 'Deactivate' : 'Reactivate'}
        </Button>
      </section>
      <Failure error={reset.error ?? toggle.error} />
    </Dialog>
  );
}

export function AccountActions({ person }: { person: Person }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button look="quiet" aria-label={`Manage ${person.name}`} onClick={() => setOpen(true)}>
        Manage
      </Button>
      {isOpen && <AccountDialog person={person} onClose={() => setOpen(false)} />}
    </>
  );
}
