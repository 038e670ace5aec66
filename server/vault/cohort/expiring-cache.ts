import { CohortCache } from '@/lib/study/cohort/cache';

/** It also bounds how long rows stay in a process that was not the one to purge them. */
export const KEPT_MS = 30 * 60_000;
const SWEEP_MS = 60_000;

export function expiringCache(mostBytes: number): CohortCache {
  const cache = new CohortCache(mostBytes);
  setInterval(() => cache.forgetUnusedSince(Date.now() - KEPT_MS), SWEEP_MS).unref();
  return cache;
}
