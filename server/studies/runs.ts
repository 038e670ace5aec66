import { z } from 'zod';
import type { Actor } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { reviewStanding } from '@/lib/review/standing';
import { checkStudy, describeProblem } from '@/lib/study/check/check';
import { studySpecSchema, type StudySpec } from '@/lib/study/spec';
import { standingsSchema } from '@/lib/study/standings';
import type { WorkControl } from '@/lib/progress';
import { db } from '../db/client';
import type { Job } from '../db/generated/client';
import { enqueue, finishJob, jobOwner, UNFINISHED, type JobHandler } from '../jobs/queue';
import { releaseRun } from '../release/study';
import { lockStudy } from './edit-study';
import { findStudy, gateRequest, type Study } from './find-study';

const runInputSchema = z.object({ spec: studySpecSchema });
const runningSchema = z.object({ leaderboard: standingsSchema });

/** Refuses a study that has nothing to analyse, or that cannot be read. */
export function refuseUnfinished(study: Study): void {
  if (study.purgedAt) {
    throw new Refusal(
      `An admin deleted the rows of version ${study.dataset.version} of "${study.dataset.name}", so this study cannot run again. Its results are kept.`,
      'conflict',
    );
  }
  if (Object.keys(study.spec.analyses).length === 0) {
    throw new Refusal('Add an outcome and predictors in the Cohort step first.');
  }
  const [problem] = checkStudy(study.spec, study.mapping).problems;
  if (problem) throw new Refusal(`Finish the Cohort step first. ${describeProblem(problem)}`);
}

function refuseLocked(study: Study, spec: StudySpec): void {
  if (!reviewStanding({ ...study, spec }, new Date()).unlocked) {
    throw new Refusal('This analysis needs an approved protocol. See the IRB step.', 'forbidden');
  }
}

export async function startRun(actor: Actor, study: Study) {
  refuseUnfinished(study);
  refuseLocked(study, study.spec);
  const { id: studyId, spec } = study;
  return enqueue(
    { kind: 'analysis', input: { spec }, userId: actor.id, studyId },
    async (transaction) => {
      await lockStudy(transaction, studyId);
      if (
        await transaction.job.findFirst({ where: { studyId, kind: 'analysis', ...UNFINISHED } })
      ) {
        throw new Refusal('This study is already running. Wait for it, or cancel it.', 'conflict');
      }
    },
  );
}

/** Makes the run's release the study's results, and in the same transaction finishes any `job`. */
export async function runStudy(
  actor: Actor,
  study: Study,
  spec: StudySpec,
  control: WorkControl,
  job?: Job,
): Promise<void> {
  const receipt = await releaseRun(gateRequest(actor, study, spec), control);
  control.signal?.throwIfAborted();
  await db.$transaction(async (transaction) => {
    await transaction.study.updateMany({
      where: { id: study.id },
      data: { resultsId: receipt.id, resultsMapping: study.mappingVersion },
    });
    if (job) await finishJob(transaction, job);
  });
}

export const analysisHandler: JobHandler = {
  async run(job, control) {
    // A role, a grant or an approval may have lapsed while the job waited.
    const actor = await jobOwner(job, 'clinician');
    const study = await findStudy(actor, job.studyId ?? '');
    const { spec } = runInputSchema.parse(job.input);
    refuseLocked(study, spec);
    await runStudy(actor, study, spec, control, job);
  },
};

export async function latestJob(study: Study) {
  const job = await db.job.findFirst({
    where: { studyId: study.id, kind: 'analysis' },
    orderBy: { createdAt: 'desc' },
  });
  if (job?.status !== 'running') return job;
  return { ...job, leaderboard: runningSchema.safeParse(job.result).data?.leaderboard };
}
