import type { Mapping, StoredDataset } from '@/lib/dataset/mapping';
import { Refusal } from '@/lib/refusal';
import { db } from '../db/client';
import { fromJson } from '../db/json';

/** A dataset version as the gate knows it: read from the store, never taken from a caller. */
export interface GatedDataset {
  versionId: string;
  mappingVersion: number;
  stored: StoredDataset;
  isOpen: boolean;
  minimumCell: number;
}

export async function loadDataset(versionId: string): Promise<GatedDataset> {
  const version = await db.datasetVersion.findUnique({
    where: { id: versionId },
    include: { dataset: true },
  });
  if (!version) throw new Refusal('That dataset does not exist. Choose another.', 'notFound');
  return {
    versionId,
    mappingVersion: version.mappingVersion,
    stored: { schema: version.schema, mapping: fromJson<Mapping>(version.mapping) },
    isOpen: version.dataset.openReason !== null,
    minimumCell: version.dataset.minimumCell,
  };
}
