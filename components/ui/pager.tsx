import { formatCount } from '@/lib/present/format';
import { Button } from './button';

interface PagerProps {
  /** How many are on newer pages, on this one, and in all. */
  skipped: number;
  shown: number;
  total: number;
  onNewer(): void;
  onOlder(): void;
}

/** Under a list that runs from the newest, if it has more than one page. */
export function Pager({ skipped, shown, total, onNewer, onOlder }: PagerProps) {
  if (skipped === 0 && shown >= total) return null;
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p role="status" className="flex-1 text-[13px] text-muted">
        {formatCount(skipped + 1)} to {formatCount(skipped + shown)} of {formatCount(total)}
      </p>
      <Button disabled={skipped === 0} onClick={onNewer}>
        Newer
      </Button>
      <Button disabled={skipped + shown >= total} onClick={onOlder}>
        Older
      </Button>
    </div>
  );
}
