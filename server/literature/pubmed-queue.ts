import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '@/lib/refusal';

export const MAX_WAITING = 30;

interface Queue {
  last: Promise<void>;
  waiting: number;
}

// Next may load this module once for each route, but NCBI counts the whole process's requests.
const shared = globalThis as { wardlabPubMedQueue?: Queue };
const queue = (shared.wardlabPubMedQueue ??= { last: Promise.resolve(), waiting: 0 });

/** Resolves when a request may start: in order of arrival, and `spacingMs` after the one before. */
export async function takeTurn(spacingMs: number): Promise<void> {
  if (queue.waiting >= MAX_WAITING) {
    throw new Refusal('Too many PubMed searches are waiting. Try again in a minute.', 'limit');
  }
  const turn = queue.last;
  queue.last = turn.then(() => sleep(spacingMs));
  queue.waiting += 1;
  await turn;
  queue.waiting -= 1;
}
