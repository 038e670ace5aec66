import type { Mapping } from '@/lib/dataset/mapping';
import { shorten } from '@/lib/present/shorten';
import { isCommandLine, type Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { withCopies } from '@/lib/skills/copies';
import { withPins } from '@/lib/skills/pins';
import type { Plan } from '@/lib/study/plan/plan';
import type { StudySpec } from '@/lib/study/spec';
import { recordEvent } from '../audit/audit-log';
import { findGrantedDataset, mappingOf, whyNoNewStudy } from '../datasets/catalogue';
import { db } from '../db/client';
import type { Prisma } from '../db/generated/client';
import { toJson } from '../db/json';
import { cancelJobs } from '../jobs/queue';
import { copyLiterature } from '../literature/copy';
import { deleteCaseNotes } from '../release/audits';
import { publishedSkills } from '../skills/published';
import type { Study } from './find-study';

export function editConflict(what: string): Refusal {
  return new Refusal(
    `The ${what} was changed elsewhere since you opened it. Copy anything you want to keep, then reload.`,
    'conflict',
  );
}

function firstPlanVersion(actor: Actor, plan: Plan) {
  return { number: 1, plan: toJson(plan), origin: 'template', authorName: actor.name };
}

function ownedBy(actor: Actor) {
  if (isCommandLine(actor)) return { ofCommandLine: true };
  return { members: { create: { userId: actor.id } } };
}

/** Touching a study's row locks it, so that simultaneous changes to it take turns. */
export function lockStudy(transaction: Prisma.TransactionClient, id: string) {
  return transaction.study.update({ where: { id }, data: { updatedAt: new Date() } });
}

async function versionForNewStudy(actor: Actor, datasetId: string) {
  const version = await findGrantedDataset(actor, datasetId);
  const obstacle = whyNoNewStudy(version);
  if (obstacle)
    throw new Refusal(`${obstacle} Choose another dataset, or ask an admin.`, 'conflict');
  return version;
}

async function withSkills(spec: StudySpec, mapping: Mapping, reviewed?: StudySpec['skills']) {
  return withPins(withCopies(spec, mapping, await publishedSkills()), mapping, reviewed);
}

export async function createStudy(
  actor: Actor,
  { datasetId, spec, plan }: { datasetId: string; spec: StudySpec; plan: Plan },
) {
  const version = await versionForNewStudy(actor, datasetId);
  const pinned = await withSkills(spec, mappingOf(version));
  return db.study.create({
    data: {
      datasetVersionId: version.id,
      spec: toJson({ ...pinned, dataset: version.dataset.name }),
      ...ownedBy(actor),
      plans: { create: firstPlanVersion(actor, plan) },
    },
  });
}

/** Approval and results belong to the original and stay with it, as does its interpretation. */
export async function copyStudy(actor: Actor, study: Study, onCurrentVersion = false) {
  const current = await versionForNewStudy(actor, study.datasetId);
  const moves = onCurrentVersion || study.purgedAt !== null;
  const title = shorten(`Copy of ${study.spec.title}`, 300);
  const { rationale, benefits } = study.passages;
  return db.$transaction(async (transaction) => {
    const { members, formerMemberIds } = await transaction.study.findUniqueOrThrow({
      where: { id: study.id },
      select: { members: true, formerMemberIds: true },
    });
    const copy = await transaction.study.create({
      data: {
        datasetVersionId: moves ? current.id : study.datasetVersionId,
        spec: toJson({ ...study.spec, title }),
        passages: toJson({ rationale, benefits }),
        ...ownedBy(actor),
        // Whoever wrote the original may not review the copy either.
        formerMemberIds: study.example
          ? []
          : [...formerMemberIds, ...members.map(({ userId }) => userId)].filter(
              (id) => id !== actor.id,
            ),
        plans: { create: firstPlanVersion(actor, { ...study.plan, title }) },
      },
    });
    await copyLiterature(transaction, study.id, copy.id);
    return copy;
  });
}

/** Saves only on top of the revision that the editor last saw. Returns the new revision. */
export async function saveSpec(study: Study, spec: StudySpec, revision: number): Promise<number> {
  const reviewed = study.submissions.find(({ status }) => status !== 'withdrawn')?.spec.skills;
  const pinned = {
    ...(await withSkills(spec, study.mapping, reviewed)),
    dataset: study.dataset.name,
  };
  const { count } = await db.study.updateMany({
    where: { id: study.id, revision },
    data: { spec: toJson(pinned), revision: { increment: 1 } },
  });
  if (count === 0) throw editConflict('study');
  return revision + 1;
}

export async function deleteStudy(actor: Actor, study: Study): Promise<void> {
  await db.$transaction(async (transaction) => {
    await lockStudy(transaction, study.id);
    if (await transaction.submission.count({ where: { studyId: study.id } })) {
      throw new Refusal('A study that has been sent for review is kept as a record.');
    }
    await transaction.study.delete({ where: { id: study.id } });
    await recordEvent(transaction, actor, 'Deleted a study', study.spec.title);
  });
  await cancelJobs({ studyId: study.id });
  await deleteCaseNotes([study.id]);
}
