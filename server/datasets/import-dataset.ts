import { randomUUID } from 'node:crypto';
import type { Actor } from '@/lib/people/roles';
import type { WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { recordEvent } from '../audit/audit-log';
import { db } from '../db/client';
import { isDuplicate } from '../db/errors';
import type { Job } from '../db/generated/client';
import { toJson } from '../db/json';
import { finishJob } from '../jobs/queue';
import { importSource } from '../release/intake';
import { discardDeadImports, keepSchema, withPendingSchema } from './pending-imports';

export interface ImportRequest {
  path: string;
  name: string;
  personColumn?: string;
  openReason: string | null;
  synthetic?: boolean;
  /** Null on the command line. */
  admin: Actor | null;
  schema?: string;
  /** The job to finish in the transaction that lists the dataset. */
  job?: Job;
}

export function schemaNamed(unique: string): string {
  return `dataset_${unique.replaceAll('-', '')}`;
}

function nameTaken(name: string): Refusal {
  return new Refusal(
    `There is already a dataset called "${name}". Choose another name.`,
    'conflict',
  );
}

export async function refuseTakenName(name: string): Promise<void> {
  if (await db.dataset.findUnique({ where: { name } })) throw nameTaken(name);
}

/** Loads the rows and only then lists the dataset, so that nobody ever sees part of one. */
export async function importDataset(request: ImportRequest, control: WorkControl = {}) {
  const schema = request.schema ?? schemaNamed(randomUUID());
  await refuseTakenName(request.name);
  await discardDeadImports();
  return withPendingSchema(schema, () => loadAndList(request, schema, control));
}

async function loadAndList(request: ImportRequest, schema: string, control: WorkControl) {
  const { path, name, personColumn, openReason, synthetic, admin } = request;
  const { mapping, census } = await importSource({ path, schema, personColumn }, control);

  try {
    control.signal?.throwIfAborted();
    return await db.$transaction(async (transaction) => {
      if (request.job) await finishJob(transaction, request.job);
      await keepSchema(transaction, schema);
      const grants = admin?.roles.includes('clinician') ? [{ userId: admin.id }] : [];
      const dataset = await transaction.dataset.create({
        data: { name, openReason, synthetic, grants: { create: grants } },
      });
      const policy = openReason === null ? 'protected' : `open (${openReason})`;
      await recordEvent(transaction, admin, 'Imported a dataset', `${name}: ${policy}`);
      return transaction.datasetVersion.create({
        data: {
          datasetId: dataset.id,
          number: 1,
          schema,
          mapping: toJson(mapping),
          census: toJson(census),
        },
        include: { dataset: true },
      });
    });
  } catch (error) {
    throw isDuplicate(error) ? nameTaken(name) : error;
  }
}
