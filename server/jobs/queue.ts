import PgBoss from 'pg-boss';
import { COMMAND_LINE, type Actor, type PersonRole } from '@/lib/people/roles';
import type { WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { db } from '../db/client';
import type { Job, Prisma } from '../db/generated/client';
import { toJson } from '../db/json';
import { poolFor } from '../db/pool';
import { logFailure } from '../log';

export const JOB_KINDS = [
  'import',
  'analysis',
  'harmonise',
  'synthesise',
  'attach',
  'mapping',
  'draft',
  'investigation',
] as const;
export type JobKind = (typeof JOB_KINDS)[number];

export interface JobHandler {
  /** May be run again for the same job after a crash. */
  run(job: Job, control: WorkControl): Promise<void>;
  /** Runs once the job has ended for good, however it ended, and may be run again. */
  cleanUp?(job: Job): Promise<void>;
}

export const UNFINISHED = { status: { in: ['queued', 'running'] } } satisfies Prisma.JobWhereInput;

const DEADLOCK = '40P01';

/** pg-boss can deadlock when two processes create queues at once, and the loser must try again. */
async function createQueue(boss: PgBoss, name: JobKind, triesLeft = 5): Promise<void> {
  try {
    // `short` holds one waiting message for each job, however often the job is announced.
    await boss.createQueue(name, { name, policy: 'short' });
  } catch (error) {
    if (triesLeft === 0 || (error as { code?: string }).code !== DEADLOCK) throw error;
    await createQueue(boss, name, triesLeft - 1);
  }
}

/** Only workers supervise, so the web app's connection to the queue runs no timers. */
export async function connectQueue(options: { supervise: boolean }): Promise<PgBoss> {
  const boss = new PgBoss({
    db: { executeSql: (text, values) => poolFor('app').query(text, values) },
    schedule: false,
    ...options,
  });
  boss.on('error', (error) => logFailure('The job queue failed', error));
  await boss.start();
  for (const name of JOB_KINDS) await createQueue(boss, name);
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

/** `check` runs in the transaction that adds the job, and may refuse it. */
export async function enqueue(
  request: { kind: JobKind; input: object; userId: string; studyId?: string },
  check?: (transaction: Prisma.TransactionClient) => Promise<void>,
): Promise<Job> {
  sender ??= await connectQueue({ supervise: false });
  const job = await db.$transaction(async (transaction) => {
    await check?.(transaction);
    return transaction.job.create({ data: { ...request, input: toJson(request.input) } });
  });
  // The job is stored, and a worker's next sweep announces it if this does not.
  await announce(sender, job).catch((error) => logFailure('Announcing a job failed', error));
  return job;
}

/** The person who started a job, provided that they still hold the role that it needs. */
export async function jobOwner(job: Job, role: PersonRole): Promise<Actor> {
  if (job.userId === COMMAND_LINE.id && COMMAND_LINE.roles.includes(role)) return COMMAND_LINE;
  const owner = await db.user.findFirst({ where: { id: job.userId, roles: { has: role } } });
  if (!owner) {
    throw new Refusal(
      `Whoever started this no longer has the ${role} role. Start it again.`,
      'forbidden',
    );
  }
  return owner;
}

/** Writes to a job only while this attempt still owns it: not once it is cancelled or taken over. */
export async function updateOwned(
  job: Job,
  data: Prisma.JobUpdateManyMutationInput,
  store: Prisma.TransactionClient = db,
): Promise<boolean> {
  const { count } = await store.job.updateMany({
    where: { id: job.id, status: 'running', attempts: job.attempts },
    data: { ...data, updatedAt: new Date() },
  });
  return count === 1;
}

export const DONE = { status: 'done', fraction: 1, message: 'Done' } as const;

/** Call it in the transaction that keeps a job's outcome, so that a cancelled job keeps nothing. */
export async function finishJob(transaction: Prisma.TransactionClient, job: Job): Promise<void> {
  if (!(await updateOwned(job, DONE, transaction))) {
    throw new Refusal('The job was cancelled, or taken over by another worker.', 'conflict');
  }
}

/** A running job stops at its worker's next heartbeat. */
export async function cancelJobs(
  which: Prisma.JobWhereInput,
  store: Prisma.TransactionClient = db,
): Promise<void> {
  await store.job.updateMany({
    where: { ...which, ...UNFINISHED },
    data: { status: 'cancelled', message: 'Cancelled' },
  });
}
