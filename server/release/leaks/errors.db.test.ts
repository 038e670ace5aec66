// An error can quote a row, and whether there is one can depend on a patient's value.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { attachSchema } from '../../datasets/attach';
import { db } from '../../db/client';
import { poolFor } from '../../db/pool';
import { startWorker } from '../../jobs/worker';
import { publicFailure } from '../../log';
import { analysisHandler } from '../../studies/runs';
import { addStudy, addUser, call, jobEnds } from '../../testing/clinic';
import { everythingStored, recordLog } from '../../testing/traces';
import { createWarehouse } from '../../vault/attach/testing/warehouse';
import { newPool } from '../../vault/threads';
import { reviewSource } from '../import-questions';
import { importRows, plantedWard, ROWS, study } from '../testing/planted-ward';

const { explore } = plantedWard();
const serverUrl = process.env.WARDLAB_TEST_SERVER;
const failuresEntered = () => db.release.count({ where: { kind: 'failure' } });

it.each([
  ['too many fields', ['id,age', 'ZQ-7731,54', 'ZQ-7733,47,CANARY-2'], /line 3.*too many fields/],
  ['a word for a number', ['id,age', 'ZQ-1,54', 'ZQ-2,CANARY-1', 'ZQ-1,61', 'ZQ-3,47'], /"age"/],
  ['no headings', ['ZQ-7731,54', 'ZQ-7732,CANARY-1', 'ZQ-7731,61'], /looks like data/],
])('says what is wrong with a file that has %s, and quotes no value', async (_, lines, words) => {
  const log = recordLog();
  onTestFinished(log.stop);
  const file = path.join(process.env.WARDLAB_HOME, 'faulty.csv');
  writeFileSync(file, lines.join('\n'));
  const importer = { userId: 'admin', name: 'faulty', openReason: null };
  const told = await reviewSource({ path: file }, importer, {}).catch((error) =>
    publicFailure('Checking', error),
  );
  expect(JSON.stringify(told)).toMatch(words);
  expect([JSON.stringify(told), log.text(), await everythingStored()].join()).not.toMatch(
    /ZQ-|CANARY/,
  );
});

it('keeps a database’s error, which quotes a row, from the caller, the job and the log', async () => {
  const { id, datasetId, schema } = await importRows('broken', ROWS);
  const vault = poolFor('vault');
  const { rows } = await vault.query('SELECT tablename FROM pg_tables WHERE schemaname = $1', [
    schema,
  ]);
  const table = `"${schema}"."${rows[0].tablename}"`;
  await vault.query(`ALTER TABLE ${table} RENAME TO stored`);
  await vault.query(
    `CREATE VIEW ${table} AS SELECT * FROM "${schema}".stored t WHERE t::text::int > 0`,
  );
  await expect(vault.query(`TABLE ${table}`)).rejects.toThrow('Leprosy');
  const log = recordLog();
  onTestFinished(log.stop);

  const spec = study([], { describe: ['sbp'] });
  const error = await explore(spec, { datasetVersionId: id }).catch((error) => error);
  const told = publicFailure('Counting', error);
  expect(await failuresEntered()).toBe(1);

  const clinician = await addUser('Clinician', ['clinician'], datasetId);
  const studyId = await addStudy(clinician, datasetId, { ...spec, dataset: 'broken' });
  await db.dataset.update({ where: { id: datasetId }, data: { openReason: 'Invented' } });
  onTestFinished(await startWorker({ analysis: analysisHandler }));
  const job = await jobEnds((await call(clinician, 'startRun', { studyId })).id);
  expect([told.kind, job.status]).toEqual(['fault', 'failed']);
  expect(log.text()).toContain(`Job ${job.id} failed`);
  expect([told.message, log.text(), await everythingStored()].join()).not.toMatch(/Leprosy|ZQ-/);
});

it('logs a thread’s late answer without its contents, and carries on', () => {
  const log = recordLog();
  onTestFinished(log.stop);
  newPool({ minThreads: 0 }).emit('error', new Error('Unexpected message from Worker: CANARY'));
  expect(log.text()).toContain('A thread answered late');
  expect(log.text()).not.toContain('CANARY');
});

describe.skipIf(!serverUrl)('a query that times out', () => {
  it('is refused in fixed words, and entered in the ledger', async () => {
    const { owner, login, drop } = await createWarehouse(serverUrl);
    onTestFinished(drop);
    const viewOf = (score) =>
      owner.query(`CREATE OR REPLACE VIEW slow.t AS SELECT patient_id, ${score} AS score FROM t`);
    await owner.query(`CREATE SCHEMA slow;
      CREATE TABLE t AS SELECT n AS patient_id, n % 7 AS score FROM generate_series(1, 40) n`);
    await viewOf('score');
    const { id } = await attachSchema({
      ...{ name: 'slow', schema: 'slow', timeZone: 'UTC', login, personColumn: 'patient_id' },
      ...{ openReason: null, admin: null },
    });
    // What the server raises at a statement's time limit, with no wait for it.
    await owner.query(`CREATE FUNCTION stalled(value int) RETURNS int LANGUAGE plpgsql AS
      $$ BEGIN RAISE query_canceled USING MESSAGE = 'CANARY ' || value; END $$`);
    await viewOf('stalled(score)');

    const error = await explore(study('score > 3'), { datasetVersionId: id }).catch(
      (error) => error,
    );
    expect(error.message).toMatch(/^The attached database took too long[^\d]*$/);
    expect(error.stack).not.toContain('CANARY');
    expect(await failuresEntered()).toBe(1);
  });
});
