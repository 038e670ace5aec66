import { availableParallelism } from 'node:os';
import { MessageChannel } from 'node:worker_threads';
import { Piscina } from 'piscina';
import type { Progress, WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { logFailure } from '../log';
import { bundlePath } from '../paths';
import type { Task, TaskCall, TaskReply } from './task';

export const THREAD_COUNT = availableParallelism();

export type InputOf<T> = T extends (call: TaskCall<infer Input>) => unknown ? Input : never;
export type OutputOf<T> = T extends Task<never, infer Output> ? Output : never;

let pool: Piscina | undefined;
let tasksUnderWay = 0;

/**
 * A thread that answers just as it is cancelled makes its pool raise an error that quotes the answer.
 * With nobody listening, that would end the process.
 */
export function newPool(options: ConstructorParameters<typeof Piscina>[0]): Piscina {
  const threads = new Piscina(options);
  threads.on('error', (error) => logFailure('A thread answered late, or failed while idle', error));
  return threads;
}

function threadPool(): Piscina {
  pool ??= newPool({
    minThreads: 0,
    maxThreads: THREAD_COUNT,
    idleTimeout: 5 * 60_000,
    // A thread parked in Atomics.wait could not notice that its database connection has closed.
    atomics: 'disabled',
  });
  return pool;
}

/** Runs the `NAME.thread.ts` entry point in a pooled thread. Aborting the signal ends the thread. */
export async function runTask<T extends Task<never, unknown>>(
  name: string,
  input: InputOf<T>,
  control: WorkControl = {},
): Promise<OutputOf<T>> {
  tasksUnderWay++;
  try {
    return await runInPool<T>(threadPool(), name, input, control);
  } finally {
    tasksUnderWay--;
  }
}

export function hasIdleThread(): boolean {
  return tasksUnderWay < THREAD_COUNT;
}

export async function runInPool<T extends Task<never, unknown>>(
  threads: Piscina,
  name: string,
  input: InputOf<T>,
  { signal, onProgress }: WorkControl = {},
): Promise<OutputOf<T>> {
  signal?.throwIfAborted();
  const channel = onProgress ? new MessageChannel() : undefined;
  channel?.port1.on('message', (progress: Progress) => onProgress?.(progress));
  try {
    const reply: TaskReply<OutputOf<T>> = await threads.run(
      { input, progressPort: channel?.port2 },
      {
        filename: bundlePath(`threads/${name}`),
        transferList: channel ? [channel.port2] : [],
        signal,
      },
    );
    if ('refusal' in reply) throw new Refusal(reply.refusal.message, reply.refusal.kind);
    return reply.output;
  } finally {
    channel?.port1.close();
  }
}
