import type { RowRange } from './partition';

/** Where a fit has got to on its path: ever weaker penalties, or ever more trees. */
export interface Checkpoint {
  /** Steps taken so far. */
  steps: number;
  /** What the model needs to carry on, in a form of its own. */
  state: Float64Array;
}

export interface PathRequest {
  outcome: Uint8Array;
  /** The rows to fit. */
  rows: Int32Array;
  heldOut: RowRange;
  from?: Checkpoint;
}

/** At each step, the held-out rows' log odds, and a state that holds until the next is taken. */
export type Path = Generator<{ logOdds: Float64Array; state: Float64Array }>;
