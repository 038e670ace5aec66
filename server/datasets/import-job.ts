import { existsSync } from 'node:fs';
import { z } from 'zod';
import { datasetNameSchema } from '@/lib/dataset/name';
import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { db } from '../db/client';
import { enqueue, jobOwner, type JobHandler } from '../jobs/queue';
import { discardUpload, dropSchema, uploadFolder } from '../release/intake';
import { checkDestination } from './add-version';
import { importDataset, schemaNamed } from './import-dataset';
import { openReasonSchema } from './policy';

export const uploadImportSchema = z.object({
  uploadId: z.string().regex(/^[0-9a-f]{32}$/),
  name: datasetNameSchema,
  personColumn: z.string().trim().min(1).max(200).optional(),
  openReason: openReasonSchema,
});

export async function startImport(admin: Actor, input: z.output<typeof uploadImportSchema>) {
  await checkDestination(input);
  if (!existsSync(uploadFolder(input.uploadId))) {
    throw new Refusal('The uploaded files are no longer here. Upload them again.', 'notFound');
  }
  return enqueue({ kind: 'import', input, userId: admin.id });
}

export async function recentImports() {
  const jobs = await db.job.findMany({
    where: { kind: 'import' },
    orderBy: { createdAt: 'desc' },
    take: 5,
  });
  return jobs.map((job) => ({ ...job, name: uploadImportSchema.parse(job.input).name }));
}

export const importHandler: JobHandler = {
  async run(job, control) {
    const { uploadId, ...request } = uploadImportSchema.parse(job.input);
    await importDataset(
      {
        ...request,
        path: uploadFolder(uploadId),
        schema: schemaNamed(`${job.id}_${job.attempts}`),
        admin: await jobOwner(job, 'admin'),
        job,
      },
      control,
    );
  },

  async cleanUp(job) {
    await discardUpload(uploadImportSchema.parse(job.input).uploadId);
    for (let attempt = 1; attempt <= job.attempts; attempt++) {
      const schema = schemaNamed(`${job.id}_${attempt}`);
      if (!(await db.datasetVersion.findUnique({ where: { schema } }))) await dropSchema(schema);
    }
  },
};
