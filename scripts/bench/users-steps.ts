// The people of the users bench. Each has a finished study of their own, on a protected dataset.
import { randomInt, randomUUID } from 'node:crypto';
import { hashPassword } from 'better-auth/crypto';
import type { Actor } from '@/lib/people/roles';
import { studySpecSchema, type StudySpec } from '@/lib/study/spec';
import { auth } from '@/server/auth/auth';
import { latestVersions } from '@/server/datasets/catalogue';
import { db } from '@/server/db/client';
import { EXAMPLE_SPEC } from '@/server/demo/example-study';
import { findStudy } from '@/server/studies/find-study';
import { runStudy } from '@/server/studies/runs';
import { addStudy, addUser, approve } from './people';

const PASSWORD = randomUUID();

async function signIn({ id, email }: { id: string; email: string }, hash: string) {
  await db.account.create({
    data: { id, accountId: id, userId: id, providerId: 'credential', password: hash },
  });
  const body = { email, password: PASSWORD };
  const { headers } = await (await auth()).api.signInEmail({ body, returnHeaders: true });
  return headers.getSetCookie()[0]!.split(';')[0]!;
}

/** The trainer's studies are approved and not yet run. Each has a new seed, or the ledger would answer. */
export async function addPeople(readerCount: number, modelCount: number, name: string) {
  const { datasetId } = (await latestVersions({ name }))[0]!;
  const reviewer = await addUser('reviewer', datasetId);
  const hash = await hashPassword(PASSWORD);
  async function approvedStudy(clinician: Actor, spec: StudySpec): Promise<string> {
    const { id } = await addStudy(clinician, datasetId, spec);
    await approve(clinician, reviewer, id);
    return id;
  }

  const readers = [];
  while (readers.length < readerCount) {
    const clinician = await addUser('clinician', datasetId);
    const studyId = await approvedStudy(clinician, EXAMPLE_SPEC);
    const study = await findStudy(clinician, studyId);
    await runStudy(clinician, study, study.spec, {});
    const ids = { study: studyId, submission: study.submissions[0]!.id };
    readers.push({ ids, cookie: await signIn(clinician, hash) });
  }

  const trainer = await addUser('clinician', datasetId);
  const analyses = { model: { ...EXAMPLE_SPEC.analyses.model, effort: 'thorough' } };
  const studyIds = [];
  while (studyIds.length < modelCount) {
    const spec = studySpecSchema.parse({ ...EXAMPLE_SPEC, analyses, seed: randomInt(2 ** 31) });
    studyIds.push(await approvedStudy(trainer, spec));
  }
  return { readers, trainer: { studyIds, cookie: await signIn(trainer, hash) } };
}
