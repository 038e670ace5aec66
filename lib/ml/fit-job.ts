import { logLoss } from '../stats/logit';
import type { Feature } from './features';
import { ridgePath } from './logistic/ridge';
import type { RowRange } from './partition';
import type { Checkpoint, Path } from './path';
import type { Recipe } from './recipes';
import type { BinMatrix } from './trees/bin-matrix';
import { boostingPath } from './trees/boosting';

/** What every fit reads, in shared memory. */
export interface ModelData {
  features: Feature[];
  matrix: BinMatrix;
  /** Of the training rows alone, which come first: no fit can see a test outcome. */
  outcome: Uint8Array;
}

/** One recipe, taken some way along its path on the training rows that are not held out. */
export interface FitJob {
  data: ModelData;
  recipe: Recipe;
  seed: number;
  heldOut: RowRange;
  from?: Checkpoint;
  /** Where to stop, counted from the start of the path. */
  steps: number;
}

export interface FittedStep {
  /** Of the held-out rows. */
  logOdds: Float64Array;
  /** Their summed log loss; NaN for the test set, whose outcomes are not here. */
  loss: number;
}

export interface FitResult {
  /** The steps that this job took. */
  fitted: FittedStep[];
  checkpoint: Checkpoint;
}

/** Runs a job, here or on another thread. The job alone decides the result. */
export type FitRunner = (job: FitJob, signal: AbortSignal) => Promise<FitResult>;

export function runFitJob(job: FitJob): FitResult {
  const isTest = job.heldOut.start >= job.data.outcome.length;
  const fitted: FittedStep[] = [];
  for (const { logOdds, state } of pathOf(job)) {
    fitted.push({ logOdds, loss: isTest ? NaN : lossOf(logOdds, job) });
    const steps = (job.from?.steps ?? 0) + fitted.length;
    if (steps === job.steps) return { fitted, checkpoint: { steps, state } };
  }
  throw new RangeError('A fit was asked for more steps than its path has.');
}

function pathOf({ data, recipe, seed, heldOut, from }: FitJob): Path {
  const { outcome } = data;
  const heldOutRows = Math.min(heldOut.end, outcome.length) - heldOut.start;
  const rows = new Int32Array(outcome.length - heldOutRows);
  for (let place = 0; place < rows.length; place++) {
    rows[place] = place < heldOut.start ? place : place + heldOutRows;
  }
  const request = { outcome, rows, heldOut, from };
  return recipe.model === 'logistic'
    ? ridgePath(data.features, recipe, request)
    : boostingPath(data.matrix, recipe, seed, request);
}

function lossOf(logOdds: Float64Array, { data, heldOut }: FitJob): number {
  let loss = 0;
  for (let place = 0; place < logOdds.length; place++) {
    loss += logLoss(logOdds[place]!, data.outcome[heldOut.start + place]!);
  }
  return loss;
}
