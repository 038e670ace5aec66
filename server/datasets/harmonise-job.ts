import { z } from 'zod';
import { datasetNameSchema } from '@/lib/dataset/name';
import { recipeSchema } from '@/lib/harmonise/recipe';
import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { db } from '../db/client';
import type { Job } from '../db/generated/client';
import { enqueue, jobOwner, type JobHandler } from '../jobs/queue';
import { dropSchema } from '../release/intake';
import { checkHarmonising, harmonise } from './harmonise';
import { schemaNamed } from './import-dataset';

export const harmonisingSchema = z.object({
  recipe: recipeSchema,
  name: datasetNameSchema,
  newVersion: z.boolean().optional(),
});

export async function startHarmonising(admin: Actor, input: z.output<typeof harmonisingSchema>) {
  await checkHarmonising(input);
  return enqueue({ kind: 'harmonise', input, userId: admin.id });
}

function schemaOf(job: Job, attempt = job.attempts): string {
  return schemaNamed(`${job.id}_${attempt}`);
}

/** A job, and the dataset that it made once it is done. */
export async function findHarmonising(jobId: string) {
  const job = await db.job.findFirst({ where: { id: jobId, kind: 'harmonise' } });
  if (!job) throw new Refusal('There is no such job. Apply the recipe again.', 'notFound');
  const made = await db.datasetVersion.findUnique({ where: { schema: schemaOf(job) } });
  return { ...job, datasetId: made?.datasetId ?? null };
}

export const harmoniseHandler: JobHandler = {
  async run(job, control) {
    const request = harmonisingSchema.parse(job.input);
    const admin = await jobOwner(job, 'admin');
    await harmonise({ ...request, schema: schemaOf(job), admin, job }, control);
  },

  async cleanUp(job) {
    for (let attempt = 1; attempt <= job.attempts; attempt++) {
      const schema = schemaOf(job, attempt);
      if (!(await db.datasetVersion.findUnique({ where: { schema } }))) await dropSchema(schema);
    }
  },
};
