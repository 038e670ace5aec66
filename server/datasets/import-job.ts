import { existsSync } from 'node:fs';
import { z } from 'zod';
import { answersSchema } from '@/lib/dataset/answers';
import { datasetNameSchema } from '@/lib/dataset/name';
import { awaitsAnswer, type Review } from '@/lib/dataset/questions';
import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { db } from '../db/client';
import type { Prisma } from '../db/generated/client';
import { toJson } from '../db/json';
import { enqueue, jobOwner, UNFINISHED, updateOwned, type JobHandler } from '../jobs/queue';
import { discardUpload, dropSchema, uploadFolder } from '../release/intake';
import { checkDestination } from './add-version';
import { checkDataset, importDataset, schemaNamed } from './import-dataset';
import { openReasonSchema } from './policy';

export const uploadIdSchema = z.string().regex(/^[0-9a-f]{32}$/);

export const uploadImportSchema = z.object({
  uploadId: uploadIdSchema,
  /** The name of the file or folder that was chosen. */
  source: z.string().max(300).default('Upload'),
  name: datasetNameSchema,
  newVersion: z.boolean().default(false),
  openReason: openReasonSchema,
  answers: answersSchema.default({}),
});

/** A check stops at the review, which it leaves as the job's result. */
export const importJobSchema = uploadImportSchema.extend({ checkOnly: z.boolean().default(false) });

type UploadImport = z.output<typeof uploadImportSchema>;

export async function jobsOfUpload(uploadId: string, store: Prisma.TransactionClient = db) {
  // Uploads last a day, so few jobs are read.
  const since = new Date(Date.now() - 2 * 24 * 60 * 60 * 1000);
  const jobs = await store.job.findMany({
    where: { kind: 'import', OR: [{ createdAt: { gt: since } }, UNFINISHED] },
    orderBy: { createdAt: 'desc' },
  });
  return jobs
    .map((job) => ({ ...job, input: importJobSchema.parse(job.input) }))
    .filter(({ input }) => input.uploadId === uploadId);
}

function enqueueForUpload(admin: Actor, input: UploadImport, checkOnly: boolean) {
  if (!existsSync(uploadFolder(input.uploadId))) {
    throw new Refusal('The uploaded files are no longer here. Upload them again.', 'notFound');
  }
  return enqueue(
    { kind: 'import', input: { ...input, checkOnly }, userId: admin.id },
    async (store) => {
      const earlier = await jobsOfUpload(input.uploadId, store);
      const isLive = ({ status }: { status: string }) =>
        status !== 'failed' && status !== 'cancelled';
      if (earlier.some((job) => !job.input.checkOnly && isLive(job))) {
        throw new Refusal('These files are already being imported.', 'conflict');
      }
      // Earlier checks are overtaken, and stop when their rows go. The last review is shown meanwhile.
      const lastReviewed = earlier.find(
        ({ status, result }) => status === 'done' && result !== null,
      );
      const overtaken = earlier.filter((job) => job.input.checkOnly && job !== lastReviewed);
      await store.job.deleteMany({ where: { id: { in: overtaken.map(({ id }) => id) } } });
    },
  );
}

export async function startCheck(admin: Actor, input: UploadImport) {
  if (input.newVersion) await checkDestination(input);
  return enqueueForUpload(admin, input, true);
}

export async function startImport(admin: Actor, input: UploadImport) {
  await checkDestination(input);
  return enqueueForUpload(admin, input, false);
}

export async function recentImports() {
  const jobs = await db.job.findMany({
    where: { kind: 'import' },
    orderBy: { createdAt: 'desc' },
    omit: { result: true },
    take: 30,
  });
  return jobs
    .map((job) => ({ ...job, ...importJobSchema.parse(job.input) }))
    .filter(({ checkOnly }) => !checkOnly)
    .slice(0, 5);
}

export const importHandler: JobHandler = {
  async run(job, control) {
    const { uploadId, checkOnly, ...input } = importJobSchema.parse(job.input);
    const request = { ...input, path: uploadFolder(uploadId), admin: await jobOwner(job, 'admin') };
    const keep = (review: Review) => updateOwned(job, { result: toJson(review) });
    if (checkOnly) return void (await keep(await checkDataset(request, control)));

    // An answer can raise a new question. In the app, nothing is assumed that could be asked.
    const onReview = async (review: Review) => {
      const [open] = review.questions.filter(awaitsAnswer);
      if (!open) return;
      await keep(review);
      throw new Refusal(`There is a question to answer first, about ${open.place}.`);
    };
    const schema = schemaNamed(`${job.id}_${job.attempts}`);
    await importDataset({ ...request, schema, job, onReview }, control);
  },

  /** After a failure the upload stays, since an answer or another name may mend it. */
  async cleanUp(job) {
    const { uploadId, checkOnly } = importJobSchema.parse(job.input);
    if (checkOnly) return;
    let isListed = false;
    for (let attempt = 1; attempt <= job.attempts; attempt++) {
      const schema = schemaNamed(`${job.id}_${attempt}`);
      if (await db.datasetVersion.findUnique({ where: { schema } })) isListed = true;
      else await dropSchema(schema);
    }
    if (!isListed) return;
    await discardUpload(uploadId);
    const checks = (await jobsOfUpload(uploadId)).filter(({ input }) => input.checkOnly);
    await db.job.deleteMany({ where: { id: { in: checks.map(({ id }) => id) } } });
  },
};
