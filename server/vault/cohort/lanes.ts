// Threads that keep a cache. Unlike the pool's, each always has the same people, serves several
// requests by turns, and is asked to stop rather than ended.
import { once } from 'node:events';
import type { Piscina } from 'piscina';
import type { WorkControl } from '@/lib/progress';
import type { RangeResult } from '@/lib/study/cohort/run';
import { newPool, runInPool, THREAD_COUNT } from '../threads';
import { KEPT_MS } from './expiring-cache';
import type task from './lane.thread';
import type { LaneOrder } from './lane.thread';

/** Each has connections of its own, and a server allows 100 by default. */
export const LANE_COUNT = Math.min(THREAD_COUNT, 4);
const REQUESTS_AT_ONCE = 8;
/** A lane that is silent for this long after a cancellation is stuck inside one patient's entries. */
const STUCK_MS = 10_000;

const lanes = new Map<number, Piscina>();

function laneAt(place: number): Piscina {
  const lane =
    lanes.get(place) ??
    newPool({
      minThreads: 0,
      maxThreads: 1,
      concurrentTasksPerWorker: REQUESTS_AT_ONCE,
      idleTimeout: KEPT_MS,
      atomics: 'disabled',
      resourceLimits: { maxYoungGenerationSizeMb: 96 },
    });
  lanes.set(place, lane);
  return lane;
}

/** An order that was lost with a stuck lane is given to the next. */
async function send(place: number, order: LaneOrder, onProgress?: WorkControl['onProgress']) {
  for (;;) {
    const lane = laneAt(place);
    try {
      return await runInPool<typeof task>(lane, 'lane', order, { onProgress });
    } catch (error) {
      const isCancelled = order.kind === 'run' && Atomics.load(order.cancelled, 0) === 1;
      if (lanes.get(place) === lane || isCancelled) throw error;
    }
  }
}

/** A lane that is only waiting for the database still answers, and keeps its cache. */
async function endIfStuck(place: number): Promise<void> {
  const lane = laneAt(place);
  const timer = setTimeout(() => {
    if (lanes.get(place) !== lane) return;
    lanes.delete(place);
    void lane.destroy();
  }, STUCK_MS);
  await runInPool<typeof task>(lane, 'lane', { kind: 'ping' }).catch(() => {});
  clearTimeout(timer);
}

type Run = Omit<Extract<LaneOrder, { kind: 'run' }>, 'kind' | 'cancelled'>;

/** Shares a request's ranges among the lanes. If it fails or is aborted, they all stop. */
export async function runInLanes(run: Run, { signal, onProgress }: WorkControl) {
  signal?.throwIfAborted();
  const cancelled = new Int32Array(new SharedArrayBuffer(4));
  const fractions = new Array<number>(Math.min(LANE_COUNT, run.ranges.length)).fill(0);
  const parts = fractions.map((_, place): Promise<RangeResult[]> => {
    const ranges = run.ranges.filter((_, position) => position % LANE_COUNT === place);
    const report: WorkControl['onProgress'] = ({ fraction, message }) => {
      fractions[place] = fraction;
      onProgress?.({ fraction: Math.min(...fractions), message });
    };
    return send(place, { ...run, kind: 'run', ranges, cancelled }, onProgress && report);
  });

  const finished = new AbortController();
  const stops = signal
    ? [once(signal, 'abort', finished).then(() => Promise.reject(signal.reason))]
    : [];
  try {
    return (await Promise.race([Promise.all(parts), ...stops])).flat();
  } catch (error) {
    Atomics.store(cancelled, 0, 1);
    for (const place of parts.keys()) void endIfStuck(place);
    throw error;
  } finally {
    finished.abort();
  }
}

export async function forgetInLanes(schema: string): Promise<void> {
  const running = [...lanes].filter(([, lane]) => lane.threads.length > 0);
  await Promise.all(running.map(([place]) => send(place, { kind: 'forget', schema })));
}
