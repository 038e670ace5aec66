import type { Feature } from './features';
import { explainTrees, refit } from './final-model';
import { followPath } from './path';
import { recalibrationOf } from './recalibration';
import { selectFeatures } from './selection/select';
import { binMatrixOf } from './trees/bin-matrix';
import { binFeature, type BinnedFeature } from './trees/binning';

/** All the heavy work of a search. A job's input alone decides its output. */
const JOBS = {
  bin: (job: { features: Feature[]; trainingRows: number }) =>
    job.features.map((feature) => binFeature(feature, job.trainingRows)),
  arrange: (job: { binned: BinnedFeature[]; trainingRows: number }) =>
    binMatrixOf(job.binned, job.trainingRows),
  select: selectFeatures,
  path: followPath,
  recalibrate: recalibrationOf,
  refit,
  explain: explainTrees,
};

type Kind = keyof typeof JOBS;
type Input<Of extends Kind> = Parameters<(typeof JOBS)[Of]>[0];
type Output<Of extends Kind> = ReturnType<(typeof JOBS)[Of]>;

export interface FitJob<Of extends Kind = Kind> {
  kind: Of;
  input: Input<Of>;
}

/** Calls `runFitJob`, here or on another thread. */
export type FitRunner = (job: FitJob) => Promise<unknown>;

export type RunJob = <Of extends Kind>(kind: Of, input: Input<Of>) => Promise<Output<Of>>;

export function runFitJob({ kind, input }: FitJob): unknown {
  return JOBS[kind](input as never);
}

export function jobsOn(runner: FitRunner, signal: AbortSignal): RunJob {
  return async <Of extends Kind>(kind: Of, input: Input<Of>) => {
    signal.throwIfAborted();
    const output = await runner({ kind, input });
    signal.throwIfAborted();
    return output as Output<Of>;
  };
}
