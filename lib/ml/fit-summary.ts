import type { Candidate, Estimate } from '../study/results';

/** A finished model search, before release. It holds one score for each test entry. */
export interface FitSummary {
  folds: number;
  /** Best first. */
  leaderboard: Candidate[];
  /** The frame's entries that trained the models. Entries with an unknown outcome are in neither set. */
  trainingEntries: Int32Array;
  test: {
    entries: Int32Array;
    /** The best candidate's predicted risk for each of `entries`. */
    risk: Float64Array;
    auroc: Estimate;
    brier: number;
    calibrationSlope: Estimate | null;
    calibrationIntercept: Estimate | null;
  };
  /** They name columns at most, never a level, a value or a count. */
  warnings: string[];
}
