import PgBoss from 'pg-boss';
import type { WorkControl } from '@/lib/progress';
import { db } from '../db/client';
import type { Job, Prisma } from '../db/generated/client';
import { toJson } from '../db/json';
import { poolFor } from '../db/pool';
import { logFailure } from '../log';

export const JOB_KINDS = ['import', 'analysis'] as const;
export type JobKind = (typeof JOB_KINDS)[number];

export interface JobHandler {
  /** May be run again for the same job after a crash. */
  run(job: Job, control: WorkControl): Promise<void>;
  /** Runs once the job has ended for good, however it ended. */
  cleanUp?(job: Job): Promise<void>;
}

export const UNFINISHED = { status: { in: ['queued', 'running'] } } satisfies Prisma.JobWhereInput;

/** Only workers supervise, so the web app's connection to the queue runs no timers. */
export async function connectQueue(options: { supervise: boolean }): Promise<PgBoss> {
  const boss = new PgBoss({
    db: { executeSql: (text, values) => poolFor('app').query(text, values) },
    schedule: false,
    ...options,
  });
  boss.on('error', (error) => logFailure('The job queue failed', error));
  await boss.start();
  // `short` holds one waiting message for each job, however often the job is announced.
  for (const name of JOB_KINDS) await boss.createQueue(name, { name, policy: 'short' });
  return boss;
}

/** Tells the workers that a job is waiting. Whether it still is, they read from its row. */
export async function announce(boss: PgBoss, job: Job): Promise<void> {
  await boss.send(
    job.kind,
    { jobId: job.id },
    { singletonKey: job.id, retryLimit: 0, expireInHours: 23 },
  );
}

let sender: PgBoss | undefined;

export async function enqueue(request: {
  kind: JobKind;
  input: object;
  userId: string;
  studyId?: string;
}): Promise<Job> {
  sender ??= await connectQueue({ supervise: false });
  const job = await db.job.create({ data: { ...request, input: toJson(request.input) } });
  await announce(sender, job);
  return job;
}

/** A running job stops at its worker's next heartbeat. */
export async function cancelJobs(which: Prisma.JobWhereInput): Promise<void> {
  await db.job.updateMany({
    where: { ...which, ...UNFINISHED },
    data: { status: 'cancelled', message: 'Cancelled' },
  });
}
