// A lane keeps the rows and results of its share of each dataset's people between requests.
import { setImmediate } from 'node:timers/promises';
import type { Pause } from '@/lib/study/cohort/answerer';
import { runRange, type Range, type RangeResult } from '@/lib/study/cohort/run';
import type { CohortCache } from '@/lib/study/cohort/cache';
import { defineTask } from '../task';
import type { CohortOrder } from './cohort.thread';
import { expiringCache } from './expiring-cache';
import { rowReader } from './read-rows';

/** How long one request may compute before the others in its lane have a turn. */
const TURN_MS = 10;

interface RunOrder extends CohortOrder {
  kind: 'run';
  ranges: Range[];
  state: string;
  mostBytes: number;
  /** Shared with the caller, who sets it to 1. */
  cancelled: Int32Array;
}

export type LaneOrder = RunOrder | { kind: 'forget'; schema: string } | { kind: 'ping' };

let cache: CohortCache | undefined;

function takingTurns(cancelled: Int32Array): Pause {
  let since = performance.now();
  return () => {
    if (Atomics.load(cancelled, 0) === 1) throw new Error('The request was cancelled');
    if (performance.now() - since < TURN_MS) return undefined;
    return setImmediate().then(() => void (since = performance.now()));
  };
}

export default defineTask(async (order: LaneOrder, { onProgress }): Promise<RangeResult[]> => {
  if (order.kind === 'forget') cache?.forget(order.schema);
  if (order.kind !== 'run') return [];

  const { dataset, program, ranges, size } = order;
  cache ??= expiringCache(order.mostBytes);
  const shelf = cache.shelf(dataset.schema, order.state);
  const options = { size, shelf, pause: takingTurns(order.cancelled) };
  const results: RangeResult[] = [];
  for (const [place, range] of ranges.entries()) {
    results.push(...(await runRange(program, range, rowReader(dataset), options)));
    onProgress?.({ fraction: (place + 1) / ranges.length, message: '' });
  }
  return results;
});
