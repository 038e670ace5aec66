import type { VariableSummary, Withheld } from '../study/results';
import type { Policy } from './policy';

/** The released entries of a table and of its groups, which a variable's counts must add up to. */
export interface Margins {
  overall: number;
  groups: { entries: number; shown: boolean }[];
  /** Whether to test for a difference between the groups that are shown. */
  compare: boolean;
}

export interface DisclosedVariable {
  overall: VariableSummary;
  groups: VariableSummary[];
}

export function withheldEverywhere(reason: Withheld, margins: Margins): DisclosedVariable {
  return { overall: reason, groups: margins.groups.map(() => reason) };
}

/** One wording for rare, constant and absent alike, so that it does not tell them apart. */
export function tooLittleVariation({ minimumCell }: Policy): Withheld {
  return {
    withheld: `Too few patients have a value, or nearly all have the same one; at least ${minimumCell} must differ from the rest. Widen the cohort or the definition.`,
  };
}

export function finiteOrNull(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}
