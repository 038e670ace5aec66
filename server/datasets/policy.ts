import { z } from 'zod';
import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { recordEvent } from '../audit/audit-log';
import { db } from '../db/client';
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

export async function setPolicy(
  admin: Actor,
  datasetId: string,
  policy: z.output<typeof policySchema>,
): Promise<void> {
  const { dataset } = await findDataset(datasetId);
  const summary =
    policy.openReason === null
      ? `protected, hiding counts under ${policy.minimumCell}`
      : `open (${policy.openReason})`;
  await db.$transaction(async (transaction) => {
    await transaction.dataset.update({ where: { id: datasetId }, data: policy });
    await recordEvent(transaction, admin, 'Set a dataset’s policy', `${dataset.name}: ${summary}`);
  });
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
