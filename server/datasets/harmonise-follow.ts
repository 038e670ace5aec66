import type { Mapping } from '@/lib/dataset/mapping';
import { followSource } from '@/lib/harmonise/follow';
import { provenanceOf } from '@/lib/harmonise/provenance';
import { db } from '../db/client';
import { Prisma } from '../db/generated/client';
import { mappingOf, type VersionWithDataset } from './catalogue';

/** The changes that datasets made from `source` need, when its mapping becomes `next`. */
export async function changesToFollow(source: VersionWithDataset, next: Mapping) {
  const versions = await db.datasetVersion.findMany({
    where: { recipe: { not: Prisma.DbNull }, purgedAt: null },
    include: { dataset: true },
  });
  const note = `Follows its source, ${source.dataset.name}`;
  return versions.flatMap((version) => {
    const inputs = provenanceOf(version.recipe)!.inputs.filter(
      ({ versionId }) => versionId === source.id,
    );
    const followed = followSource(mappingOf(version), inputs, mappingOf(source), next);
    return followed ? [{ version, next: followed, note }] : [];
  });
}
