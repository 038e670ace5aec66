import { discloseCensus, type CensusResult } from '@/lib/disclosure/census';
import type { Released } from '@/lib/disclosure/released';
import { selectsPatients } from '@/lib/harmonise/provenance';
import { db } from '../db/client';
import { loadVersion } from './dataset';
import { releaseKey } from './key';
import { enter } from './ledger';
import { currentCensus } from './opt-outs';

/** A dataset's sizes: exact for admins, the command line and open datasets, and otherwise rounded. */
export async function releaseCensus(
  datasetVersionId: string,
  userId: string | null,
): Promise<Released<CensusResult>> {
  const dataset = await loadVersion(datasetVersionId);
  const { census, mayBeExact } = await currentCensus(dataset);
  const { recipe } = await db.datasetVersion.findUniqueOrThrow({
    where: { id: datasetVersionId },
    select: { recipe: true },
  });
  const isImporter = await checksImports(userId);
  // The exact size of what a recipe's criteria chose would be an exact count of any subgroup.
  const mayCheck = mayBeExact && !selectsPatients(recipe) && isImporter;
  const precision = dataset.isOpen || mayCheck ? 'exact' : 'approximate';
  const access = dataset.isOpen ? 'open' : 'exploring';
  const threshold = { access, minimumCell: dataset.minimumCell } as const;
  const mayBeUnmapped = dataset.stored.mapping.layout === 'tables';
  // They name the files and sheets that were given, which only an admin has seen.
  const warnings = isImporter ? census.warnings : [];
  const { result } = await enter({
    kind: 'census',
    datasetVersionId,
    studyId: null,
    userId,
    precision,
    key: releaseKey(dataset, { census: precision }),
    request: {},
    result: discloseCensus({ ...census, warnings }, precision, threshold, mayBeUnmapped),
  });
  return result;
}

async function checksImports(userId: string | null): Promise<boolean> {
  if (userId === null) return true;
  return (await db.user.count({ where: { id: userId, roles: { has: 'admin' } } })) > 0;
}
