import type { Released } from '@/lib/disclosure/released';
import { isRefusal, Refusal } from '@/lib/refusal';
import { studyResultsSchema, type Precision, type StudyResults } from '@/lib/study/results';
import { studySpecSchema, type StudySpec } from '@/lib/study/spec';
import { db } from '../db/client';
import type { Prisma } from '../db/generated/client';
import { toJson } from '../db/json';
import type { Receipt } from './request';

/** The kinds of release whose request is a study file, and whose result is its results. */
export const STUDY_KINDS = ['preview', 'run'] as const;
export type StudyKind = (typeof STUDY_KINDS)[number];

/** Every kind that gives figures about the cohort of a study file. */
export const COHORT_KINDS = [...STUDY_KINDS, 'validation', 'readiness'] as const;

/** Every kind that asks a study file's own question of the rows, and that the daily limit counts. */
export const QUERY_KINDS = [...STUDY_KINDS, 'checklist', 'failure'] as const;

/** Each has its rule in docs/privacy/outputs.md, and a test holds the two lists together. */
export const RELEASE_KINDS = [
  ...QUERY_KINDS,
  'validation',
  'readiness',
  'standings',
  'advice',
  'cautions',
  'census',
  'catalogue',
  'mapping',
  'optOuts',
  'import',
] as const;

export interface LedgerEntry<Result> {
  kind: (typeof RELEASE_KINDS)[number];
  datasetVersionId: string;
  studyId: string | null;
  userId: string | null;
  precision: Precision;
  key: string;
  request: object;
  result: Result;
}

/**
 * Writes the ledger, and only then brands the result. Every run is entered; anything else only the
 * first time that it goes to this person in this study, since pages ask again whenever they open.
 * `check` may refuse a new entry. One person's entries take turns, so what it counts stays true.
 */
export async function enter<Result extends object>(
  entry: LedgerEntry<Result>,
  check?: (store: Prisma.TransactionClient) => Promise<void>,
): Promise<{ id: string; result: Released<Result> }> {
  const { kind, key, studyId, userId, request, result } = entry;
  const select = { id: true };
  const earlierIn = async (store: Prisma.TransactionClient) =>
    kind === 'run'
      ? null
      : store.release.findFirst({ where: { kind, key, studyId, userId }, select });

  async function add(transaction: Prisma.TransactionClient) {
    await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`ledger ${userId}`}))`;
    const meanwhile = await earlierIn(transaction);
    if (meanwhile) return meanwhile;
    await check?.(transaction);
    const data = { ...entry, request: toJson(request), result: toJson(result) };
    return transaction.release.create({ data, select });
  }
  const { id } = (await earlierIn(db)) ?? (await db.$transaction(add));
  return { id, result: result as Released<Result> };
}

/**
 * An expression can be written to fail, or to time out, only if one patient has some value. So a
 * query that fails on the rows is entered, and counted, as an answer is.
 */
export async function enterFailure(
  entry: Omit<LedgerEntry<object>, 'kind' | 'precision' | 'result'>,
  error: unknown,
): Promise<void> {
  if (isRefusal(error) && error.kind !== 'limit') return;
  const key = `${entry.key}:failure`;
  await enter({ ...entry, key, kind: 'failure', precision: 'approximate', result: {} });
}

/** An earlier answer, to be entered again for whoever now asks. */
export async function findAnswer(key: string): Promise<StudyResults | null> {
  const release = await db.release.findFirst({ where: { key }, select: { result: true } });
  return release && studyResultsSchema.parse(release.result);
}

/** Results that have already left the gate. The caller checks who may read them. */
export async function readRelease(
  id: string,
): Promise<Receipt & { spec: StudySpec; createdAt: Date }> {
  const release = await db.release.findFirst({ where: { id, kind: { in: [...STUDY_KINDS] } } });
  if (!release) throw new Refusal('Those results do not exist. Run the study again.', 'notFound');
  return {
    id,
    results: studyResultsSchema.parse(release.result) as Released<StudyResults>,
    spec: studySpecSchema.parse(release.request),
    createdAt: release.createdAt,
  };
}
