import { randomUUID } from 'node:crypto';
import type { Answers } from '@/lib/dataset/answers';
import { blocks, refuseQuestions, type Review } from '@/lib/dataset/questions';
import type { Released } from '@/lib/disclosure/released';
import type { WorkControl } from '@/lib/progress';
import { importReviewed, reviewSource } from '../release/import-questions';
import { addVersion, checkDestination, type Destination } from './add-version';
import { discardDeadImports, withPendingSchema } from './pending-imports';

export interface ImportRequest extends Destination {
  path: string;
  personColumn?: string;
  answers?: Answers;
  schema?: string;
  /** Hears what the check found, before anything is stored. It may throw, to stop there. */
  onReview?(review: Released<Review>): void | Promise<void>;
}

export function schemaNamed(unique: string): string {
  return `dataset_${unique.replaceAll('-', '')}`;
}

function importerOf({ admin, name, newVersion, openReason }: ImportRequest) {
  return { userId: admin?.id ?? null, name, newVersion, openReason };
}

/** What `importDataset` would do, with its questions. */
export function checkDataset(request: ImportRequest, control: WorkControl = {}) {
  const { path, personColumn, answers } = request;
  return reviewSource({ path, personColumn, answers }, importerOf(request), control);
}

/** Loads the rows and only then lists the dataset, so that nobody ever sees part of one. */
export async function importDataset(request: ImportRequest, control: WorkControl = {}) {
  const { path, personColumn, answers } = request;
  const schema = request.schema ?? schemaNamed(randomUUID());
  await checkDestination(request);
  const onReview = async (review: Released<Review>) => {
    await request.onReview?.(review);
    if (review.questions.some(blocks)) throw refuseQuestions(review.questions.filter(blocks));
  };
  const source = { path, schema, personColumn, answers };
  await discardDeadImports();
  return withPendingSchema(schema, async () => {
    const { mapping, census } = await importReviewed(
      source,
      importerOf(request),
      onReview,
      control,
    );
    control.signal?.throwIfAborted();
    return addVersion(request, { schema, mapping, census });
  });
}
