import { once } from 'node:events';
import { constants, getPriority, setPriority } from 'node:os';
import { draftHandler } from '../agents/draft/job';
import { watchDrafts } from '../agents/draft/wake';
import { latestHash } from '../audit/audit-log';
import { investigationHandler } from '../audits/investigation';
import { attachHandler } from '../datasets/attach-job';
import { harmoniseHandler } from '../datasets/harmonise-job';
import { importHandler } from '../datasets/import-job';
import { mappingHandler } from '../datasets/mappings-job';
import { discardDeadImports } from '../datasets/pending-imports';
import { migrate } from '../db/migrate';
import { synthesiseHandler } from '../demo/synthesise-job';
import { startWorker } from '../jobs/worker';
import { logFailure, logNotice } from '../log';
import { isDatabaseOutage } from '../outage';
import { discardAbandonedUploads } from '../release/intake';
import { helpOtherWorkers } from '../release/sharing';
import { analysisHandler } from '../studies/runs';
import { stopSignal } from './terminal';

const TIDY_MS = 60 * 60 * 1000;

/** The log is kept outside the database, so it shows if the audit log is later rewritten or cut. */
async function logAuditHash(): Promise<void> {
  const latest = await latestHash();
  if (latest) logNotice(`The audit log ends at event ${latest.id}, with the hash ${latest.hash}.`);
}

function tidy(): void {
  logAuditHash().catch((error) => logFailure('Reading the audit log failed', error));
  discardAbandonedUploads().catch((error) => logFailure('Removing old uploads failed', error));
  discardDeadImports().catch((error) => logFailure('Removing dead imports failed', error));
}

/** pg-boss does not await its marking of a message as done, which fails if the database has gone. */
function outliveOutage(error: unknown): void {
  if (!isDatabaseOutage(error)) throw error;
  logFailure('The job queue lost the database', error);
}

export async function workerCommand(): Promise<void> {
  process.on('unhandledRejection', outliveOutage);
  // A lost connection means that the `wardlab start` which began this worker has gone.
  if (process.connected === false) return;
  const told = Promise.race([once(stopSignal(), 'abort'), once(process, 'disconnect')]);
  await migrate();
  // Its threads inherit this, so pages and the database come first when every core is busy.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const stop = await startWorker({
    import: importHandler,
    analysis: analysisHandler,
    harmonise: harmoniseHandler,
    synthesise: synthesiseHandler,
    attach: attachHandler,
    mapping: mappingHandler,
    draft: draftHandler,
    investigation: investigationHandler,
  });
  const stopHelping = new AbortController();
  void helpOtherWorkers(stopHelping.signal);
  const stopWatching = watchDrafts();
  tidy();
  setInterval(tidy, TIDY_MS);
  await told;
  stopHelping.abort();
  stopWatching();
  await stop();
}
