import type { FitRunner } from '@/lib/ml/fit-job';
import type { FitSummary } from '@/lib/ml/fit-summary';
import { searchModels } from '@/lib/ml/search';
import type { WorkControl } from '@/lib/progress';
import type { Frame } from '@/lib/study/frame';
import type { PredictionAnalysis } from '@/lib/study/spec';
import { runTask, THREAD_COUNT } from '../threads';
import type fitModel from './fit-model.thread';

/** Searches for the best model on every core. The numbers do not depend on how many there are. */
export function fitPrediction(
  frame: Frame,
  analysis: PredictionAnalysis,
  seed: number,
  control: WorkControl = {},
): Promise<FitSummary> {
  return searchModels(frame, analysis, seed, poolRunner(), control);
}

/** Hands the pool one fit a thread, so that other people's work does not queue behind them all. */
function poolRunner(): FitRunner {
  const waiting: (() => void)[] = [];
  let freeThreads = THREAD_COUNT;

  return async (job, signal) => {
    if (freeThreads > 0) freeThreads--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      signal.throwIfAborted();
      return await runTask<typeof fitModel>('fit-model', job, { signal });
    } finally {
      const next = waiting.shift();
      if (next) next();
      else freeThreads++;
    }
  };
}
