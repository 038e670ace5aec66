import type { Census } from '@/lib/dataset/census';
import type { Mapping } from '@/lib/dataset/mapping';
import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { recordEvent } from '../audit/audit-log';
import { db } from '../db/client';
import { isDuplicate } from '../db/errors';
import type { Job } from '../db/generated/client';
import { toJson, toVersionedJson } from '../db/json';
import { finishJob } from '../jobs/queue';
import type { VersionWithDataset } from './catalogue';
import { withCorrections } from './mappings-carried';
import { keepSchema } from './pending-imports';

/** Which dataset some rows are to become. */
export interface Destination {
  name: string;
  /** They are the next version of the dataset of that name, whose policy, grants and corrections stay. */
  newVersion?: boolean;
  openReason: string | null;
  synthetic?: boolean;
  minimumCell?: number;
  /** Null on the command line. */
  admin: Actor | null;
  /** The job to finish in the transaction that lists the dataset. */
  job?: Job;
}

export interface Contents {
  schema: string;
  mapping: Mapping;
  census: Census;
  attachment?: object;
  recipe?: object;
}

function nameTaken(name: string): Refusal {
  return new Refusal(
    `There is already a dataset called "${name}". Choose another name.`,
    'conflict',
  );
}

/** Refuses at once what `addVersion` would refuse only after the rows were loaded. */
export async function checkDestination({
  name,
  newVersion,
}: Pick<Destination, 'name' | 'newVersion'>): Promise<void> {
  const exists = (await db.dataset.count({ where: { name } })) > 0;
  if (exists && !newVersion) throw nameTaken(name);
  if (!exists && newVersion) {
    throw new Refusal(`There is no dataset called "${name}" to add a version to.`, 'notFound');
  }
}

function verbFor({ attachment, recipe }: Contents): string {
  if (attachment) return 'Attached';
  return recipe ? 'Harmonised' : 'Imported';
}

/** Lists rows that are already in place, in one transaction, so that nobody sees part of a dataset. */
export async function addVersion(
  { name, newVersion, openReason, synthetic, minimumCell, admin, job }: Destination,
  contents: Contents,
): Promise<VersionWithDataset> {
  const { schema, attachment, recipe } = contents;
  const { mapping, census, history } = newVersion
    ? await withCorrections(name, contents)
    : { ...contents, history: [] };
  const grants = admin?.roles.includes('clinician') ? [{ userId: admin.id }] : [];
  try {
    return await db.$transaction(async (transaction) => {
      if (job) await finishJob(transaction, job);
      if (!attachment) await keepSchema(transaction, schema);
      const dataset = newVersion
        ? await transaction.dataset.findUniqueOrThrow({ where: { name } })
        : await transaction.dataset.create({
            data: { name, openReason, synthetic, minimumCell, grants: { create: grants } },
          });
      const datasetId = dataset.id;
      const number = (await transaction.datasetVersion.count({ where: { datasetId } })) + 1;
      const policy = openReason === null ? 'protected' : `open (${openReason})`;
      const detail = `${name}: ${newVersion ? `version ${number}` : policy}`;
      await recordEvent(transaction, admin, `${verbFor(contents)} a dataset`, detail);
      return transaction.datasetVersion.create({
        data: {
          datasetId,
          number,
          schema,
          mapping: toJson(mapping),
          mappingVersion: history.at(-1)?.number,
          mappings: { create: history },
          census: toJson(census),
          attachment: attachment && toJson(attachment),
          recipe: recipe && toVersionedJson(recipe),
        },
        include: { dataset: true },
      });
    });
  } catch (error) {
    if (!isDuplicate(error)) throw error;
    if (!newVersion) throw nameTaken(name);
    throw new Refusal(
      `Another version of "${name}" was added at the same moment. Try again.`,
      'conflict',
    );
  }
}
