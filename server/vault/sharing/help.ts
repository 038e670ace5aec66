// The helper's side of the board: a worker lends its idle threads to other processes' runs.
import { setTimeout as sleep } from 'node:timers/promises';
import { isRefusal } from '@/lib/refusal';
import { logFailure } from '../../log';
import { settings } from '../../settings';
import type { Task } from '../task';
import { hasIdleThread, runTask, THREAD_COUNT } from '../threads';
import { claimPart, createBoard, finishPart, readBuffer, runsToHelp } from './board';
import { touchParts, volunteer, type ClaimedPart } from './board';
import { pack, unpack } from './packing';
import { buildOf, SHARED_TASKS, type SharedTask } from './tasks';

const ROUND_MS = 200;
const AFTER_FAILURE_MS = 5000;

type Buffers = Map<number, Promise<SharedArrayBuffer | undefined>>;

class Helper {
  readonly held = new Map<string, { stop: AbortController; ended: Promise<void> }>();
  /** For each run, the shared memory of its latest part, which the next is likely to need. */
  private readonly memory = new Map<string, Buffers>();
  private readonly tasks = new Map(
    (Object.keys(SHARED_TASKS) as SharedTask[]).map((task) => [buildOf(task), task]),
  );

  async round(): Promise<void> {
    if (this.held.size > 0) {
      const wanted = await touchParts([...this.held.keys()]);
      for (const [id, { stop }] of this.held) if (!wanted.includes(id)) stop.abort();
    }
    const runs = await runsToHelp([...this.tasks.keys()]);
    for (const run of this.memory.keys()) if (!runs.has(run)) this.memory.delete(run);
    for (const [run, { hasHelper }] of runs) if (!hasHelper && this.hasRoom()) await volunteer(run);

    while (runs.size > 0 && this.hasRoom()) {
      const part = await claimPart([...runs.keys()]);
      if (!part) return;
      const stop = new AbortController();
      // A part that fails is left to go silent, and its owner then does it.
      const ended = this.work(this.tasks.get(runs.get(part.run)!.build)!, part, stop.signal)
        .catch((error) => {
          if (stop.signal.aborted || isRefusal(error)) return;
          logFailure('A part of another worker’s run failed', error);
        })
        .finally(() => this.held.delete(part.id));
      this.held.set(part.id, { stop, ended });
    }
  }

  /** This worker's own jobs come first. */
  private hasRoom(): boolean {
    return this.held.size < THREAD_COUNT && hasIdleThread();
  }

  /** One after another, which leaves connections free for the heartbeat. */
  private buffersOf({ run, buffers }: ClaimedPart) {
    const needed: Buffers = new Map();
    let previous: Promise<unknown> = Promise.resolve();
    for (const id of buffers) {
      const buffer = this.memory.get(run)?.get(id) ?? previous.then(() => readBuffer(run, id));
      needed.set(id, buffer);
      previous = buffer;
    }
    this.memory.set(run, needed);
    return Promise.all(needed.values());
  }

  private async work(task: SharedTask, part: ClaimedPart, signal: AbortSignal): Promise<void> {
    const buffers = await this.buffersOf(part);
    if (!buffers.every((buffer) => buffer !== undefined)) return;

    const input = unpack({ bytes: part.input, buffers });
    const output = pack(await runTask<Task<unknown, unknown>>(task, input, { signal }));
    if (output.buffers.length > 0) throw new TypeError('Shared memory cannot be sent back');
    await finishPart(part.id, output.bytes);
  }
}

/** Helps until the signal is aborted. Nothing that it reads or works out comes back to the caller. */
export async function helpOtherWorkers(stopping: AbortSignal): Promise<void> {
  if (!settings().databaseUrl) return;
  const helper = new Helper();
  const pause = (ms: number) => sleep(ms, undefined, { signal: stopping }).catch(() => {});
  let hasBoard = false;
  let tick: Promise<void> | undefined;
  while (!stopping.aborted) {
    try {
      if (!hasBoard) await createBoard();
      hasBoard = true;
      await helper.round();
      tick ??= pause(ROUND_MS).then(() => (tick = undefined));
      await Promise.race([tick, ...[...helper.held.values()].map(({ ended }) => ended)]);
    } catch (error) {
      logFailure('Looking for other workers’ parts failed', error);
      hasBoard = false;
      await pause(AFTER_FAILURE_MS);
    }
  }
  for (const { stop } of helper.held.values()) stop.abort();
}
