import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { bundlePath } from '../../paths';

/** The threads whose input alone decides their output, with what the log calls their work. */
export const SHARED_TASKS = { cohort: 'selecting a cohort', 'fit-model': 'a model search' };
export type SharedTask = keyof typeof SHARED_TASKS;

const builds = new Map<SharedTask, string>();

/**
 * Equal builds give equal numbers. A thread's file names its chunks by their hashes, and the last
 * bit of a logarithm can differ between processors or versions of Node.
 */
export function buildOf(task: SharedTask): string {
  if (!builds.has(task)) {
    const code = readFileSync(/* turbopackIgnore: true */ bundlePath(`threads/${task}`));
    const hash = createHash('sha256').update(code).digest('hex');
    builds.set(task, [hash, process.arch, process.versions.v8].join(' '));
  }
  return builds.get(task)!;
}
