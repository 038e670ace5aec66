import { createHash } from 'node:crypto';
import type { Census } from '@/lib/dataset/census';
import type { Mapping } from '@/lib/dataset/mapping';
import type { Released } from '@/lib/disclosure/released';
import { describeChanges } from '@/lib/mapping/changes';
import { db } from '../db/client';
import { fromJson } from '../db/json';
import { indexRoles } from '../vault/mapping/index-roles';
import { recount } from '../vault/mapping/recount';
import { verifyMapping, type Findings } from '../vault/mapping/verify';
import { loadDataset } from './dataset';
import { releaseKey } from './key';
import { enter } from './ledger';

/** Whether the rows bear out a changed mapping, which must have passed `checkMapping`. */
export async function releaseFindings(
  datasetVersionId: string,
  mapping: Mapping,
  userId: string | null,
): Promise<Released<Findings>> {
  const dataset = await loadDataset(datasetVersionId);
  const { stored } = dataset;
  const draft = createHash('sha256').update(JSON.stringify(mapping)).digest('hex');
  const { result } = await enter({
    kind: 'census',
    datasetVersionId,
    studyId: null,
    userId,
    precision: 'exact',
    key: releaseKey(dataset, { draft }),
    request: { changes: describeChanges(stored.mapping, mapping) },
    result: await verifyMapping({ ...stored, mapping }, stored.mapping),
  });
  return result;
}

/** Readies the rows for a verified mapping. The census is to be stored unread, as an import's is. */
export async function prepareRows(datasetVersionId: string, mapping: Mapping): Promise<Census> {
  const { stored } = await loadDataset(datasetVersionId);
  const { census, attachment } = await db.datasetVersion.findUniqueOrThrow({
    where: { id: datasetVersionId },
    select: { census: true, attachment: true },
  });
  const changed = { ...stored, mapping };
  if (attachment === null) await indexRoles(changed, stored.mapping);
  return recount(changed, stored.mapping, fromJson<Census>(census));
}
