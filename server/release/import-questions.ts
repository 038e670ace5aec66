import { createHash } from 'node:crypto';
import type { Mapping } from '@/lib/dataset/mapping';
import { reviewSchema, type Findings, type Review } from '@/lib/dataset/questions';
import { discloseFindings, type SpellingPolicy } from '@/lib/disclosure/import-review';
import type { Released } from '@/lib/disclosure/released';
import type { WorkControl } from '@/lib/progress';
import { db } from '../db/client';
import { fromJson, toJson } from '../db/json';
import { checkSource, importSource, type SourceRequest } from '../vault/import/import-source';

/** Who is importing, and into what. */
export interface Importer {
  /** Null on the command line, which is shown no spellings. */
  userId: string | null;
  name: string;
  newVersion?: boolean;
  openReason: string | null;
}

const DEFAULT_MINIMUM_CELL = 11;

/** A new version takes its dataset's policy and closed columns, whatever the request says. */
async function policyFor({
  userId,
  name,
  newVersion,
  openReason,
}: Importer): Promise<SpellingPolicy | null> {
  if (userId === null) return null;
  if (!newVersion) return { isOpen: openReason !== null, minimumCell: DEFAULT_MINIMUM_CELL };

  const latest = await db.datasetVersion.findFirst({
    where: { dataset: { name } },
    orderBy: { number: 'desc' },
    select: { mapping: true, dataset: true },
  });
  // The check reads the file alone, so it would count the patients who have opted out.
  if (!latest || latest.dataset.optOutRevision > 0) return null;
  const columns = fromJson<Mapping>(latest.mapping).tables.flatMap((table) => table.columns);
  return {
    isOpen: latest.dataset.openReason !== null,
    minimumCell: latest.dataset.minimumCell,
    closed: columns.filter(({ closed }) => closed).map((column) => column.name.toLowerCase()),
  };
}

async function release(
  findings: Findings,
  policy: SpellingPolicy | null,
  { userId, name, openReason }: Importer,
): Promise<Released<Review>> {
  const review = discloseFindings(findings, policy);
  const key = createHash('sha256').update(JSON.stringify(review)).digest('hex');
  const entry = { kind: 'import', key, userId };
  if (!(await db.release.findFirst({ where: entry, select: { id: true } }))) {
    const request = toJson({ name, openReason, ...policy });
    await db.release.create({
      data: { ...entry, precision: 'exact', request, result: toJson(review) },
    });
  }
  return review as Released<Review>;
}

/** What an import would do, and what it needs to know first. Nothing is stored. */
export async function reviewSource(
  source: SourceRequest,
  importer: Importer,
  control: WorkControl,
) {
  const policy = await policyFor(importer);
  const request = { ...source, countPatientsUpTo: policy?.minimumCell };
  return release(await checkSource(request, control), policy, importer);
}

/** Imports, once `onReview` has seen the review and not thrown. The source is checked only once. */
export async function importReviewed(
  source: SourceRequest & { schema: string },
  importer: Importer,
  onReview: (review: Released<Review>) => void | Promise<void>,
  control: WorkControl,
) {
  const policy = await policyFor(importer);
  const onFindings = async (findings: Findings) =>
    onReview(await release(findings, policy, importer));
  return importSource({ ...source, countPatientsUpTo: policy?.minimumCell, onFindings }, control);
}

/** A review that has already left the gate, read back from its job. */
export function storedReview(result: unknown): Released<Review> | null {
  return (reviewSchema.safeParse(result).data as Released<Review> | undefined) ?? null;
}
