import { HOMES } from '../shell/places';
import { useSession } from '../shell/session';
import { ButtonLink } from '../ui/button';
import { Empty } from '../ui/card';

/** Real data needs a real account, so from the demo the way leads through making one. */
export function OwnFileLink({ look }: { look?: 'primary' }) {
  const { mode, person } = useSession();
  if (mode !== 'demo' && !person.roles.includes('admin')) return null;
  return (
    <ButtonLink look={look} href={mode === 'demo' ? '/first-account?then=import' : HOMES.admin}>
      Use my own file
    </ButtonLink>
  );
}

export function NoDataset() {
  const isAdmin = useSession().person.roles.includes('admin');
  return (
    <Empty title="No dataset has been granted to you">
      <p>
        {isAdmin
          ? 'Bring a spreadsheet as it is, or grant yourself a dataset.'
          : 'Ask an admin for the one that you need.'}
      </p>
      {isAdmin && (
        <div className="flex flex-wrap justify-center gap-2">
          <OwnFileLink look="primary" />
          <ButtonLink href={HOMES.admin}>Go to Datasets</ButtonLink>
        </div>
      )}
    </Empty>
  );
}
