// A replay works out yes/no names again and again, with the index and the horizon moved on.
import { Mistake } from '../../language/mistake';
import type { Term } from '../../language/term';

/** A cell of a replay holds its state's place here. */
export const STATE_NAMES = ['absent', 'present', 'unknown'] as const;
export const PRESENT = 1;
const [ABSENT, UNKNOWN] = [0, 2];

export interface ReplayRequest {
  /** Any that `isReplayable` refuses is left out of the frame. */
  names: string[];
  /** After each entry's index. */
  minutes: number[];
}

/** For each name, an entry's state at every checkpoint, and then the next entry's. */
export type Replay = Map<string, Uint8Array>;

export function isReplayable(term: Term | Mistake): term is Term {
  if (term instanceof Mistake || term.type.kind !== 'boolean') return false;
  return term.kind !== 'reference' || term.definition.origin !== 'outcome';
}

export function stateOf(value: unknown): number {
  if (value === null) return UNKNOWN;
  return value ? PRESENT : ABSENT;
}
