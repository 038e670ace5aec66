import { ROLE_NAMES, type PersonRole } from '@/lib/people/roles';
import { ButtonLink } from '../ui/button';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { useSession } from './session';

export function NotAllowed({ role }: { role: PersonRole }) {
  const { mode, person } = useSession();
  const name = ROLE_NAMES[role].toLowerCase();
  const isAdmin = person.roles.includes('admin');
  const remedy = isAdmin ? 'You can give it to yourself.' : 'Ask an admin for it.';
  return (
    <Page title={`This page is for ${name}s`}>
      <Notice>
        It needs the {name} role.{' '}
        {mode === 'demo' ? `In the demo, choose ${ROLE_NAMES[role]} at the top.` : remedy}
      </Notice>
      <div className="flex gap-2">
        <ButtonLink look="primary" href="/">
          Go to Home
        </ButtonLink>
        {isAdmin && mode !== 'demo' && <ButtonLink href="/admin/people">Go to People</ButtonLink>}
      </div>
    </Page>
  );
}
