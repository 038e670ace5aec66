import type { PredictionResult } from '../study/results';
import { labelOf, type PredictionAnalysis } from '../study/spec';
import { calibrationOf, rocOf } from './curves';
import { isFew, isLarge, isSmall, type Threshold } from './policy';
import type { Disclosed, Setting } from './setting';
import type { DesignTally, FitTally, SplitTally } from './tally';

/**
 * A model of so few groups is a cross-table by another name: with one yes/no predictor, the AUROC
 * is the mean of sensitivity and specificity, and its digits solve for the cells.
 */
export const MAX_SOLVABLE_GROUPS = 4;

function isLargeThroughout({ training, test }: SplitTally, policy: Threshold): boolean {
  const cells = [training.events, training.nonEvents, test.events, test.nonEvents];
  return cells.every((cell) => isLarge(cell, policy));
}

/** Why a model could not be released however it turned out, if it could not. */
export function whyNoModel(
  { overall, groups }: DesignTally,
  policy: Threshold,
): string | undefined {
  if (policy.access === 'open') return undefined;
  const enough = `at least ${policy.minimumCell} patients with the outcome and ${policy.minimumCell} without`;
  if (!isLargeThroughout(overall, policy)) {
    return `The training and test sets each need ${enough}. Widen the cohort, or choose a commoner outcome.`;
  }
  if (!groups) return undefined;
  // One group gets the same words, so that they do not tell a constant from a rare value.
  if (groups.length > 1 && groups.every((group) => isLargeThroughout(group, policy))) {
    return undefined;
  }
  return `The predictors sort nearly all patients into at most ${MAX_SOLVABLE_GROUPS} groups, so the model’s figures would count them. There must be two or more, each with ${enough} in both the training and test sets. Add predictors, or widen the cohort.`;
}

export function disclosePrediction(
  fit: FitTally,
  { outcome }: PredictionAnalysis,
  { spec, policy, sample }: Setting,
): Disclosed<PredictionResult> {
  const { used, training, test, unknownOutcome } = fit;
  const withheld = whyNoModel({ overall: { training, test } }, policy);
  if (withheld) return { result: { withheld }, warnings: [] };

  // The cohort's size less the entries used would count the unknown outcomes. The test set keeps
  // its size, which its curves show anyway, and the training set gives up its own.
  const hideEntries = isSmall(unknownOutcome, policy);
  const fewRepeat = [sample, training.sample, test.sample].some((set) =>
    isFew(set.repeaters, policy),
  );
  const hidePatients = hideEntries || fewRepeat || isFew(sample.patients - used.patients, policy);

  const result: PredictionResult = {
    kind: 'prediction',
    outcome,
    folds: fit.folds,
    entries: hideEntries ? null : used.entries,
    patients: hidePatients ? null : used.patients,
    events: training.events.entries + test.events.entries,
    training: {
      entries: hideEntries ? null : training.sample.entries,
      patients: hidePatients ? null : training.sample.patients,
      events: training.events.entries,
    },
    leaderboard: fit.leaderboard,
    best: {
      ...fit.leaderboard[0]!,
      test: {
        entries: test.sample.entries,
        patients: fewRepeat ? null : test.sample.patients,
        events: test.events.entries,
        ...fit.performance,
      },
    },
    roc: rocOf(fit.bands),
    calibration: calibrationOf(fit.bands, fit.designEffects),
  };

  if (unknownOutcome.entries === 0) return { result, warnings: fit.warnings };
  const howMany = hideEntries
    ? 'some'
    : `${unknownOutcome.entries.toLocaleString('en-GB')} of the ${sample.entries.toLocaleString('en-GB')}`;
  const leftOut = `The outcome “${labelOf(spec, outcome)}” is unknown for ${howMany} entries, which were left out of the model. If they differ from the rest, its results are biased. Check that the outcome is false, not unknown, when nothing happened.`;
  return { result, warnings: [leftOut, ...fit.warnings] };
}
