import type { Actor } from '@/lib/people/roles';
import { planSchema, type Plan } from '@/lib/study/plan/plan';
import { db } from '../db/client';
import { toJson } from '../db/json';
import { editConflict, lockStudy } from './edit-study';

export const PLAN_ORIGINS = ['edited', 'template', 'model', 'restored'] as const;

/** One person's typing goes into one version until they have left it alone for this long. */
const SITTING_MS = 10 * 60 * 1000;

export async function listPlanVersions(studyId: string) {
  const versions = await db.planVersion.findMany({
    where: { studyId },
    orderBy: { number: 'desc' },
  });
  return versions.map((version) => ({ ...version, plan: planSchema.parse(version.plan) }));
}

export async function savePlan(
  actor: Actor,
  studyId: string,
  change: {
    plan: Plan;
    origin: (typeof PLAN_ORIGINS)[number];
    /** The version that the editor last saw. */
    base: { number: number; revision: number };
  },
) {
  const { origin, base } = change;
  const plan = toJson(change.plan);
  return db.$transaction(async (transaction) => {
    await lockStudy(transaction, studyId);
    const latest = await transaction.planVersion.findFirstOrThrow({
      where: { studyId },
      orderBy: { number: 'desc' },
    });
    if (latest.number !== base.number || latest.revision !== base.revision) {
      throw editConflict('plan');
    }

    const sameSitting =
      origin === 'edited' &&
      latest.origin === 'edited' &&
      latest.authorName === actor.name &&
      Date.now() - latest.updatedAt.getTime() < SITTING_MS;
    if (sameSitting) {
      return transaction.planVersion.update({
        where: { studyId_number: { studyId, number: latest.number } },
        data: { plan, revision: latest.revision + 1 },
      });
    }
    return transaction.planVersion.create({
      data: { studyId, number: latest.number + 1, plan, origin, authorName: actor.name },
    });
  });
}
