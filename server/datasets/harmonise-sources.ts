import type { ReleasedColumn } from '@/lib/catalogue/profile';
import type { DatasetVersionName, Recipe } from '@/lib/harmonise/recipe';
import type { SourceColumn } from '@/lib/harmonise/source';
import { Refusal } from '@/lib/refusal';
import { db } from '../db/client';
import { releaseColumnProfiles } from '../release/catalogue';
import { profileOf, type VersionWithDataset } from './catalogue';

export async function findSource({ dataset, version }: DatasetVersionName) {
  const found = await db.datasetVersion.findFirst({
    where: { dataset: { name: dataset }, number: version },
    include: { dataset: true },
  });
  if (found && !found.purgedAt) return found;
  const fault = found ? 'has been purged' : 'does not exist';
  throw new Refusal(`Version ${version} of "${dataset}" ${fault}. Choose another.`, 'notFound');
}

/** A retired dataset takes no new studies, so it may not come back as part of another. */
export async function findSources({ sources }: Recipe): Promise<VersionWithDataset[]> {
  const versions = await Promise.all(sources.map(findSource));
  const retired = versions.find(({ dataset }) => dataset.retiredAt);
  if (retired) {
    throw new Refusal(
      `"${retired.dataset.name}" is retired. Restore it, or choose another source.`,
    );
  }
  return versions;
}

/** Each dataset that can be a source, as its newest version, with the versions that have rows. */
export async function listSources() {
  const versions = await db.datasetVersion.findMany({
    where: { purgedAt: null, dataset: { retiredAt: null } },
    include: { dataset: true },
    orderBy: [{ dataset: { name: 'asc' } }, { number: 'desc' }],
  });
  const newest = versions.filter(
    (each, place) => each.datasetId !== versions[place - 1]?.datasetId,
  );
  return newest.map((version) => ({
    ...profileOf(version),
    versions: versions
      .filter(({ datasetId }) => datasetId === version.datasetId)
      .map(({ number }) => number),
  }));
}

/** The released profile of each of these columns, by its reference. */
export async function profilesOf(
  versionId: string,
  columns: SourceColumn[],
  userId: string | null,
): Promise<Map<string, ReleasedColumn>> {
  const profiles = new Map<string, ReleasedColumn>();
  for (const table of new Set(columns.map((each) => each.table))) {
    const wanted = columns.filter((each) => each.table === table);
    const names = wanted.map(({ column }) => column.name);
    const released = await releaseColumnProfiles(versionId, table.name, userId, names);
    wanted.forEach(({ reference }, place) => profiles.set(reference, released.columns[place]!));
  }
  return profiles;
}
