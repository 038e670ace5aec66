import { lineageOf } from '@/lib/harmonise/provenance';
import { withoutLabelsClosedBy } from '@/lib/mapping/closed-labels';
import { purgePhrase } from '@/lib/mapping/purge';
import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { studySpecSchema } from '@/lib/study/spec';
import { recordEvent } from '../audit/audit-log';
import { db } from '../db/client';
import type { DatasetVersion, Prisma } from '../db/generated/client';
import { fromJson, toJson } from '../db/json';
import { cancelJobs } from '../jobs/queue';
import { purgeRows } from '../release/purge';
import { findDataset, mappingOf, type VersionWithDataset } from './catalogue';

function originOf({ attachment, recipe }: Pick<DatasetVersion, 'attachment' | 'recipe'>) {
  if (attachment) return 'attached' as const;
  return recipe ? ('harmonised' as const) : ('imported' as const);
}

async function derivedNames(datasetId: string): Promise<string[]> {
  const versions = await db.datasetVersion.findMany({
    where: { purgedAt: null, datasetId: { not: datasetId } },
    select: { recipe: true, dataset: { select: { name: true } } },
  });
  const copies = versions.filter(({ recipe }) =>
    lineageOf(recipe).some((ancestor) => ancestor.datasetId === datasetId),
  );
  return [...new Set(copies.map(({ dataset }) => dataset.name))].sort();
}

export async function listVersions(datasetId: string) {
  const current = await findDataset(datasetId);
  const members = { select: { user: { select: { name: true } } } };
  const versions = await db.datasetVersion.findMany({
    where: { datasetId },
    omit: { mapping: true, census: true },
    include: { studies: { select: { spec: true, members }, orderBy: { createdAt: 'desc' } } },
    orderBy: { number: 'desc' },
  });
  return {
    ...current.dataset,
    derived: await derivedNames(datasetId),
    versions: versions.map((version) => ({
      ...version,
      origin: originOf(version),
      isCurrent: version.id === current.id && version.purgedAt === null,
      studies: version.studies.map((study) => ({
        title: studySpecSchema.parse(study.spec).title,
        members: study.members.map(({ user }) => user.name),
      })),
    })),
  };
}

export async function setRetired(admin: Actor, datasetId: string, retired: boolean): Promise<void> {
  const { dataset } = await findDataset(datasetId);
  await db.$transaction(async (transaction) => {
    const { count } = await transaction.dataset.updateMany({
      where: { id: datasetId, retiredAt: retired ? null : { not: null } },
      data: { retiredAt: retired ? new Date() : null },
    });
    const action = retired ? 'Retired a dataset' : 'Brought back a dataset';
    if (count > 0) await recordEvent(transaction, admin, action, dataset.name);
  });
}

/** A closed column's value labels may be patients' names, so they go with the rows. */
async function forgetClosedLabels(transaction: Prisma.TransactionClient, id: string) {
  const version = await transaction.datasetVersion.findUniqueOrThrow({
    where: { id },
    include: { mappings: true },
  });
  const stripped = (mapping: Prisma.JsonValue) => ({
    mapping: toJson(withoutLabelsClosedBy(mappingOf(version), fromJson(mapping))),
  });
  await transaction.datasetVersion.update({ where: { id }, data: stripped(version.mapping) });
  for (const { number, mapping } of version.mappings) {
    const where = { datasetVersionId: id, number };
    await transaction.mappingVersion.updateMany({ where, data: stripped(mapping) });
  }
}

export async function purgeVersion(
  admin: Actor,
  version: VersionWithDataset,
  confirmation: string,
): Promise<void> {
  const phrase = purgePhrase(version.dataset.name, version.number);
  if (version.purgedAt) throw new Refusal('That version has already been purged.', 'conflict');
  if (confirmation.trim() !== phrase) throw new Refusal(`Type “${phrase}” to purge it.`);

  const studies = await db.study.findMany({
    where: { datasetVersionId: version.id },
    select: { id: true },
  });
  for (const { id } of studies) await cancelJobs({ studyId: id });
  // The rows go first, so that a failure can never leave them behind a page that says they are gone.
  await purgeRows(version.id);
  await db.$transaction(async (transaction) => {
    const { count } = await transaction.datasetVersion.updateMany({
      where: { id: version.id, purgedAt: null },
      // That it was attached is kept, and not where or with what password.
      data: { purgedAt: new Date(), attachment: version.attachment ? {} : undefined },
    });
    if (count === 0) return;
    await forgetClosedLabels(transaction, version.id);
    await recordEvent(transaction, admin, 'Purged a version', phrase);
  });
}
