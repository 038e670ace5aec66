import type { Attachment } from '@/lib/attachment/attachment';
import type { Mapping, OptOutList, StoredDataset } from '@/lib/dataset/mapping';
import { lineageOf } from '@/lib/harmonise/provenance';
import { formatDate } from '@/lib/present/format';
import { isRefusal, Refusal } from '@/lib/refusal';
import { db } from '../db/client';
import type { Dataset, DatasetVersion } from '../db/generated/client';
import { fromJson } from '../db/json';
import { inOneSnapshot, stateOfRows, type RowsState } from '../vault/attach/changes';
import { forgetRows, type StampedDataset } from '../vault/cohort/extract';
import { listStates } from '../vault/opt-outs/lists';
import { releaseKey } from './key';

/** A dataset version as the gate knows it: read from the store, never taken from a caller. */
export interface GatedDataset {
  versionId: string;
  mappingVersion: number;
  stored: StoredDataset;
  isOpen: boolean;
  minimumCell: number;
  /** Why no row of it can be read, if they were deleted. */
  purged?: string;
  /** When a list of opt-outs that bears on it last changed, though it may now be empty. */
  optOutsChangedAt?: Date;
  /** Of an attached version, from `loadDataset`. */
  rows?: RowsState;
}

/** All that Wardlab itself knows of a version. It asks no attached database, and allows a purged one. */
export async function loadVersion(versionId: string): Promise<GatedDataset> {
  // Side by side, since one page can ask this a dozen times.
  const [version, dataset] = await Promise.all([
    db.datasetVersion.findUnique({ where: { id: versionId }, omit: { census: true } }),
    db.dataset.findFirst({ where: { versions: { some: { id: versionId } } } }),
  ]);
  if (!version || !dataset) {
    throw new Refusal('That dataset does not exist. Choose another.', 'notFound');
  }
  const { schema, attachment, purgedAt, recipe } = version;
  const { optOuts, changedAt } = await optOutsOf(dataset, recipe);
  return {
    versionId,
    mappingVersion: version.mappingVersion,
    stored: {
      schema,
      mapping: fromJson<Mapping>(version.mapping),
      ...(attachment && { attachment: fromJson<Attachment>(attachment) }),
      ...(optOuts.length > 0 && { optOuts }),
    },
    isOpen: dataset.openReason !== null,
    minimumCell: dataset.minimumCell,
    optOutsChangedAt: changedAt,
    ...(purgedAt && {
      purged: `The rows of version ${version.number} of ${dataset.name} were deleted on ${formatDate(purgedAt)}, so nothing more can be worked out from them. Results that were already released are kept.`,
    }),
  };
}

/** The lists of its own dataset, and of every dataset that its rows came from. */
async function optOutsOf(dataset: Dataset, recipe: DatasetVersion['recipe']) {
  const sources = [{ datasetId: dataset.id, prefix: '' }, ...lineageOf(recipe)];
  if (sources.length === 1 && dataset.optOutRevision === 0) return { optOuts: [] };
  const withLists = await db.dataset.findMany({
    where: { id: { in: sources.map((source) => source.datasetId) }, optOutRevision: { gt: 0 } },
    select: { id: true },
  });
  const states = await listStates(withLists.map(({ id }) => id));
  const optOuts = sources.flatMap(({ datasetId, prefix }): OptOutList[] => {
    const state = states.find((each) => each.datasetId === datasetId);
    return state?.size && prefix !== null ? [{ datasetId, prefix, revision: state.revision }] : [];
  });
  const changes = states.map(({ changedAt }) => changedAt.getTime());
  return { optOuts, changedAt: changes.length > 0 ? new Date(Math.max(...changes)) : undefined };
}

/** A version whose rows, or cached answers from them, are about to be read. */
export async function loadDataset(versionId: string): Promise<GatedDataset> {
  const dataset = await loadVersion(versionId);
  if (dataset.purged) throw new Refusal(dataset.purged, 'conflict');
  const { attachment } = dataset.stored;
  return attachment ? { ...dataset, rows: await stateOfRows(attachment) } : dataset;
}

/** A run can take long enough for an admin to protect the dataset, or for a patient to opt out. */
export async function checkUnchanged(dataset: GatedDataset): Promise<void> {
  const now = await loadVersion(dataset.versionId);
  if (now.purged) throw new Refusal(now.purged, 'conflict');
  if (releaseKey({ ...now, rows: dataset.rows }, {}) !== releaseKey(dataset, {})) {
    throw new Refusal(
      'The dataset’s settings changed while these results were being worked out. Try again.',
      'conflict',
    );
  }
}

/**
 * Runs `work` on rows that hold still: attached ones are read from one snapshot. It refuses if the
 * policy, the mapping or the opt-outs changed meanwhile.
 */
export async function readSteadily<Result>(
  dataset: GatedDataset,
  work: (stored: StampedDataset) => Promise<Result>,
): Promise<Result> {
  const { versionId, stored, rows } = dataset;
  try {
    const result = stored.attachment
      ? await inOneSnapshot(stored.attachment, rows, async (attachment) =>
          work({ ...stored, attachment, stamp: await stampIn(attachment, rows) }),
        )
      : await work({ ...stored, stamp: versionId });
    await checkUnchanged(dataset);
    return result;
  } catch (error) {
    // Something changed under the work, so what it cached may be of neither state.
    if (isRefusal(error) && error.kind === 'conflict') await forgetRows(stored.schema);
    throw error;
  }
}

/** The stamp of what a snapshot shows, if there can be one. */
async function stampIn(fixed: Attachment, before?: RowsState): Promise<string | undefined> {
  if (!before || before.watch === 'none') return undefined;
  // `inOneSnapshot` has checked this kind. The other may have moved before the snapshot was taken.
  if (before.watch === 'rows') return before.stamp;
  const { watch, stamp } = await stateOfRows(fixed);
  return watch === 'none' ? undefined : stamp;
}
