'use client';

import { redirect } from 'next/navigation';
import { PERSON_ROLES } from '@/lib/people/roles';
import { Page } from '../ui/page-frame';
import { HOMES } from './homes';
import { useSession } from './session';

export function Home() {
  const { person } = useSession();
  const role = PERSON_ROLES.find((candidate) => person.roles.includes(candidate));
  if (role) redirect(HOMES[role]);
  return (
    <Page title="You have no role yet">
      <p>Ask an admin to make you a clinician, a reviewer or an admin.</p>
    </Page>
  );
}
