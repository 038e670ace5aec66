import Link from 'next/link';
import { formatDate } from '@/lib/present/format';
import type { Outputs } from '../api/client';
import { Card } from '../ui/card';
import { Notice } from '../ui/notice';
import { StatusBadge } from './status-badge';

export type Submission = Outputs['getSubmission'];
type Version = Submission['earlier'][number];

/** Who decided, when, and what they said. */
export function Decision({ status, reviewerName, decidedAt, decisionNote, expiresAt }: Version) {
  if (!decidedAt) return null;
  const approved = status === 'approved';
  return (
    <Notice tone={approved ? 'good' : 'caution'}>
      <p>
        <strong className="font-semibold">
          {approved ? 'Approved' : 'Returned'} by {reviewerName} on {formatDate(decidedAt)}.
        </strong>{' '}
        {expiresAt && `The approval runs until ${formatDate(expiresAt)}.`}
      </p>
      {decisionNote && <p className="whitespace-pre-line">{decisionNote}</p>}
    </Notice>
  );
}

export function Versions({ title, versions }: { title: string; versions: Version[] }) {
  if (versions.length === 0) return null;
  return (
    <Card title={title}>
      <ul className="space-y-2.5 text-[13px]">
        {versions.map(({ id, number, status, decisionNote }) => (
          <li key={id}>
            <p className="flex items-center justify-between gap-2">
              <Link href={`/reviews/${id}`} className="link">
                Version {number}
              </Link>
              <StatusBadge status={status} />
            </p>
            {decisionNote && <p className="mt-1 line-clamp-3 text-muted">{decisionNote}</p>}
          </li>
        ))}
      </ul>
    </Card>
  );
}
