import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, statSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { db } from '../db/client';
import { startWorker } from '../jobs/worker';
import { analysisHandler } from '../studies/runs';
import { addUser, call, eventually, jobEnds, outcomeOf } from '../testing/clinic';
import { wardCsv } from '../testing/ward';
import { vaultPool } from '../vault/connection';
import { findSource } from '../vault/import/find-layout';
import { discardAbandonedUploads, receiveFile, uploadFolder } from '../vault/uploads';
import { importDataset, schemaNamed } from './import-dataset';
import { importHandler } from './import-job';
import { discardDeadImports, keepSchema, withPendingSchema } from './pending-imports';

let admin;

const newUploadId = () => randomBytes(16).toString('hex');

async function upload(name, text, uploadId = newUploadId()) {
  await receiveFile(uploadId, name, [Buffer.from(text)]);
  return uploadId;
}

function startImport(uploadId, name, answers = {}) {
  const request = { uploadId, name, answers: { person: 'id', ...answers }, openReason: null };
  return call(admin, 'startImport', request);
}

async function listed(uploadId) {
  return (await call(admin, 'listUploads')).find((one) => one.uploadId === uploadId);
}

/** The upload is gone, and every schema in the vault is that of a listed dataset. */
function expectTidy(uploadId) {
  return eventually(async () => {
    const { rows } = await vaultPool().query(
      `SELECT nspname FROM pg_namespace WHERE nspname LIKE 'dataset%'`,
    );
    const listed = (await db.datasetVersion.findMany()).map(({ schema }) => schema);
    expect(rows.map(({ nspname }) => nspname).sort()).toEqual(listed.sort());
    expect(existsSync(uploadFolder(uploadId))).toBe(false);
  });
}

beforeAll(async () => {
  admin = await addUser('Admin', ['admin', 'clinician']);
});

describe('an upload', () => {
  it.each([
    'Chart review (2).csv',
    'Médecine 病棟 🫀.CSV',
    `-a 'b' "c" %2e $d;.csv`,
    'mimic/2.2/hosp/patients.csv.gz',
    'mimic/.DS_Store',
  ])('keeps %s, closed to other users', async (name) => {
    const folder = uploadFolder(await upload(name, 'id\n'));
    expect(statSync(path.join(folder, name))).toMatchObject({ size: 3, mode: 0o100600 });
  });

  it.each([
    ...['', '..', '../a.csv', 'a/../../b.csv', '/a.csv', 'a//b.csv', 'a/', './a.csv'],
    ...['..\\a.csv', 'a\0.csv', 'a\n.csv', 'a/b/c/d/e.csv', `${'é'.repeat(100)}.csv`],
  ])('refuses the name %j, and writes nothing', async (name) => {
    const uploadId = newUploadId();
    await expect(upload(name, 'id\n', uploadId)).rejects.toThrow('needs a plain name');
    expect(existsSync(uploadFolder(uploadId))).toBe(false);
  });

  it('refuses an id that is not one, and a file and folder of one name', async () => {
    await expect(upload('a.csv', 'id\n', '../app')).rejects.toThrow('not an upload’s id');
    await expect(upload('a/b', '', await upload('a', ''))).rejects.toThrow('same name');
    await expect(upload('a', '', await upload('a/b', ''))).rejects.toThrow('same name');
  });

  it('shows the importer nothing of a file that is unfinished or cut off', async () => {
    const uploadId = newUploadId();
    const folder = uploadFolder(uploadId);
    let meanwhile;
    async function* cutOff() {
      yield Buffer.from(wardCsv());
      await eventually(() => expect(readdirSync(folder)).toHaveLength(1));
      meanwhile = await outcomeOf(findSource(folder));
      throw new Error('The connection closed');
    }
    await expect(receiveFile(uploadId, 'ward.csv', cutOff())).rejects.toThrow('closed');
    expect(meanwhile).toBe('invalid');
    expect(readdirSync(folder)).toEqual([]);
  });

  it('is removed after a day if nobody imports it', async () => {
    const [old, fresh] = [await upload('a.csv', 'id\n'), await upload('a.csv', 'id\n')];
    const yesterday = new Date(Date.now() - 25 * 3600_000);
    utimesSync(uploadFolder(old), yesterday, yesterday);
    await Promise.all([discardAbandonedUploads(), discardAbandonedUploads()]);
    expect(existsSync(uploadFolder(fresh))).toBe(true);
    await expect(startImport(old, 'old')).rejects.toThrow('Upload them again');
  });
});

describe('an import with no worker to notice', () => {
  async function claimedJob(name, changes = {}) {
    const uploadId = await upload('ward.csv', wardCsv());
    const { id } = await startImport(uploadId, name);
    const data = { status: 'running', attempts: 1, ...changes };
    return { uploadId, job: await db.job.update({ where: { id }, data }) };
  }

  it('keeps nothing if it was cancelled just before its end', async () => {
    const { job, uploadId } = await claimedJob('late');
    await call(admin, 'cancelImport', { jobId: job.id });
    await expect(importHandler.run(job, {})).rejects.toThrow('cancelled');
    await importHandler.cleanUp(job);
    expect(await db.dataset.count()).toBe(0);
    await call(admin, 'discardUpload', { uploadId });
    await expectTidy(uploadId);
  });

  it('removes what a dead worker had loaded', async () => {
    const { job, uploadId } = await claimedJob('second try', { attempts: 2 });
    await vaultPool().query(`CREATE SCHEMA ${schemaNamed(`${job.id}_1`)}`);
    await importHandler.run(job, {});
    await importHandler.cleanUp(job);
    expect(await db.dataset.count({ where: { name: 'second try' } })).toBe(1);
    await expectTidy(uploadId);
  });
});

