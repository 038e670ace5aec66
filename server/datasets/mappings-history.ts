import type { Mapping } from '@/lib/dataset/mapping';
import { describeChanges } from '@/lib/mapping/changes';
import { Refusal } from '@/lib/refusal';
import { db } from '../db/client';
import type { DatasetVersion } from '../db/generated/client';
import { fromJson } from '../db/json';
import { findDataset, mappingOf, type VersionWithDataset } from './catalogue';

const HISTORY_SHOWN = 50;
export const DETECTED = { authorName: 'Wardlab', note: 'As detected' };

/** The dataset's version of this number, or else its current one. */
export async function findVersion(datasetId: string, number?: number): Promise<VersionWithDataset> {
  if (number === undefined) return findDataset(datasetId);
  const version = await db.datasetVersion.findUnique({
    where: { datasetId_number: { datasetId, number } },
    include: { dataset: true },
  });
  if (!version) throw new Refusal('The dataset has no such version.', 'notFound');
  return version;
}

export async function mappingAt(version: DatasetVersion, number: number): Promise<Mapping | null> {
  return number === version.mappingVersion
    ? mappingOf(version)
    : earlierMapping(version.id, number);
}

export async function earlierMapping(
  datasetVersionId: string,
  number: number,
): Promise<Mapping | null> {
  const earlier = await db.mappingVersion.findUnique({
    where: { datasetVersionId_number: { datasetVersionId, number } },
  });
  return earlier && fromJson<Mapping>(earlier.mapping);
}

/** The history's entry for a mapping that nobody has corrected, which is written with the first correction. */
export function uncorrected(version: DatasetVersion) {
  const { id: datasetVersionId, mappingVersion: number, mapping, createdAt } = version;
  return { datasetVersionId, number, mapping, createdAt, ...DETECTED };
}

/** The latest mappings, newest first, each with how it differs from the one before. */
export async function mappingHistory(version: DatasetVersion) {
  const saved = await db.mappingVersion.findMany({
    where: { datasetVersionId: version.id },
    orderBy: { number: 'desc' },
    take: HISTORY_SHOWN + 1,
  });
  const entries = saved.length > 0 ? saved : [uncorrected(version)];
  return entries.slice(0, HISTORY_SHOWN).map(({ mapping, ...entry }, place) => {
    const before = entries[place + 1]?.mapping ?? mapping;
    return { ...entry, changes: describeChanges(fromJson(before), fromJson(mapping)) };
  });
}
