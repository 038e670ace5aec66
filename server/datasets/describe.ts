import type { Actor } from '@/lib/people/roles';
import { recordEvent } from '../audit/audit-log';
import { db } from '../db/client';
import { findDataset } from './catalogue';

export async function describeDataset(
  admin: Actor,
  datasetId: string,
  description: string,
): Promise<void> {
  const { dataset } = await findDataset(datasetId);
  await db.$transaction(async (transaction) => {
    await transaction.dataset.update({ where: { id: datasetId }, data: { description } });
    await recordEvent(transaction, admin, 'Described a dataset', dataset.name);
  });
}
