// What the vault hands to the gate for the catalogue. None of it has been released. A tally's
// entries are a table's rows.
import type { QuartileCell } from '../disclosure/figures';
import type { Level } from '../disclosure/pooling';
import type { Tally } from '../disclosure/tally';
import type { Axis } from './bins';

export interface LevelsShape {
  kind: 'levels';
  type: 'boolean' | 'category';
  /** Values that too few patients hold are already one level, under the pool's label. */
  levels: Level[];
}

export interface HistogramShape {
  kind: 'histogram';
  axis: Axis;
  edges: number[];
  /** One more than there are edges. */
  bins: Tally[];
  ranks: QuartileCell | null;
  /** Only on an open dataset. */
  range: { from: string; to: string } | null;
}

export interface ColumnTally {
  all: Tally;
  known: Tally;
  missing: Tally;
  /** `unread` gives the reason why no value was looked at. */
  shape: LevelsShape | HistogramShape | { kind: 'unread'; reason: string };
}

/** ISO dates. On a protected dataset they are the `k`th earliest and latest patients'. */
export interface SpanTally {
  first: string;
  last: string;
}
