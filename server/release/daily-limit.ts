import { Refusal } from '@/lib/refusal';
import { db } from '../db/client';
import type { Prisma } from '../db/generated/client';
import { queriesAmong } from './key';
import { QUERY_KINDS } from './ledger';

/** A new query every fifteen seconds of an eight-hour day stays under it. */
export const DAILY_QUERY_LIMIT = 2000;
const DAY_MS = 24 * 60 * 60 * 1000;

/** Averaging noise away takes many queries. One that the person has asked before costs nothing. */
export async function checkDailyLimit(
  userId: string | null,
  key: string,
  store: Prisma.TransactionClient = db,
): Promise<void> {
  const where = {
    userId,
    kind: { in: [...QUERY_KINDS] },
    precision: 'approximate',
    createdAt: { gt: new Date(Date.now() - DAY_MS) },
  };
  if ((await store.release.count({ where })) < DAILY_QUERY_LIMIT) return;
  if (await store.release.findFirst({ where: { userId, key }, select: { id: true } })) return;

  const today = await store.release.groupBy({ by: ['key'], where });
  if (queriesAmong([...today.map((release) => release.key), key]) <= DAILY_QUERY_LIMIT) return;
  throw new Refusal(
    `You have explored ${DAILY_QUERY_LIMIT.toLocaleString('en-GB')} different cohorts, tables and cards in the last 24 hours, which is the limit. Your work is saved. Carry on tomorrow, or submit the protocol for approval.`,
    'limit',
  );
}
