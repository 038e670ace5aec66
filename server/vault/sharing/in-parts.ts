// Work in parts. This process's threads do them in turn, and other workers may take those that wait.
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { StoredDataset } from '@/lib/dataset/mapping';
import { logFailure, logNotice } from '../../log';
import { settings } from '../../settings';
import type { Task } from '../task';
import { runTask, THREAD_COUNT, type InputOf, type OutputOf } from '../threads';
import { addRun, removeRun, touchRun } from './board';
import { Offers, type Part } from './offers';
import { buildOf, SHARED_TASKS, type SharedTask } from './tasks';

/** Only a part that has waited this long is offered, so a small run never touches the board. */
const PATIENCE_MS = 1000;
const ROUND_MS = 100;

export interface PartsOptions {
  /** Every dataset that the parts' values come from. With none, no part leaves this process. */
  sources?: StoredDataset[];
  threads?: number;
  signal?: AbortSignal;
}

class Parts {
  count = 0;
  readonly offers = new Offers();
  private readonly waiting: Part[] = [];

  constructor(
    private readonly task: SharedTask,
    private freeThreads: number,
    private readonly signal: AbortSignal,
  ) {
    // Each running part listens to the signal, and past ten Node would warn of a leak.
    setMaxListeners(freeThreads + 2, signal);
    signal.addEventListener('abort', () => {
      const unfinished = [...this.waiting.splice(0), ...this.offers.withdrawAll()];
      for (const part of unfinished) part.reject(signal.reason);
    });
  }

  add(input: unknown, staysHere: boolean): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.signal.throwIfAborted();
      this.count++;
      const dueAt = staysHere ? Infinity : performance.now() + PATIENCE_MS;
      this.waiting.push({ input, dueAt, resolve, reject });
      this.startNext();
    });
  }

  /** The pool gets one part a thread, so that other people's work does not queue behind them all. */
  private startNext(): void {
    const part = this.freeThreads > 0 && (this.waiting.shift() ?? this.offers.withdrawUnclaimed());
    if (!part) return;
    this.freeThreads--;
    void runTask<Task<unknown, unknown>>(this.task, part.input, { signal: this.signal })
      .then(part.resolve, part.reject)
      .finally(() => {
        this.freeThreads++;
        this.startNext();
      });
  }

  /** It is not offered again, so whatever stopped its helper shows here, as the run's own failure. */
  private takeBack(part: Part): void {
    this.waiting.unshift({ ...part, dueAt: Infinity });
    this.startNext();
  }

  private nextDue(): number {
    return this.waiting.findIndex(({ dueAt }) => dueAt <= performance.now());
  }

  private nextRound(): Promise<boolean> {
    return sleep(ROUND_MS, true, { signal: this.signal }).catch(() => false);
  }

  /** Ends with the work, or sooner if the run is taken off the board. No part is lost either way. */
  async share(schemas: string[]): Promise<void> {
    while (this.nextDue() < 0) if (!(await this.nextRound())) return;
    const run = await addRun(buildOf(this.task), schemas);
    if (!run) return;
    try {
      while (await this.nextRound()) {
        const state = await touchRun(run);
        if (!state) return;
        if (!state.hasHelper) continue;
        await this.offers.collect(run, (part) => this.takeBack(part));
        for (let due = this.nextDue(); due >= 0 && this.offers.hasRoom; due = this.nextDue()) {
          await this.offers.add(run, this.waiting.splice(due, 1)[0]!);
        }
      }
    } finally {
      for (const part of this.offers.withdrawAll()) this.takeBack(part);
      await removeRun(run);
    }
  }
}

/** The embedded database serves one machine, and nothing of an attached database is ever copied. */
function mayShare(sources: StoredDataset[]): boolean {
  const areStored = sources.length > 0 && sources.every(({ attachment }) => !attachment);
  return areStored && settings().databaseUrl !== undefined;
}

/** Gives `work` a way to run parts. When it ends they are stopped, and nothing of them is kept. */
export async function inParts<T extends Task<never, unknown>, Result>(
  task: SharedTask,
  { sources = [], threads = THREAD_COUNT, signal }: PartsOptions,
  work: (run: (input: InputOf<T>, staysHere?: boolean) => Promise<OutputOf<T>>) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const ended = new AbortController();
  const end = () => ended.abort(signal?.reason);
  signal?.addEventListener('abort', end);
  const parts = new Parts(task, threads, ended.signal);
  const sharing =
    mayShare(sources) &&
    parts
      .share(sources.map(({ schema }) => schema))
      .catch((error) => logFailure('Sharing a run failed, so it goes on alone', error));
  try {
    return await work(
      (input, staysHere = false) => parts.add(input, staysHere) as Promise<OutputOf<T>>,
    );
  } finally {
    signal?.removeEventListener('abort', end);
    end();
    await sharing;
    const percent = Math.ceil((100 * parts.offers.doneElsewhere) / parts.count);
    if (percent > 0) logNotice(`Other workers did ${percent}% of ${SHARED_TASKS[task]}.`);
  }
}
