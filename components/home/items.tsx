import clsx from 'clsx';
import { ArrowRight, CircleAlert, CircleCheck, Clock, Info } from 'lucide-react';
import Link from 'next/link';
import type { PersonRole } from '@/lib/people/roles';
import { formatList, sentenceCase } from '@/lib/present/format';
import type { Outputs } from '../api/client';
import { SURFACE } from '../ui/card';
import { Shelf } from '../ui/shelf';
import { When } from '../ui/when';

type Item = Outputs['getHome']['items'][number];

const MARKS = {
  failed: { icon: CircleAlert, colours: 'bg-red-50 text-red-800' },
  waiting: { icon: Clock, colours: 'bg-amber-50 text-amber-800' },
  news: { icon: Info, colours: 'bg-tint text-accent' },
};

const WHAT_COMES: Record<PersonRole, string[]> = {
  clinician: ['decisions on your protocols', 'comments', 'approvals that are ending'],
  reviewer: ['protocols to review'],
  admin: ['questions about imports', 'failed jobs', 'ledger alerts', 'requests for case review'],
};

function Row({ urgency, text, subject, detail, action, href, at }: Item) {
  const { icon: Icon, colours } = MARKS[urgency];
  return (
    <Link
      href={href}
      prefetch={false}
      className="group flex items-center gap-4 px-5 py-3.5 -outline-offset-2"
    >
      <span className={clsx('grid size-8 shrink-0 place-items-center rounded-full', colours)}>
        <Icon aria-hidden className="size-4" />
      </span>
      <div className="min-w-0 flex-1 space-y-0.5">
        <p className="font-semibold">{text}</p>
        <p className="text-[13px] text-muted">
          {subject} · <When at={at} />
        </p>
        {detail && <p className="line-clamp-2 text-[13px]">{detail}</p>}
      </div>
      <span className="flex shrink-0 items-center gap-1.5 font-medium text-accent group-hover:underline">
        {action}
        <ArrowRight aria-hidden className="size-4" />
      </span>
    </Link>
  );
}

export function Items({ heading, items }: { heading: string; items: Item[] }) {
  return (
    <Shelf heading={heading}>
      <ul className={clsx(SURFACE, 'divide-y divide-line')}>
        {items.map((item, place) => (
          <li key={place}>
            <Row {...item} />
          </li>
        ))}
      </ul>
    </Shelf>
  );
}

export function NothingNeeded({ roles }: { roles: PersonRole[] }) {
  const coming = formatList(roles.flatMap((role) => WHAT_COMES[role]));
  return (
    <div className={clsx(SURFACE, 'flex items-center gap-4 px-5 py-4')}>
      <span className="grid size-8 shrink-0 place-items-center rounded-full bg-emerald-50 text-emerald-800">
        <CircleCheck aria-hidden className="size-4" />
      </span>
      <div>
        <p className="font-semibold">Nothing needs you now</p>
        <p className="text-[13px] text-muted">{sentenceCase(coming)} will appear here.</p>
      </div>
    </div>
  );
}
