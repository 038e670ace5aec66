import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import type { WorkControl } from '@/lib/progress';
import { logFailure } from '../log';
import { settings } from '../settings';
import { demoIsLoaded, loadDemo } from './load-demo';

const WAIT_MS = 500;

/** Null while another process has the lock. One that was killed loses it after ten seconds. */
async function tryLock() {
  const { home } = settings();
  await mkdir(home, { recursive: true, mode: 0o700 });
  try {
    return await lockfile.lock(home, {
      lockfilePath: path.join(home, 'demo.lock'),
      onCompromised: (error) => logFailure('The lock on loading the demo was lost', error),
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ELOCKED') return null;
    throw error;
  }
}

/** Two starts take turns, since each would take the other's example for an unfinished one. */
export async function loadDemoOnce(control: WorkControl): Promise<void> {
  let unlock;
  while (!(unlock = await tryLock())) await sleep(WAIT_MS, undefined, { signal: control.signal });
  try {
    if (!(await demoIsLoaded())) await loadDemo(control);
  } finally {
    // It fails only if the lock was lost, which is logged already.
    await unlock().catch(() => {});
  }
}
