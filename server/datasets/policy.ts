import { z } from 'zod';
import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { recordEvent } from '../audit/audit-log';
import { db } from '../db/client';
import type { Prisma } from '../db/generated/client';
import { cancelJobs } from '../jobs/queue';
import { findDataset } from './catalogue';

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

/** Such a protocol told its reviewer that the data needs no protection, and carried no cautions. */
async function endOpenProtocols(
  transaction: Prisma.TransactionClient,
  admin: Actor,
  datasetId: string,
): Promise<void> {
  const now = new Date();
  const written = { onOpenData: true, study: { datasetVersion: { datasetId } } };
  // In this order, one that is approved meanwhile is caught by the second statement.
  await transaction.submission.updateMany({
    where: { ...written, status: 'submitted' },
    data: {
      status: 'returned',
      decidedAt: now,
      reviewerName: admin.name,
      decisionNote:
        'The dataset is now protected, and this version calls it open. Submit it again.',
    },
  });
  await transaction.submission.updateMany({
    where: { ...written, status: 'approved', expiresAt: { gt: now } },
    data: { expiresAt: now },
  });
}

/** A run reads the policy as it starts, and would release its results under the old one. */
async function cancelRuns(datasetId: string): Promise<void> {
  const studies = await db.study.findMany({
    where: { datasetVersion: { datasetId } },
    select: { id: true },
  });
  await cancelJobs({ studyId: { in: studies.map(({ id }) => id) } });
}

export async function setPolicy(
  admin: Actor,
  datasetId: string,
  policy: z.output<typeof policySchema>,
): Promise<void> {
  const { dataset } = await findDataset(datasetId);
  const isProtected = policy.openReason === null;
  const summary = isProtected
    ? `protected, hiding counts under ${policy.minimumCell}`
    : `open (${policy.openReason})`;
  await db.$transaction(async (transaction) => {
    await transaction.dataset.update({ where: { id: datasetId }, data: policy });
    await recordEvent(transaction, admin, 'Set a dataset’s policy', `${dataset.name}: ${summary}`);
    if (isProtected) await endOpenProtocols(transaction, admin, datasetId);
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
