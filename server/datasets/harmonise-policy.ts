import { isLooser, type Protection } from '@/lib/harmonise/protection';
import { lineageOf } from '@/lib/harmonise/provenance';
import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { recordEvent } from '../audit/audit-log';
import { db } from '../db/client';
import { Prisma, type Dataset } from '../db/generated/client';

type Store = Prisma.TransactionClient;

/** Each pair of a dataset and another that it holds rows from. Purged versions hold none. */
async function descents(store: Store): Promise<{ derived: string; source: string }[]> {
  const versions = await store.datasetVersion.findMany({
    where: { recipe: { not: Prisma.DbNull }, purgedAt: null },
    select: { datasetId: true, recipe: true },
  });
  return versions
    .flatMap(({ datasetId: derived, recipe }) =>
      lineageOf(recipe).map(({ datasetId: source }) => ({ derived, source })),
    )
    .filter(({ derived, source }) => derived !== source);
}

/** The datasets that hold a copy of some of this one's rows, at any remove. */
export async function derivedFrom(datasetId: string, store: Store = db): Promise<Dataset[]> {
  const pairs = (await descents(store)).filter(({ source }) => source === datasetId);
  const ids = pairs.map(({ derived }) => derived);
  return store.dataset.findMany({ where: { id: { in: ids } }, orderBy: { name: 'asc' } });
}

function inWords({ openReason, minimumCell }: Protection): string {
  return `${openReason === null ? 'protected' : 'open'}, with a minimum cell of ${minimumCell}`;
}

/**
 * Call it in the transaction that sets a dataset's policy. A derived dataset may be no looser than
 * its sources, so this refuses to loosen one, and tightens those that were made from this dataset.
 */
export async function keepLineageProtected(
  transaction: Store,
  admin: Actor | null,
  datasetId: string,
  policy: Protection,
): Promise<void> {
  const pairs = (await descents(transaction)).filter(({ derived }) => derived === datasetId);
  const ids = pairs.map(({ source }) => source);
  const sources = await transaction.dataset.findMany({ where: { id: { in: ids } } });
  const stricter = sources.find((source) => isLooser(policy, source));
  if (stricter) {
    throw new Refusal(
      `This dataset holds rows of "${stricter.name}", which is ${inWords(stricter)}. Change that dataset’s policy first.`,
    );
  }

  for (const derived of await derivedFrom(datasetId, transaction)) {
    if (!isLooser(derived, policy)) continue;
    const data = {
      openReason: policy.openReason === null ? null : derived.openReason,
      minimumCell: Math.max(policy.minimumCell, derived.minimumCell),
    };
    await transaction.dataset.update({ where: { id: derived.id }, data });
    const detail = `${derived.name}: ${inWords(data)}, to follow its source`;
    await recordEvent(transaction, admin, 'Set a dataset’s policy', detail);
  }
}
