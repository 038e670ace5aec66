import { existsSync } from 'node:fs';
import type { Actor } from '@/lib/people/roles';
import { db } from '../db/client';
import { Prisma } from '../db/generated/client';
import { cancelJobs } from '../jobs/queue';
import { storedReview } from '../release/import-questions';
import { discardUpload, uploadFolder } from '../release/intake';
import { importJobSchema, jobsOfUpload } from './import-job';

const DAY_MS = 24 * 60 * 60 * 1000;
/** For this long, a finished import is still announced, with what to do next. */
const ANNOUNCED_MS = 15 * 60 * 1000;

/** An admin's own uploads that are being checked, await answers, or have just been imported. */
export async function listUploads(admin: Actor) {
  const jobs = await db.job.findMany({
    where: {
      kind: 'import',
      userId: admin.id,
      createdAt: { gt: new Date(Date.now() - 2 * DAY_MS) },
    },
    orderBy: { createdAt: 'desc' },
  });
  const parsed = jobs.map((job) => ({ job, input: importJobSchema.parse(job.input) }));
  const uploadIds = new Set(parsed.map(({ input }) => input.uploadId));

  const uploads = [];
  for (const uploadId of uploadIds) {
    const history = parsed.filter(({ input }) => input.uploadId === uploadId);
    const { job, input } = history[0]!;
    const isImported = job.status === 'done' && !input.checkOnly;
    const isCurrent = isImported
      ? Date.now() - job.updatedAt.getTime() < ANNOUNCED_MS
      : existsSync(uploadFolder(uploadId));
    if (!isCurrent) continue;
    const dataset = isImported ? await importedAs(input.name, admin) : null;
    if (isImported && !dataset) continue;
    const reviewed = isImported
      ? undefined
      : history.find((earlier) => earlier.job.result !== null);
    uploads.push({ ...input, job, dataset, review: storedReview(reviewed?.job.result) });
  }
  return uploads;
}

async function importedAs(name: string, admin: Actor) {
  const dataset = await db.dataset.findUnique({
    where: { name },
    include: { grants: { where: { userId: admin.id } } },
  });
  const mayStudy = admin.roles.includes('clinician') && Boolean(dataset?.grants.length);
  return dataset && { id: dataset.id, mayStudy };
}

/** Stops whatever is reading an upload, and removes its files and its questions. */
export async function abandonUpload(uploadId: string): Promise<void> {
  const which = { id: { in: (await jobsOfUpload(uploadId)).map(({ id }) => id) } };
  await cancelJobs(which);
  await db.job.updateMany({ where: which, data: { result: Prisma.DbNull } });
  await discardUpload(uploadId);
}
