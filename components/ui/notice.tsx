import clsx from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../api/client';

const TONES = {
  neutral: { icon: Info, colours: 'border-line bg-canvas text-muted' },
  info: { icon: Info, colours: 'border-accent/20 bg-tint text-accent-deep' },
  good: { icon: CircleCheck, colours: 'border-emerald-200 bg-emerald-50 text-emerald-900' },
  caution: { icon: TriangleAlert, colours: 'border-amber-200 bg-amber-50 text-amber-900' },
  bad: { icon: CircleAlert, colours: 'border-red-200 bg-red-50 text-red-900' },
};
export type Tone = keyof typeof TONES;

export function Notice({ tone = 'info', children }: { tone?: Tone; children: ReactNode }) {
  const { icon: Icon, colours } = TONES[tone];
  return (
    <div
      role={tone === 'bad' ? 'alert' : undefined}
      className={clsx('flex gap-2.5 rounded-lg border px-3 py-2.5', colours)}
    >
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
      <div className="min-w-0 flex-1 space-y-2 wrap-anywhere">{children}</div>
    </div>
  );
}

export function Failure({ error }: { error: unknown }) {
  return error ? <Notice tone="bad">{messageOf(error)}</Notice> : null;
}

export function Warnings({ warnings }: { warnings: string[] }) {
  if (warnings.length === 0) return null;
  return (
    <Notice tone="caution">
      {warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
    </Notice>
  );
}

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span
      className={clsx(
        'inline-block rounded-full border px-2 py-px text-xs font-medium whitespace-nowrap',
        TONES[tone].colours,
      )}
    >
      {children}
    </span>
  );
}
