import type { Term } from '../language/term';
import type { Replay, ReplayRequest } from './cohort/replay';
import type { ResolvedCohort } from './resolve';

/** One value for each entry of the cohort. NaN and -1 mean unknown; a boolean is 0 or 1. */
export type FrameColumn =
  | { kind: 'number' | 'boolean'; values: Float64Array }
  | {
      kind: 'category';
      levels: string[];
      codes: Int32Array;
      /** The two labels of a number whose only labelled codes are 0 and 1. */
      zeroAndOne?: [no: string, yes: string];
    };

/** What became of every row of the entry step. People are numbered as in `Frame.personIds`. */
export interface Selection {
  person: Int32Array;
  /** The step that removed the entry, from 1; 0 if it stayed. `keep` follows the criteria. */
  removedAt: Uint8Array;
  /** For each step, the places in `person` of the entries whose test was unknown there. */
  unknown: Int32Array[];
}

/**
 * A cohort's rows, which never leave the vault. Entries are in a fixed order that does not depend
 * on batches or threads, and a person's entries stand together.
 */
export interface Frame {
  /** Ids as spelt in the source, or row numbers from 1. */
  personIds: string[];
  selection: Selection;
  /** The person of each entry that stayed. Columns are in this order. */
  person: Int32Array;
  /** Values of `FrameRequest.names`. */
  columns: Map<string, FrameColumn>;
  /** Values of `FrameRequest.outcomes`. */
  outcomes: Map<string, FrameColumn>;
  /** If they were asked for, and the entries have an index. NaN where it is unknown. */
  indexTimes?: Float64Array;
  /** Under the keys of `FrameRequest.replays`. */
  replays?: Map<string, Replay>;
}

export interface FrameRequest {
  /** Seen as at the index, except for the study's own outcomes, which always see everything. */
  names: string[];
  /** Named as an analysis's outcome, so that skills and columns see the whole record too. */
  outcomes: string[];
  indexTimes?: boolean;
  /** Yes-or-no expressions that see the whole record. They come back among the outcomes. */
  tests?(study: ResolvedCohort): [key: string, test: Term][];
  replays?: Map<string, ReplayRequest>;
}
