import { setTimeout as sleep } from 'node:timers/promises';
import { db } from '../../db/client';
import { UNFINISHED } from '../../jobs/queue';
import { call } from '../../testing/clinic';

/** All that people type into a store that is to be kept. A later release must show each again. */
export const phrases = [];

export function said(phrase) {
  phrases.push(phrase);
  return phrase;
}

/** Calls tools as `actor`, with `usual` in the input of each. */
export function as(actor, usual = {}) {
  return (tool, input = {}) => call(actor, tool, { ...usual, ...input });
}

export async function jobsEnd() {
  while ((await db.job.count({ where: UNFINISHED })) > 0) await sleep(100);
  const failed = await db.job.findFirst({ where: { status: 'failed' } });
  if (failed) throw new Error(`A job of the kind ${failed.kind} failed: ${failed.message}`);
}
