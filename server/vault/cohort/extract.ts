import { createHash } from 'node:crypto';
import type { StoredDataset } from '@/lib/dataset/mapping';
import type { WorkControl } from '@/lib/progress';
import type { CohortCache } from '@/lib/study/cohort/cache';
import { programFor } from '@/lib/study/cohort/program';
import { BATCH_SIZE, planCohort } from '@/lib/study/cohort/run';
import type { Range, RangeResult } from '@/lib/study/cohort/run';
import type { Frame, FrameRequest } from '@/lib/study/frame';
import { joinBatches } from '@/lib/study/cohort/join-batches';
import type { StudySpec } from '@/lib/study/spec';
import { settings } from '../../settings';
import { inParts } from '../sharing/in-parts';
import type task from './cohort.thread';
import type { CohortOrder } from './cohort.thread';
import { expiringCache } from './expiring-cache';
import { forgetInLanes, LANE_COUNT, runInLanes } from './lanes';
import { rowReader } from './read-rows';

export interface StampedDataset extends StoredDataset {
  /** Equal stamps mean equal stored rows. With none, nothing is cached, or taken from the cache. */
  stamp?: string;
}

const MESSAGE = 'Selecting the cohort';
/** The share of the cache that holds lists of people. The lanes divide the rest. */
const PLANS_SHARE = 1 / 8;

let plans: CohortCache | undefined;

/** Everything that decides what a dataset's rows read as. */
function stateOf({ attachment, ...dataset }: StampedDataset): string {
  // Each request has a snapshot of its own. The stamp says whether they show the same rows.
  const parts = [dataset, attachment && { ...attachment, snapshot: undefined }];
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

function runInThreads(order: CohortOrder, ranges: Range[], { signal, onProgress }: WorkControl) {
  let finished = 0;
  const options = { sources: [order.dataset], signal };
  return inParts<typeof task, RangeResult[]>('cohort', options, async (run) => {
    const running = ranges.map(async (range) => {
      const results = await run({ ...order, range });
      onProgress?.({ fraction: ++finished / ranges.length, message: MESSAGE });
      return results;
    });
    return (await Promise.all(running)).flat();
  });
}

/** Selects a study's cohort and works out the requested names for each of its entries. */
export async function extractFrame(
  dataset: StampedDataset,
  spec: StudySpec,
  request: FrameRequest,
  { signal, onProgress }: WorkControl = {},
  size = BATCH_SIZE,
): Promise<Frame> {
  const program = programFor(spec, dataset.mapping, request);
  signal?.throwIfAborted();
  onProgress?.({ fraction: 0, message: MESSAGE });
  const order = { dataset, program, size };
  const { cacheBytes } = settings();

  if (dataset.stamp === undefined || cacheBytes === 0) {
    const plan = await planCohort(program, rowReader(dataset), { size });
    const results = await runInThreads(order, plan.ranges, { signal, onProgress });
    return joinBatches(program, plan.ids, results);
  }

  const state = stateOf(dataset);
  plans ??= expiringCache(cacheBytes * PLANS_SHARE);
  const shelf = plans.shelf(dataset.schema, state);
  const plan = await planCohort(program, rowReader(dataset), { size, shelf });
  const mostBytes = (cacheBytes * (1 - PLANS_SHARE)) / LANE_COUNT;
  const results = await runInLanes(
    { ...order, ranges: plan.ranges, state, mostBytes },
    {
      signal,
      onProgress: onProgress && (({ fraction }) => onProgress({ fraction, message: MESSAGE })),
    },
  );
  return joinBatches(program, plan.ids, results);
}

/** Drops all that this process holds of one dataset version. */
export async function forgetRows(schema: string): Promise<void> {
  plans?.forget(schema);
  await forgetInLanes(schema);
}
