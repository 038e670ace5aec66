'use client';

import clsx from 'clsx';
import { ChevronRight, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { VariableOffer } from '@/lib/study/forms/offers';
import type { PredictorSet } from '@/lib/study/ready-made/sets';
import { usedUp } from '../builder/add-sentence';
import { Chip, IconButton } from '../ui/button';
import { Badge } from '../ui/notice';

interface PredictorSetsProps {
  /** Each with the members that the study lacks. */
  sets: PredictorSet[];
  onAdd(offers: VariableOffer[]): void;
}

export function PredictorSets({ sets, onAdd }: PredictorSetsProps) {
  if (sets.length === 0) return null;
  return (
    <div
      role="group"
      aria-label="Sets of predictors"
      className="flex flex-wrap items-center gap-1.5"
    >
      <span className="mr-1 eyebrow">Add a set</span>
      {sets.map(({ title, members }) => (
        <Chip
          key={title}
          adds
          title={members.map(({ subject }) => subject.label).join('\n')}
          onClick={usedUp(() => onAdd(members))}
        >
          {title} <span className="text-muted tabular-nums">{members.length}</span>
        </Chip>
      ))}
    </div>
  );
}

interface VariableSetProps {
  title: string;
  labels: string[];
  /** How many of its variables have a problem or a warning. */
  troubles: number;
  /** Until it is folded or unfolded by hand. */
  startsOpen: boolean;
  onRemove?(): void;
  children: ReactNode;
}

/** Folded, its rows are not drawn at all, which keeps an edit quick among many variables. */
export function VariableSet(props: VariableSetProps) {
  const { title, labels, troubles, onRemove, children } = props;
  const [chosen, setOpen] = useState<boolean>();
  const open = chosen ?? props.startsOpen;
  return (
    <div role="group" aria-label={title} className="py-1.5">
      <div className="flex items-start gap-1">
        <button
          type="button"
          aria-expanded={open}
          className="flex min-w-0 flex-1 gap-1.5 rounded-md py-1 text-left"
          onClick={() => setOpen(!open)}
        >
          <ChevronRight
            aria-hidden
            className={clsx('mt-0.5 size-4 shrink-0 text-muted', open && 'rotate-90')}
          />
          <span className="min-w-0 flex-1">
            <span className="font-medium">{title}</span>{' '}
            <span className="text-xs text-muted">· {labels.length}</span>{' '}
            {troubles > 0 && <Badge tone="caution">{troubles} to check</Badge>}
            {!open && (
              <span className="block truncate text-[13px] text-muted">{labels.join(' · ')}</span>
            )}
          </span>
        </button>
        {onRemove && <IconButton icon={X} label={`Remove the set ${title}`} onClick={onRemove} />}
      </div>
      {open && <ol className="ml-5.5 divide-y divide-line">{children}</ol>}
    </div>
  );
}
