import type PgBoss from 'pg-boss';
import type { Progress } from '@/lib/progress';
import { db } from '../db/client';
import type { Job } from '../db/generated/client';
import { logFailure, publicFailure } from '../log';
import { isDatabaseOutage } from '../outage';
import { settings } from '../settings';
import { announce, connectQueue, DONE, JOB_KINDS, UNFINISHED, updateOwned } from './queue';
import type { JobHandler, JobKind } from './queue';

const HEARTBEAT_MS = 500;
const MAX_ATTEMPTS = 3;
/** Lets a short job pass a long one. They share the threads, so more would gain nothing. */
const JOBS_AT_ONCE = 2;

const REQUEUED = { status: 'queued', fraction: 0, message: 'Interrupted; starting again' } as const;

/** A worker takes only the kinds of job that it has a handler for. */
type Handlers = Partial<Record<JobKind, JobHandler>>;

async function attempt(job: Job, handler: JobHandler, stopping: AbortSignal): Promise<void> {
  const disowned = new AbortController();
  const signal = AbortSignal.any([disowned.signal, stopping]);
  let progress: Progress = { fraction: 0, message: job.message };

  const heartbeat = setInterval(() => {
    const { fraction, message, leaderboard } = progress;
    updateOwned(job, { fraction, message, result: leaderboard && { leaderboard } }).then(
      (owned) => owned || disowned.abort(),
      (error) => logFailure(`Job ${job.id} missed a heartbeat`, error),
    );
  }, HEARTBEAT_MS);

  try {
    await handler.run(job, { signal, onProgress: (latest) => (progress = latest) });
    await updateOwned(job, DONE);
  } catch (error) {
    if (signal.aborted) {
      await updateOwned(job, REQUEUED);
    } else if (isDatabaseOutage(error)) {
      // Its heartbeat stops here, so it is started again like a dead worker's job.
      logFailure(`Job ${job.id} lost the database`, error);
    } else {
      const { message } = publicFailure(`Job ${job.id}`, error);
      await updateOwned(job, { status: 'failed', message });
    }
  } finally {
    clearInterval(heartbeat);
  }
}

async function cleanUpIfEnded(jobId: string, handler: JobHandler): Promise<void> {
  const ended = await db.job.findFirst({ where: { id: jobId, NOT: UNFINISHED } });
  if (ended) await handler.cleanUp?.(ended);
}

async function takeJob(jobId: string, handler: JobHandler, stopping: AbortSignal): Promise<void> {
  const [job] = await db.job.updateManyAndReturn({
    where: { id: jobId, status: 'queued' },
    data: { status: 'running', message: 'Starting', attempts: { increment: 1 } },
  });
  if (job) await attempt(job, handler, stopping);
  await cleanUpIfEnded(jobId, handler);
}

/** Puts back the jobs whose worker has gone silent, and announces every job that is waiting. */
async function recoverJobs(boss: PgBoss, handlers: Handlers): Promise<void> {
  const silent = {
    status: 'running',
    updatedAt: { lt: new Date(Date.now() - settings().takeoverMs) },
  } as const;
  const givenUp = await db.job.updateManyAndReturn({
    where: { ...silent, attempts: { gte: MAX_ATTEMPTS } },
    data: {
      status: 'failed',
      message: `Its worker or the database stopped ${MAX_ATTEMPTS} times. Ask an admin to check the server’s memory.`,
    },
  });
  for (const job of givenUp) await handlers[job.kind as JobKind]?.cleanUp?.(job);
  await db.job.updateMany({ where: silent, data: REQUEUED });
  for (const job of await db.job.findMany({ where: { status: 'queued' } })) {
    await announce(boss, job);
  }
}

/** A worker that died cleaned nothing up, so each ended job is looked at once more, a while later. */
function lateCleaner(handlers: Handlers): () => Promise<void> {
  const kinds = JOB_KINDS.filter((kind) => handlers[kind]?.cleanUp);
  let cleanedUpTo = new Date(0);
  return async () => {
    const upTo = new Date(Date.now() - settings().takeoverMs);
    const ended = await db.job.findMany({
      where: { kind: { in: kinds }, NOT: UNFINISHED, updatedAt: { gt: cleanedUpTo, lte: upTo } },
    });
    for (const job of ended) await handlers[job.kind as JobKind]?.cleanUp?.(job);
    cleanedUpTo = upTo;
  };
}

/** Runs jobs until the returned function is called, which hands back any that are unfinished. */
export async function startWorker(handlers: Handlers): Promise<() => Promise<void>> {
  const boss = await connectQueue({ supervise: true });
  const stopping = new AbortController();

  for (const kind of JOB_KINDS) {
    const handler = handlers[kind];
    if (!handler) continue;
    for (let slot = 0; slot < JOBS_AT_ONCE; slot++) {
      await boss.work<{ jobId: string }>(kind, { pollingIntervalSeconds: 1 }, async (messages) => {
        for (const { data } of messages) {
          // Caught here, or pg-boss would store the error's text.
          await takeJob(data.jobId, handler, stopping.signal).catch((error) =>
            logFailure(`Job ${data.jobId} could not be run`, error),
          );
        }
      });
    }
  }

  const cleanUpLate = lateCleaner(handlers);
  const sweep = () =>
    recoverJobs(boss, handlers)
      .then(cleanUpLate)
      .catch((error) => logFailure('Recovering jobs failed', error));
  await sweep();
  const sweeper = setInterval(sweep, settings().takeoverMs / 3);

  return async () => {
    clearInterval(sweeper);
    stopping.abort();
    await boss.stop({ graceful: true, wait: true, timeout: 5000 });
  };
}
