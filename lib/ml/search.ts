import { stageOf, type WorkControl } from '../progress';
import type { Frame } from '../study/frame';
import type { PredictionAnalysis } from '../study/spec';
import { compareCandidates, refitFinalists, standingsOf } from './contest';
import { explain, rowsToExplain } from './explanation';
import { jobsOn, type FitRunner } from './fit-job';
import type { FitSummary, HeldOutPredictions, RankedCandidate } from './fit-summary';
import { blankPredictions, nestedPredictions, record } from './nested';
import { prepare, refuseIfNothingVaries, refuseIfUnfit } from './preparation';
import type { Prepared, Problem } from './preparation';
import type { Placing } from './race';
import { predictionsFrom } from './recalibration';
import { describeRecipe, familyOf } from './recipes';
import { OUTER_FOLDS } from './settings';
import { chooseThreshold } from './threshold';
import { planOf, refuseIfTooFew, splitOf, type Split } from './validation-plan';

export interface SearchOptions extends WorkControl {
  /** A second dataset's cohort, for the chosen model to score. */
  external?: Frame;
  /** Awaited between the steps that run on the caller's own thread. */
  letOthersRun?: () => Promise<void>;
}

/** Where comparing, and then refitting, end in the progress of the whole. */
const STAGE_ENDS = { split: [0.85, 0.95], nested: [0.1, 0.12] } as const;

/** Compares candidates within the training set, and then tests the best of them, once. */
export async function searchModels(
  frame: Frame,
  analysis: PredictionAnalysis,
  seed: number,
  runner: FitRunner,
  options: SearchOptions = {},
): Promise<FitSummary> {
  options.signal?.throwIfAborted();
  options.onProgress?.({ fraction: 0, message: 'Setting patients aside for testing' });
  refuseIfUnfit(frame, analysis, options.external);
  const split = splitOf(frame, analysis, seed);
  refuseIfTooFew(split);

  // When one job fails, no other is started.
  const finished = new AbortController();
  const signal = AbortSignal.any([finished.signal, ...(options.signal ? [options.signal] : [])]);
  const run = jobsOn(runner, signal);
  try {
    const { outcome } = split;
    const { letOthersRun } = options;
    const problem = { frame, analysis, seed, run, letOthersRun, outcome, spent: { fits: 0 } };
    return await search(problem, split, options);
  } finally {
    finished.abort();
  }
}

async function search(problem: Problem, split: Split, options: SearchOptions): Promise<FitSummary> {
  const { analysis, frame } = problem;
  const isNested = split.kind === 'nested';
  const [compared, refitted] = STAGE_ENDS[isNested ? 'nested' : 'split'];
  const prepared = await prepare(problem, split, options.external);
  refuseIfNothingVaries(prepared);
  const { data, entries, test } = prepared;

  const contest = await compareCandidates(problem, prepared, stageOf(options, 0.02, compared));
  const { placings, featureSets } = contest;
  const winner = placings[0]!.trial;
  const leaderboard = standingsOf(placings);
  const control: WorkControl = {
    onProgress: (progress) => options.onProgress?.({ ...progress, leaderboard }),
  };

  control.onProgress?.({ fraction: compared, message: 'Fitting the best model' });
  const rows = rowsToExplain(prepared, winner);
  const { chosen, regression } = await refitFinalists(problem, prepared, contest, rows);
  control.onProgress?.({ fraction: refitted, message: 'Explaining the best model' });
  const shap = await explain(
    problem,
    prepared,
    { columns: winner.featureSet.columns, rows },
    chosen,
  );

  const tested = blankPredictions(frame.person.length);
  record(tested, prepared, { chosen: chosen.predictions, regression: regression.predictions }, 0);
  const repeats = isNested
    ? await nestedPredictions(problem, split.training, stageOf(control, refitted, 1))
    : [tested];

  const { outcomeType, kind, trainingEntries, testEntries } = planOf(split);
  const outOfFold = predictionsFrom(winner.outOfFold(), chosen.recalibration, data.loss);
  const byEntry = new Float64Array(frame.person.length);
  outOfFold.forEach((prediction, row) => (byEntry[entries[row]!] = prediction));
  const thresholdOf = () =>
    analysis.threshold ?? chooseThreshold(outOfFold, data.outcome, analysis.favour ?? 'balance');
  const dropped = placings.filter(({ isDropped }) => isDropped).length;

  control.onProgress?.({ fraction: 1, message: 'The model is ready' });
  return {
    outcomeType,
    validation: isNested ? { kind, outerFolds: OUTER_FOLDS, repeats: repeats.length } : { kind },
    folds: prepared.folds.length,
    leaderboard: placings.map((placing) => candidateOf(placing, prepared)),
    budget: { candidates: placings.length, dropped, featureSets, fits: problem.spent.fits },
    constants: prepared.constants,
    trainingEntries,
    outOfFold: valuesAt(trainingEntries, byEntry),
    test: { entries: testEntries, repeats: repeats.map((each) => onlyAt(testEntries, each)) },
    threshold: outcomeType === 'binary' ? thresholdOf() : null,
    recalibration: chosen.recalibration,
    shap,
    external: options.external ? chosen.predictions.slice(test.end - test.start) : null,
  };
}

function candidateOf({ trial, score, isDropped }: Placing, { names }: Prepared): RankedCandidate {
  return {
    model: familyOf(trial.recipe),
    settings: describeRecipe(trial.recipe, trial.step),
    features: trial.featureSet.columns.map((column) => names[column]!),
    featureSet: trial.featureSet.name,
    isDropped,
    score,
  };
}

function valuesAt(entries: Int32Array, values: ArrayLike<number>): Float64Array {
  return new Float64Array(entries.length).map((_, place) => values[entries[place]!]!);
}

function onlyAt(entries: Int32Array, byEntry: HeldOutPredictions): HeldOutPredictions {
  return {
    chosen: valuesAt(entries, byEntry.chosen),
    regression: valuesAt(entries, byEntry.regression),
    fold: new Uint8Array(valuesAt(entries, byEntry.fold)),
  };
}
