import { stageOf, type WorkControl } from '../progress';
import { aurocEstimate } from '../stats/auroc';
import { brierScore, calibrationIntercept, calibrationSlope } from '../stats/calibration';
import { inverseLogit } from '../stats/logit';
import type { Frame } from '../study/frame';
import type { PredictionAnalysis } from '../study/spec';
import { crossValidate, type ValidatedRecipe } from './cross-validation';
import type { FitJob, FitRunner } from './fit-job';
import type { FitSummary } from './fit-summary';
import { prepare, type Prepared } from './preparation';
import { describeRecipe, pathLength, recipesFor, type Recipe } from './recipes';
import { warningsFor } from './warnings';

const COMPARING_FROM = 0.02;
const COMPARING_TO = 0.95;

/** Compares candidates within the training set, and then tests the best of them, once. */
export async function searchModels(
  frame: Frame,
  analysis: PredictionAnalysis,
  seed: number,
  runner: FitRunner,
  control: WorkControl = {},
): Promise<FitSummary> {
  control.signal?.throwIfAborted();
  control.onProgress?.({ fraction: 0, message: 'Setting patients aside for testing' });
  const prepared = prepare(frame, analysis, seed);
  const { data, names, entries, folds, test } = prepared;

  // When one fit fails, the rest are stopped too.
  const finished = new AbortController();
  const signal = AbortSignal.any([finished.signal, ...(control.signal ? [control.signal] : [])]);
  const run = async (job: FitJob) => {
    signal.throwIfAborted();
    const result = await runner(job, signal);
    signal.throwIfAborted();
    return result;
  };

  try {
    const recipes = recipesFor(analysis.effort, prepared.hasContinuousPredictor);
    const comparing = stageOf(control, COMPARING_FROM, COMPARING_TO);
    const ranked = await rank(recipes, prepared, seed, run, comparing);
    control.onProgress?.({ fraction: COMPARING_TO, message: 'Testing the best model' });
    const { recipe, step, auroc: cv } = ranked[0]!;
    const { fitted } = await run({ data, recipe, seed, heldOut: test, steps: step + 1 });
    const tested = evaluate(prepared, fitted[step]!.logOdds);

    const summary = {
      folds: folds.length,
      leaderboard: ranked.map(({ recipe, step, auroc }) => ({
        model: recipe.model,
        settings: describeRecipe(recipe, step),
        features: names,
        cv: { auroc },
      })),
      trainingEntries: entries.slice(0, test.start).sort(),
      test: tested,
      warnings: warningsFor(prepared, { cv, test: tested.auroc }),
    };
    control.onProgress?.({ fraction: 1, message: 'The model is ready' });
    return summary;
  } finally {
    finished.abort();
  }
}

async function rank(
  recipes: Recipe[],
  { data, folds, patient }: Prepared,
  seed: number,
  run: (job: FitJob) => ReturnType<FitRunner>,
  control: WorkControl,
): Promise<ValidatedRecipe[]> {
  const message = `Comparing ${recipes.length} models by cross-validation`;
  // Nobody knows where a path will stop, so a finished recipe jumps to the end of its share.
  const done = recipes.map(() => 0);
  const advance = (index: number, share: number) => {
    done[index] = Math.max(done[index]!, share);
    const fraction = done.reduce((sum, part) => sum + part) / recipes.length;
    control.onProgress?.({ fraction, message });
  };

  advance(0, 0);
  const validated = await Promise.all(
    recipes.map(async (recipe, index) => {
      const result = await crossValidate(recipe, { data, folds, patient, seed }, async (job) => {
        const fit = await run(job);
        // Later steps take longer.
        advance(index, (job.steps / pathLength(recipe)) ** 2);
        return fit;
      });
      advance(index, 1);
      return result;
    }),
  );
  return validated.sort((a, b) => b.auroc.estimate - a.auroc.estimate);
}

function evaluate(prepared: Prepared, logOdds: Float64Array): FitSummary['test'] {
  const { test, testOutcome: outcome } = prepared;
  const sample = { score: logOdds, outcome, patient: prepared.patient.subarray(test.start) };
  const risk = logOdds.map(inverseLogit);
  const entries = prepared.entries.subarray(test.start);
  const frameOrder = entries.map((_, row) => row).sort((a, b) => entries[a]! - entries[b]!);
  return {
    entries: frameOrder.map((row) => entries[row]!),
    risk: Float64Array.from(frameOrder, (row) => risk[row]!),
    auroc: aurocEstimate({ ...sample, score: risk }),
    brier: brierScore(risk, outcome),
    calibrationSlope: calibrationSlope(sample),
    calibrationIntercept: calibrationIntercept(sample),
  };
}
