// The people of the users bench. Each has a finished study of their own, on a protected dataset.
import { randomInt, randomUUID } from 'node:crypto';
import { hashPassword } from 'better-auth/crypto';
import { studySpecSchema } from '@/lib/study/spec';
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

export async function addPeople(readers: number, trainers: number, name: string) {
  const { datasetId } = (await latestVersions({ name }))[0]!;
  const reviewer = await addUser('reviewer', datasetId);
  const hash = await hashPassword(PASSWORD);
  const { model, table1 } = EXAMPLE_SPEC.analyses;
  const thorough = { table1, model: { ...model, effort: 'thorough' } };

  const people = [];
  for (let place = 0; place < readers + trainers; place++) {
    const isReader = place < readers;
    const spec = isReader
      ? EXAMPLE_SPEC
      : studySpecSchema.parse({ ...EXAMPLE_SPEC, analyses: thorough, seed: randomInt(2 ** 30) });
    const clinician = await addUser('clinician', datasetId);
    const { id } = await addStudy(clinician, datasetId, spec);
    await approve(clinician, reviewer, id);
    const study = await findStudy(clinician, id);
    if (isReader) await runStudy(clinician, study, study.spec, {});
    people.push({ studyId: id, cookie: await signIn(clinician, hash) });
  }
  return { readers: people.slice(0, readers), trainers: people.slice(readers) };
}
