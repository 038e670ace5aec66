// Fills a new store through the tools, and keeps a backup of it. scripts/keep-store.mjs runs it.
import path from 'node:path';
import { investigationHandler } from '../../audits/investigation';
import { harmoniseHandler } from '../../datasets/harmonise-job';
import { db } from '../../db/client';
import { Prisma } from '../../db/generated/client';
import { openBothStores } from '../../db/migrate';
import { startWorker } from '../../jobs/worker';
import { startPubMedServer } from '../../literature/testing/pubmed-server';
import { startModelServer } from '../../models/testing/model-server';
import { analysisHandler } from '../../studies/runs';
import { call } from '../../testing/clinic';
import { backUp } from '../back-up';
import { addAudit, addLibrary, addPausedDraft } from './fill-audit';
import { addDatasets, addModelAndTemplate, addPeople } from './fill-hospital';
import { addFinishedStudy } from './fill-study';
import { keepBackup, KEPT_SECRET_KEY } from './kept-stores';
import { phrases } from './scribe';

/** Their rows last only while an import or a single sign-on is under way. */
const PASSING = ['PendingImport', 'Verification'];

async function refuseEmptyTables() {
  const empty = [];
  for (const model of Object.values(Prisma.ModelName).filter((name) => !PASSING.includes(name))) {
    if ((await db.$queryRawUnsafe(`SELECT 1 FROM "${model}"`)).length === 0) empty.push(model);
  }
  if (empty.length > 0) throw new Error(`Nothing fills ${empty.join(', ')}. Add a step that does.`);
}

export async function keepStore(name) {
  const [model, pubmed] = [await startModelServer(() => ''), await startPubMedServer()];
  process.env.WARDLAB_PUBMED_URL = pubmed.url;
  process.env.WARDLAB_SECRET_KEY = KEPT_SECRET_KEY;
  await openBothStores();
  await startWorker({
    analysis: analysisHandler,
    harmonise: harmoniseHandler,
    investigation: investigationHandler,
  });

  const people = await addPeople();
  const { ward, stays } = await addDatasets(people);
  await addModelAndTemplate(people, model);
  await addLibrary(people);
  const studies = {
    finished: await addFinishedStudy(people, ward, model),
    audit: await addAudit(people, stays, model),
  };
  await addPausedDraft(people, stays);
  await refuseEmptyTables();

  const auditLog = await call(people.admin, 'verifyAuditLog');
  const backup = path.join(process.env.WARDLAB_HOME, 'backup');
  await backUp(backup);
  keepBackup(backup, name, { people, studies, auditLog, phrases });
}
