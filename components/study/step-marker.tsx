import clsx from 'clsx';
import { Check, Clock, Lock } from 'lucide-react';
import type { StepStatus } from '@/lib/study/steps';

const ICONS: Partial<Record<StepStatus['state'], typeof Check>> = {
  done: Check,
  waiting: Clock,
  locked: Lock,
};

const COLOURS: Record<StepStatus['state'], string> = {
  done: 'border-accent bg-accent text-white',
  todo: 'border-accent bg-white text-accent',
  optional: 'border-dashed border-edge bg-white text-muted',
  waiting: 'border-amber-300 bg-amber-50 text-amber-900',
  attention: 'border-amber-700 bg-amber-700 text-white',
  locked: 'border-line bg-canvas text-muted',
};

export function StepMarker({ number, state }: { number: number; state: StepStatus['state'] }) {
  const Icon = ICONS[state];
  const text = state === 'attention' ? '!' : number;
  return (
    <span
      aria-hidden
      className={clsx(
        'grid size-6 shrink-0 place-items-center rounded-full border text-xs font-semibold',
        COLOURS[state],
      )}
    >
      {Icon ? <Icon className="size-3.5" strokeWidth={2.5} /> : text}
    </span>
  );
}
