// People and approved studies, made by the same functions as in the app.
import { randomUUID } from 'node:crypto';
import type { Actor, PersonRole } from '@/lib/people/roles';
import { ALL_MET } from '@/lib/review/checklist';
import { startPlan } from '@/lib/study/plan/template';
import type { StudySpec } from '@/lib/study/spec';
import { db } from '@/server/db/client';
import { decide } from '@/server/review/decide';
import { submitProtocol } from '@/server/review/submit';
import { createStudy } from '@/server/studies/edit-study';
import { findStudy } from '@/server/studies/find-study';

export function addUser(role: PersonRole, datasetId: string) {
  const id = randomUUID();
  const person = { id, name: `Bench ${role}`, email: `${id}@bench.invalid`, roles: [role] };
  return db.user.create({ data: { ...person, grants: { create: { datasetId } } } });
}

export async function addStudy(clinician: Actor, datasetId: string, spec: StudySpec) {
  const { id } = await createStudy(clinician, { datasetId, spec, plan: startPlan(spec.title) });
  return findStudy(clinician, id);
}

export async function approve(clinician: Actor, reviewer: Actor, studyId: string): Promise<void> {
  const { id } = await submitProtocol(clinician, await findStudy(clinician, studyId));
  await decide(reviewer, { submissionId: id, status: 'approved', note: '', checklist: ALL_MET });
}
