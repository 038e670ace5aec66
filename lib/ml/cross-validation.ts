import { crossValidatedAuroc } from '../stats/auroc';
import type { Estimate } from '../study/results';
import type { FitJob, FitResult, ModelData } from './fit-job';
import type { RowRange } from './partition';
import { pathLength, type Recipe } from './recipes';
import { FIRST_STEPS, MIN_IMPROVEMENT, PATIENCE } from './settings';

export interface Validation {
  data: ModelData;
  folds: RowRange[];
  /** Each row's patient. */
  patient: Int32Array;
  seed: number;
}

export interface ValidatedRecipe {
  recipe: Recipe;
  /** The chosen place on its path, from 0. */
  step: number;
  auroc: Estimate;
}

/**
 * Advances the folds together until their summed loss stops falling, and scores them all at the
 * same step. Letting each stop where it happened to do best would flatter boosting, whose path
 * has many more steps to pick from.
 */
export async function crossValidate(
  recipe: Recipe,
  { data, folds, patient, seed }: Validation,
  run: (job: FitJob) => Promise<FitResult>,
): Promise<ValidatedRecipe> {
  let best = { step: 0, loss: Infinity, scores: [] as Float64Array[] };
  let results: FitResult[] = [];
  let taken = 0;
  let steps = FIRST_STEPS;

  while (taken < steps) {
    results = await Promise.all(
      folds.map((heldOut, fold) =>
        run({ data, recipe, seed, heldOut, steps, from: results[fold]?.checkpoint }),
      ),
    );
    for (let step = taken; step < steps; step++) {
      const fitted = results.map((result) => result.fitted[step - taken]!);
      const loss = fitted.reduce((sum, fold) => sum + fold.loss, 0);
      if (loss < best.loss * (1 - MIN_IMPROVEMENT)) {
        best = { step, loss, scores: fitted.map((fold) => fold.logOdds) };
      }
    }
    taken = steps;
    steps = Math.min(best.step + 1 + PATIENCE, pathLength(recipe));
  }

  const auroc = crossValidatedAuroc(
    folds.map(({ start, end }, fold) => ({
      score: best.scores[fold]!,
      outcome: data.outcome.subarray(start, end),
      patient: patient.subarray(start, end),
    })),
  );
  return { recipe, step: best.step, auroc };
}
