// Output shapes that several tools share.
import { z } from 'zod';
import type { Mapping } from '@/lib/dataset/mapping';
import type { Released } from '@/lib/disclosure/released';
import type { StudyDocument } from '@/lib/documents/model';
import { boardSchema } from '@/lib/review/decision';
import { SUBMISSION_STATUSES } from '@/lib/review/standing';
import { studyResultsSchema } from '@/lib/study/results';
import { STEP_IDS, STEP_STATES } from '@/lib/study/steps';

export const id = z.string().max(100);
export const nothing = z.void();
export const created = z.object({ id });
export const moment = z.date().transform((date) => date.toISOString());

/** The compiler accepts only what the gate has released for a field of this shape. */
export function released<Schema extends z.ZodType>(schema: Schema) {
  return schema as unknown as z.ZodType<z.output<Schema>, ReleasedOutput<Schema>>;
}
type ReleasedOutput<Schema extends z.ZodType> = Released<z.output<Schema>>;

export const releasedResults = released(studyResultsSchema);

export const mappingShape = z.custom<Mapping>();
export const documentShape = z.custom<StudyDocument>();

export const profileShape = z.object({
  name: z.string(),
  version: z.number(),
  layout: z.custom<Mapping['layout']>(),
  synthetic: z.boolean(),
  openReason: z.string().nullable(),
  minimumCell: z.number(),
});

export const listedStudy = z.object({
  id,
  title: z.string(),
  example: z.boolean(),
  dataset: profileShape,
  steps: z.record(z.enum(STEP_IDS), z.object({ state: z.enum(STEP_STATES), note: z.string() })),
  updatedAt: moment,
});

export const jobShape = z.object({
  id,
  status: z.enum(['queued', 'running', 'done', 'failed', 'cancelled']),
  fraction: z.number(),
  message: z.string(),
  createdAt: moment,
});

export const submissionShape = z.object({
  id,
  number: z.number(),
  status: z.enum(SUBMISSION_STATUSES),
  submitterName: z.string(),
  submittedAt: moment,
  reviewerName: z.string().nullable(),
  decisionNote: z.string().nullable(),
  decidedAt: moment.nullable(),
  expiresAt: moment.nullable(),
  board: z.unknown().transform((stored) => boardSchema.nullable().parse(stored)),
});

export const commentShape = z.object({
  id,
  /** The submitted version that it was written on, or null among the study's members. */
  version: z.number().nullable(),
  sectionId: z.string().nullable(),
  quote: z.string(),
  threadId: z.string().nullable(),
  authorName: z.string(),
  text: z.string(),
  resolverName: z.string().nullable(),
  createdAt: moment,
});