describe('an import that is no job', () => {
  const schemaExists = async (name) =>
    (await vaultPool().query('SELECT 1 FROM pg_namespace WHERE nspname = $1', [name])).rowCount > 0;
  const fallSilent = () => db.pendingImport.updateMany({ data: { updatedAt: new Date(0) } });

  it('loses its rows to the next import once it has gone silent, and is never listed', async () => {
    const folder = uploadFolder(await upload('ward.csv', 'id,age\nZQ-1,50\n'));
    const stalled = withPendingSchema('dataset_stalled', async () => {
      await vaultPool().query('CREATE SCHEMA dataset_stalled');
      await discardDeadImports();
      expect(await schemaExists('dataset_stalled')).toBe(true);
      await fallSilent();
      await importDataset({ path: folder, name: 'next', openReason: null, admin: null });
      expect(await schemaExists('dataset_stalled')).toBe(false);
      await keepSchema(db, 'dataset_stalled');
    });
    await expect(stalled).rejects.toThrow('Import again');
    expect(await db.pendingImport.count()).toBe(0);
  });

  it('keeps its rows if it was listed but the reply was lost', async () => {
    const listed = withPendingSchema('listed', async () => {
      await vaultPool().query('CREATE SCHEMA listed');
      await keepSchema(db, 'listed');
      throw new Error('The connection closed');
    });
    await expect(listed).rejects.toThrow('closed');
    expect(await schemaExists('listed')).toBe(true);
  });
});

describe('an import by a worker', () => {
  let stopWorker;
  beforeAll(async () => {
    stopWorker = await startWorker({ import: importHandler, analysis: analysisHandler });
  });
  afterAll(() => stopWorker());

  it('lists a protected dataset, granted to whoever imported it', async () => {
    const uploadId = await upload('Ward list.csv', wardCsv());
    const { id } = await startImport(uploadId, 'ward');
    expect(await jobEnds(id)).toMatchObject({ status: 'done' });
    const ward = (await call(admin, 'listGrantedDatasets')).find(({ name }) => name === 'ward');
    expect(await call(admin, 'getDataset', { datasetId: ward.id })).toMatchObject({
      openReason: null,
      census: { patients: 600, tables: { ward_list: { rows: 600 } } },
    });
    await expectTidy(uploadId);
  });

  it('leaves nothing after a bad last line, and quotes none of it', async () => {
    const uploadId = await upload('ward.csv', `${wardCsv()}\n,50,CANARY,1`);
    await jobEnds((await startImport(uploadId, 'faulty')).id);
    const { imports, datasets } = await call(admin, 'listDatasets');
    expect(imports[0]).toMatchObject({ name: 'faulty', status: 'failed' });
    expect(imports[0].message).toContain('line 602');
    expect(JSON.stringify([imports, await listed(uploadId)])).not.toContain('CANARY');
    expect(datasets.map(({ name }) => name)).not.toContain('faulty');

    // The upload has been kept, since an answer mends it.
    await jobEnds((await startImport(uploadId, 'faulty', { blankIds: 'skip' })).id);
    expect(await listed(uploadId)).toMatchObject({ dataset: { mayStudy: true }, review: null });
    await expectTidy(uploadId);
  });

  it('shows spellings by the policy that the dataset will have, and enters them in the ledger', async () => {
    const uploadId = await upload('ward.csv', `${wardCsv()}\nZQ-600,50,CANARY,1`);
    async function spellingsShown(request) {
      const check = { uploadId, name: 'spelt', answers: { person: 'id' }, ...request };
      await jobEnds((await call(admin, 'checkUpload', check)).id);
      const { questions } = (await listed(uploadId)).review;
      return questions.flatMap(({ spellings }) => spellings?.shown.map(({ text }) => text) ?? []);
    }
    const ledger = async () =>
      JSON.stringify(await db.release.findMany({ where: { kind: 'import' } }));

    // A version of a protected dataset is protected, whatever the request says.
    const version = { name: 'ward', newVersion: true, openReason: 'Mine' };
    expect(await spellingsShown(version)).toEqual(['Ash', 'Birch', 'Cedar']);
    const ofWard = { where: { dataset: { name: 'ward' } } };
    const { mapping } = await db.datasetVersion.findFirstOrThrow(ofWard);
    mapping.tables[0].columns.find(({ name }) => name === 'ward').closed = 'identifier';
    await db.datasetVersion.updateMany({ ...ofWard, data: { mapping } });
    expect(await spellingsShown(version)).toEqual([]);
    expect(await ledger()).not.toMatch(/ZQ-|CANARY/);
    expect(await spellingsShown({ openReason: 'Mine' })).toContain('CANARY');
    expect(await ledger()).toContain('CANARY');
    expect(await call(await addUser('Other', ['admin']), 'listUploads')).toEqual([]);

    await call(admin, 'discardUpload', { uploadId });
    expect(await listed(uploadId)).toBeUndefined();
    expect(JSON.stringify(await db.job.findMany())).not.toContain('CANARY');
    await expectTidy(uploadId);
  });

  it('keeps one of two that want the same name', async () => {
    const uploadIds = [await upload('a.csv', wardCsv()), await upload('b.csv', wardCsv())];
    const jobs = await Promise.all(uploadIds.map((uploadId) => startImport(uploadId, 'twin')));
    const ended = await Promise.all(jobs.map(({ id }) => jobEnds(id)));
    expect(ended.map(({ message }) => message).sort()).toEqual([
      'Done',
      'There is already a dataset called "twin". Choose another name.',
    ]);
    const refused = ended.findIndex(({ status }) => status === 'failed');
    await call(admin, 'discardUpload', { uploadId: uploadIds[refused] });
    for (const uploadId of uploadIds) await expectTidy(uploadId);
  });
});
