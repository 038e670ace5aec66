import type { DatasetProfile } from '@/lib/dataset/profile';
import { Badge } from './notice';

/** The one way to show a dataset's name, so that synthetic data is always labelled. */
export function DatasetBadges({ dataset }: { dataset: DatasetProfile }) {
  return (
    <span className="inline-flex flex-wrap items-center gap-1.5">
      <span className="wrap-anywhere">{dataset.name}</span>
      <span className="inline-flex gap-1.5">
        {dataset.synthetic && <Badge tone="caution">Synthetic</Badge>}
        {dataset.openReason === null ? <Badge tone="info">Protected</Badge> : <Badge>Open</Badge>}
      </span>
    </span>
  );
}
