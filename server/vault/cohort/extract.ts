import type { StoredDataset } from '@/lib/dataset/mapping';
import type { WorkControl } from '@/lib/progress';
import { programFor } from '@/lib/study/cohort-program';
import type { Frame, FrameRequest } from '@/lib/study/frame';
import { joinBatches, type Batch } from '@/lib/study/join-batches';
import type { StudySpec } from '@/lib/study/spec';
import { runTask, THREAD_COUNT } from '../threads';
import { planBatches } from './batches';
import type task from './cohort.thread';

/** About how many values one thread reads at a time. It changes speed and memory, never a result. */
const BATCH_CELLS = 1_000_000;

const MESSAGE = 'Selecting the cohort';

/** Selects a study's cohort and works out the requested names for each of its entries. */
export async function extractFrame(
  dataset: StoredDataset,
  spec: StudySpec,
  request: FrameRequest,
  { signal, onProgress }: WorkControl = {},
  batchCells = BATCH_CELLS,
): Promise<Frame> {
  const program = programFor(spec, dataset.mapping, request);
  signal?.throwIfAborted();
  onProgress?.({ fraction: 0, message: MESSAGE });
  const plan = await planBatches(dataset, program, batchCells, signal);

  const batches: Batch[] = [];
  let started = 0;
  let finished = 0;
  // Batches are handed out a few at a time, so that other people's work can take its turn.
  async function work(): Promise<void> {
    while (started < plan.length) {
      const place = started++;
      const personIds = plan[place]!;
      try {
        const order = { dataset, spec, request, personIds };
        batches[place] = {
          personIds,
          ...(await runTask<typeof task>('cohort', order, { signal })),
        };
      } catch (error) {
        started = plan.length;
        throw error;
      }
      onProgress?.({ fraction: ++finished / plan.length, message: MESSAGE });
    }
  }
  await Promise.all(Array.from({ length: THREAD_COUNT }, work));
  return joinBatches(program, batches);
}
