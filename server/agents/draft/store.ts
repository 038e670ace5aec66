import { draftStateSchema, type DraftState } from '@/lib/draft/state';
import { Refusal } from '@/lib/refusal';
import { db } from '../../db/client';
import type { Prisma } from '../../db/generated/client';
import { toVersionedJson } from '../../db/json';
import { cancelJobs, enqueue, UNFINISHED } from '../../jobs/queue';
import { lockStudy } from '../../studies/edit-study';

type Store = Prisma.TransactionClient;

export async function readDraft(studyId: string, store: Store = db): Promise<DraftState | null> {
  const row = await store.studyDraft.findUnique({ where: { studyId } });
  return row && draftStateSchema.parse(row.state);
}

export async function writeDraft(store: Store, studyId: string, draft: DraftState): Promise<void> {
  const state = toVersionedJson(draft);
  await store.studyDraft.upsert({
    where: { studyId },
    create: { studyId, state },
    update: { state },
  });
}

/** The job is read first: one that has ended wrote its state before, so the two never disagree. */
export async function draftWithJob(studyId: string) {
  const job = await db.job.findFirst({
    where: { studyId, kind: 'draft' },
    orderBy: { createdAt: 'desc' },
  });
  const state = await readDraft(studyId);
  return state && { ...state, job };
}

/** Changes the state and queues its job as one, so that a study never has two jobs drafting it. */
export async function setGoing(
  { studyId, userId, isAfterRun }: { studyId: string; userId: string; isAfterRun?: boolean },
  change: (state: DraftState | null) => DraftState,
): Promise<void> {
  await enqueue({ kind: 'draft', input: { isAfterRun }, userId, studyId }, async (transaction) => {
    await lockStudy(transaction, studyId);
    if (await transaction.job.findFirst({ where: { studyId, kind: 'draft', ...UNFINISHED } })) {
      throw new Refusal('This study is already being drafted.', 'conflict');
    }
    await writeDraft(transaction, studyId, change(await readDraft(studyId, transaction)));
  });
}

export function pauseDraft(studyId: string): Promise<void> {
  return cancelJobs({ studyId, kind: 'draft' });
}

/** What it has written stays in the study. */
export async function endDraft(studyId: string): Promise<void> {
  await db.$transaction(async (transaction) => {
    await lockStudy(transaction, studyId);
    await cancelJobs({ studyId, kind: 'draft' }, transaction);
    await transaction.studyDraft.deleteMany({ where: { studyId } });
  });
}
