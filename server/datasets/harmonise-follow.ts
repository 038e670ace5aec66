import type { Mapping } from '@/lib/dataset/mapping';
import { followSource } from '@/lib/harmonise/follow';
import { provenanceOf } from '@/lib/harmonise/provenance';
import { db } from '../db/client';
import { Prisma } from '../db/generated/client';
import { mappingOf, type VersionWithDataset } from './catalogue';

/** The changes that datasets made from `source` need, when its mapping becomes `next`. */
export async function changesToFollow(source: VersionWithDataset, next: Mapping) {
  const versions = await db.datasetVersion.findMany({
    where: { recipe: { not: Prisma.DbNull } },
    include: { dataset: true },
    orderBy: { createdAt: 'asc' },
  });
  // Oldest first, so that marks pass through every remove, a purged version's included.
  const changed = [{ version: source, next }];
  for (const version of versions) {
    const { inputs } = provenanceOf(version.recipe)!;
    let followed: Mapping | undefined;
    for (const earlier of changed) {
      const read = inputs.filter(({ versionId }) => versionId === earlier.version.id);
      followed =
        followSource(
          followed ?? mappingOf(version),
          read,
          mappingOf(earlier.version),
          earlier.next,
        ) ?? followed;
    }
    if (followed) changed.push({ version, next: followed });
  }
  // Newest first: saving one then finds its own followers done, and none is saved twice.
  const note = `Follows its source, ${source.dataset.name}`;
  const followers = changed.slice(1).filter(({ version }) => !version.purgedAt);
  return followers.reverse().map((follower) => ({ ...follower, note }));
}
