import { z } from 'zod';
import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { recordEvent } from '../audit/audit-log';
import { db } from '../db/client';
import type { Dataset, Prisma } from '../db/generated/client';
import { cancelJobs } from '../jobs/queue';
import { findDataset } from './catalogue';
import { derivedFrom, keepLineageProtected } from './harmonise-policy';

/** Null keeps a dataset protected. Nobody can open one without saying why. */
export const openReasonSchema = z
  .string()
  .trim()
  .min(1, 'must say why the data needs no protection')
  .max(500)
  .nullable();

export const policySchema = z.object({
  openReason: openReasonSchema,
  minimumCell: z.int().min(3, 'must be at least 3').max(100, 'may be at most 100'),
});

type PolicyChoice = z.output<typeof policySchema>;

/** Returns the protocols that are with a reviewer, and ends the approvals of the rest. */
async function endProtocols(
  transaction: Prisma.TransactionClient,
  admin: Actor,
  written: Prisma.SubmissionWhereInput,
  decisionNote: string,
): Promise<void> {
  const now = new Date();
  // In this order, one that is approved meanwhile is caught by the second statement.
  await transaction.submission.updateMany({
    where: { ...written, status: 'submitted' },
    data: { status: 'returned', decidedAt: now, reviewerName: admin.name, decisionNote },
  });
  await transaction.submission.updateMany({
    where: { ...written, status: 'approved', expiresAt: { gt: now } },
    data: { expiresAt: now },
  });
}

/** A protocol tells its reviewer how the data is protected. These are the ones that no longer hold. */
async function endUntrueProtocols(
  transaction: Prisma.TransactionClient,
  admin: Actor,
  before: Dataset,
  policy: PolicyChoice,
): Promise<void> {
  if (policy.minimumCell < before.minimumCell) {
    await endProtocols(
      transaction,
      admin,
      { onOpenData: false, study: { datasetVersion: { datasetId: before.id } } },
      'The dataset now shows smaller counts than this version promises. Submit it again.',
    );
  }
  if (policy.openReason !== null) return;
  // Datasets that were made from this one are protected with it.
  const ids = [before, ...(await derivedFrom(before.id, transaction))].map(({ id }) => id);
  await endProtocols(
    transaction,
    admin,
    { onOpenData: true, study: { datasetVersion: { datasetId: { in: ids } } } },
    'The dataset is now protected, and this version calls it open. Submit it again.',
  );
}

/** A run reads the policy as it starts, and would release its results under the old one. */
async function cancelRuns(datasetId: string): Promise<void> {
  const ids = [datasetId, ...(await derivedFrom(datasetId)).map(({ id }) => id)];
  const studies = await db.study.findMany({
    where: { datasetVersion: { datasetId: { in: ids } } },
    select: { id: true },
  });
  await cancelJobs({ studyId: { in: studies.map(({ id }) => id) } });
}

/** `seen` is the policy that the admin was looking at, so that a stale page reopens nothing. */
export async function setPolicy(
  admin: Actor,
  datasetId: string,
  policy: PolicyChoice,
  seen?: PolicyChoice,
): Promise<void> {
  const { dataset } = await findDataset(datasetId);
  const isProtected = policy.openReason === null;
  const summary = isProtected
    ? `protected, hiding counts under ${policy.minimumCell}`
    : `open (${policy.openReason})`;
  await db.$transaction(async (transaction) => {
    const { openReason, minimumCell } = seen ?? dataset;
    const where = { id: datasetId, openReason, minimumCell };
    if ((await transaction.dataset.updateMany({ where, data: policy })).count === 0) {
      throw new Refusal(
        'The policy was changed elsewhere since you opened it. Reload, and make your change again.',
        'conflict',
      );
    }
    await keepLineageProtected(transaction, admin, datasetId, policy);
    await recordEvent(transaction, admin, 'Set a dataset’s policy', `${dataset.name}: ${summary}`);
    await endUntrueProtocols(transaction, admin, dataset, policy);
  });
  const wasLooser = dataset.openReason !== null || dataset.minimumCell < policy.minimumCell;
  if (isProtected && wasLooser) await cancelRuns(datasetId);
}

export async function setGrant(
  admin: Actor,
  grant: { datasetId: string; userId: string },
  granted: boolean,
): Promise<void> {
  const { dataset } = await findDataset(grant.datasetId);
  const person = await db.user.findUnique({ where: { id: grant.userId } });
  if (!person) throw new Refusal('There is no such person.', 'notFound');
  await db.$transaction(async (transaction) => {
    if (granted) await transaction.grant.createMany({ data: grant, skipDuplicates: true });
    else await transaction.grant.deleteMany({ where: grant });
    const action = granted ? 'Granted a dataset' : 'Withdrew a dataset';
    await recordEvent(transaction, admin, action, `${dataset.name}: ${person.email}`);
  });
}
