import Link from 'next/link';
import type { PersonRole } from '@/lib/people/roles';
import { SURFACE } from '../ui/card';
import { Shelf } from '../ui/shelf';

const SHORTCUTS: { role: PersonRole; href: string; title: string; hint: string }[] = [
  {
    role: 'reviewer',
    href: '/reviews',
    title: 'Find an earlier protocol',
    hint: 'Those that were decided, or are back with their authors.',
  },
  {
    role: 'admin',
    href: '/admin/datasets',
    title: 'Import or grant a dataset',
    hint: 'From files, or from a database where it is.',
  },
  {
    role: 'admin',
    href: '/admin/people',
    title: 'Invite a colleague',
    hint: 'Or change a role, or reset a password.',
  },
  {
    role: 'admin',
    href: '/admin/ledger',
    title: 'See what was released',
    hint: 'Who asked what of which dataset.',
  },
];

export function Shortcuts({ roles }: { roles: PersonRole[] }) {
  const own = SHORTCUTS.filter(({ role }) => roles.includes(role));
  if (own.length === 0) return null;
  return (
    <Shelf heading="Everyday tasks">
      <div className="grid gap-2.5 md:grid-cols-3">
        {own.map(({ href, title, hint }) => (
          <Link
            key={href}
            href={href}
            prefetch={false}
            className={`${SURFACE} px-5 py-4 hover:border-accent`}
          >
            <span className="font-medium text-accent">{title}</span>
            <span className="block text-[13px] text-muted">{hint}</span>
          </Link>
        ))}
      </div>
    </Shelf>
  );
}
