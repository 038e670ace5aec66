import type { Progress } from '@/lib/progress';
import { Button } from './button';

export function ProgressBar({ fraction, message, onCancel }: Progress & { onCancel(): void }) {
  const percent = Math.floor(fraction * 100);
  return (
    <div className="flex items-center gap-4">
      <div className="min-w-0 flex-1 space-y-1.5">
        <p className="flex justify-between gap-3">
          <span>{message}</span>
          <span className="shrink-0 text-muted tabular-nums">{percent}%</span>
        </p>
        <div
          role="progressbar"
          aria-label={message}
          aria-valuenow={percent}
          className="h-2 overflow-hidden rounded-full bg-tint"
        >
          <div
            className="h-full bg-accent transition-[width] duration-500"
            style={{ width: `${percent}%` }}
          />
        </div>
      </div>
      <Button onClick={onCancel}>Cancel</Button>
    </div>
  );
}
