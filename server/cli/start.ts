import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '@/lib/refusal';
import { installationMode, isExposed, trustedOrigins } from '../auth/installation';
import { openBothStores } from '../db/migrate';
import { demoIsLoaded } from '../demo/load-demo';
import { loadDemoOnce } from '../demo/load-once';
import { startWebServer, stopWebServer } from '../http/web-server';
import { logNotice } from '../log';
import { bundlePath } from '../paths';
import { stopSignal, withProgress } from './terminal';

const RESTART_DELAY_MS = 2000;

/** The worker has its own process, so that a heavy job cannot take the pages down with it. */
async function keepWorkerRunning(stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted) {
    const worker = fork(bundlePath('cli'), ['worker']);
    const letGo = () => worker.connected && worker.disconnect();
    stopping.addEventListener('abort', letGo);
    await once(worker, 'exit');
    stopping.removeEventListener('abort', letGo);
    if (stopping.aborted) return;
    logNotice('The worker stopped, and is being started again.');
    await sleep(RESTART_DELAY_MS);
  }
}

export async function startCommand(): Promise<void> {
  const stopping = stopSignal();
  await openBothStores();
  const mode = await installationMode();
  if (mode !== 'live' && isExposed()) {
    throw new Refusal(
      'Wardlab has no account yet, so the first visitor could make themselves its admin. ' +
        'Run "npx wardlab create-admin" before you open it to the network.',
    );
  }
  if (mode === 'demo' && !(await demoIsLoaded())) {
    console.log('Loading the synthetic hospital and running the example study…');
    await withProgress(stopping, loadDemoOnce);
  }

  const server = await startWebServer();
  console.log(`\nWardlab is ready at ${trustedOrigins()[0]}`);
  if (mode === 'demo') console.log('This is the demo: synthetic data, on this computer only.');
  const told = stopping.aborted ? Promise.resolve() : once(stopping, 'abort');
  await Promise.all([keepWorkerRunning(stopping), told.then(() => stopWebServer(server))]);
  logNotice('Wardlab has stopped.');
}
