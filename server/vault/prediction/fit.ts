import { setImmediate } from 'node:timers/promises';
import type { FitJob } from '@/lib/ml/fit-job';
import type { FitSummary } from '@/lib/ml/fit-summary';
import { searchModels } from '@/lib/ml/search';
import type { WorkControl } from '@/lib/progress';
import type { Frame } from '@/lib/study/frame';
import type { PredictionAnalysis } from '@/lib/study/spec';
import { inParts, type PartsOptions } from '../sharing/in-parts';
import type fitModel from './fit-model.thread';

/** One candidate on one fold, and one choice of predictors. The other jobs are few. */
const SHARED_JOBS: FitJob['kind'][] = ['path', 'select'];

interface FitOptions extends Omit<PartsOptions, 'signal'> {
  control?: WorkControl;
  /** A second dataset's cohort, for the chosen model to score. */
  external?: Frame;
}

/** Searches for the best model. The numbers do not depend on how many cores or workers there are. */
export function fitPrediction(
  frame: Frame,
  analysis: PredictionAnalysis,
  seed: number,
  { control, external, ...means }: FitOptions = {},
): Promise<FitSummary> {
  const options = { ...means, signal: control?.signal };
  return inParts<typeof fitModel, FitSummary>('fit-model', options, (run) =>
    searchModels(frame, analysis, seed, (job) => run(job, !SHARED_JOBS.includes(job.kind)), {
      ...control,
      external,
      letOthersRun: () => setImmediate(),
    }),
  );
}
