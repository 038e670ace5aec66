'use client';

import { Check, Sparkles } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { Button } from '../ui/button';

interface ProposalProps {
  /** Absent when there is nothing to accept, as when the data cannot answer. */
  onAccept?: () => void;
  onReject(): void;
  children: ReactNode;
}

/** What the model suggests. Nothing in the study changes until it is accepted. */
export function Proposal({ onAccept, onReject, children }: ProposalProps) {
  const frame = useRef<HTMLElement>(null);
  useEffect(() => frame.current?.focus(), []);
  return (
    <section
      ref={frame}
      tabIndex={-1}
      aria-label="Proposal"
      className="space-y-3 rounded-xl border border-violet-300 bg-violet-50 p-5 outline-none"
    >
      <p className="flex items-center gap-2 font-semibold text-violet-900">
        <Sparkles aria-hidden className="size-4" />
        Proposed by the model
      </p>
      {children}
      <div className="flex flex-wrap items-center gap-2">
        {onAccept && (
          <Button look="primary" icon={Check} onClick={onAccept}>
            Accept
          </Button>
        )}
        <Button onClick={onReject}>{onAccept ? 'Reject' : 'Close'}</Button>
        {onAccept && <span className="text-[13px] text-muted">You can edit it once accepted.</span>}
      </div>
    </section>
  );
}

export interface Change {
  heading: string;
  before?: string;
  after?: string;
}

/** Lists only what would change. */
export function Changes({ changes }: { changes: Change[] }) {
  const real = changes.filter(({ before = '', after = '' }) => before !== after);
  if (real.length === 0) return <p className="text-muted">It would change nothing.</p>;
  return (
    <dl className="space-y-2.5 rounded-lg bg-white p-4">
      {real.map(({ heading, before, after }, position) => (
        <div key={position}>
          <dt className="eyebrow">{heading}</dt>
          <dd className="whitespace-pre-line">
            {before && <del className="block text-muted">{before}</del>}
            {after && <ins className="block no-underline">{after}</ins>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
