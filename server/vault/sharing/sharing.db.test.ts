// Real `wardlab worker` processes on one server. A lock on a table holds a run still, so nothing is timed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Piscina } from 'piscina';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { analysisOf, drawRows, fitFrame, frameOf } from '@/lib/ml/testing/frames';
import { BATCH_SIZE } from '@/lib/study/cohort/run';
import { importDataset } from '../../datasets/import-dataset';
import { db } from '../../db/client';
import { bundlePath } from '../../paths';
import { purgeRows } from '../../release/purge';
import { addStudy, addUser, call, eventually, jobEnds } from '../../testing/clinic';
import { queryVault, vaultPool } from '../connection';
import { fitPrediction } from '../prediction/fit';
import { THREAD_COUNT } from '../threads';
import { inParts } from './in-parts';

/** More batches than one worker has threads. */
const IDS = Array.from({ length: BATCH_SIZE.people * (THREAD_COUNT + 2) }, (_, place) => place + 1);
const TABLES = {
  patients: [
    'subject_id,gender,anchor_age,anchor_year',
    ...IDS.map((id) => `${id},${id % 3 ? 'F' : 'M'},${20 + ((id * 37) % 70)},2150`),
  ],
  admissions: [
    'subject_id,hadm_id,admittime,dischtime,hospital_expire_flag',
    ...IDS.map((id) => `${id},${id},2150-03-01 08:00:00,2150-03-05 08:00:00,${+(id % 7 === 0)}`),
  ],
};
const STUDY = {
  dataset: 'large',
  cohort: { entry: 'admissions', criteria: [{ include: 'age >= 30' }] },
  outcomes: { died: 'hospital_expire_flag == 1' },
  analyses: {
    table1: { kind: 'describe', variables: ['age', 'sex'], by: 'died' },
    odds: { kind: 'association', model: 'logistic', outcome: 'died', terms: ['age', 'sex'] },
  },
};

const countOf = async (from) =>
  (await queryVault(`SELECT count(*)::int FROM shared_work.${from}`))[0][0];
const onBoard = async () => Promise.all(['runs', 'parts', 'buffers'].map(countOf));
const partIsClaimed = () =>
  eventually(async () => expect(await countOf('parts WHERE seen_at IS NOT NULL')).not.toBe(0));

describe.skipIf(!process.env.WARDLAB_TEST_SERVER)('workers on one PostgreSQL server', () => {
  const workers = [];
  let version, clinician, studyId, alone, lock, owner;

  function addWorker() {
    const child = spawn(process.execPath, [bundlePath('cli'), 'worker']);
    const worker = { child, log: '', ended: once(child, 'exit') };
    child.stderr.on('data', (text) => (worker.log += text));
    workers.push(worker);
    return worker;
  }

  function kill({ child, ended }) {
    child.kill('SIGKILL');
    return ended;
  }

  async function resultsOf(job) {
    expect(await jobEnds(job.id)).toMatchObject({ status: 'done' });
    const { resultsId } = await db.study.findUniqueOrThrow({ where: { id: studyId } });
    // Or the ledger would answer the next run.
    return (await db.release.delete({ where: { id: resultsId } })).result;
  }

  /** The list of people can be read, and no batch can be finished. */
  async function startHeldRun() {
    await lock.query(`BEGIN; LOCK TABLE ${version.schema}.patients`);
    const job = await call(clinician, 'startRun', { studyId });
    await eventually(async () => expect(await countOf('runs')).toBe(1));
    return job;
  }

  beforeAll(async () => {
    owner = addWorker();
    const folder = path.join(process.env.WARDLAB_HOME, 'large');
    mkdirSync(folder);
    for (const [name, lines] of Object.entries(TABLES)) {
      writeFileSync(path.join(folder, `${name}.csv`), lines.join('\n'));
    }
    version = await importDataset({ path: folder, name: 'large', openReason: 'Made', admin: null });
    clinician = await addUser('Clinician', ['clinician'], version.datasetId);
    studyId = await addStudy(clinician, version.datasetId, STUDY);
    lock = await vaultPool().connect();
    alone = await resultsOf(await call(clinician, 'startRun', { studyId }));
    expect(alone.analyses.odds.terms.age.estimate).toBeCloseTo(1, 1);
  });

  afterEach(() => lock.query('ROLLBACK'));

  afterAll(async () => {
    lock?.release();
    await Promise.all(workers.map(kill));
  });

  it('does the parts of a helper that is killed', async () => {
    const job = await startHeldRun();
    expect(await onBoard(), 'no value is written until a worker volunteers').toEqual([1, 0, 0]);
    const helper = addWorker();
    await partIsClaimed();
    await kill(helper);
    await lock.query('ROLLBACK');

    expect(await resultsOf(job)).toEqual(alone);
    expect(await jobEnds(job.id)).toMatchObject({ attempts: 1 });
    expect(await onBoard()).toEqual([0, 0, 0]);
  });

  it('takes over from an owner that is killed, and removes what it left', async () => {
    const job = await startHeldRun();
    await kill(owner);
    await lock.query('ROLLBACK');
    const aMinuteAgo = new Date(Date.now() - 60_000);
    await db.job.update({ where: { id: job.id }, data: { updatedAt: aMinuteAgo } });
    await queryVault('UPDATE shared_work.runs SET seen_at = $1', [aMinuteAgo]);
    owner = addWorker();

    expect(await resultsOf(job)).toEqual(alone);
    expect(await jobEnds(job.id)).toMatchObject({ attempts: 2 });
    expect(await onBoard()).toEqual([0, 0, 0]);
  });

  it('shares a cohort between two, with the results of one', async () => {
    const job = await startHeldRun();
    addWorker();
    await partIsClaimed();
    await lock.query('ROLLBACK');

    expect(await resultsOf(job)).toEqual(alone);
    expect(owner.log).toMatch(/Other workers did [1-9]\d?% of selecting a cohort/);
    expect(await onBoard()).toEqual([0, 0, 0]);
  });

  it('shares a model search, with the numbers of one thread', async () => {
    const rows = drawRows(1500, (draw) => {
      const [a, b] = [draw.normal(), draw.normal()];
      return { event: draw.event(a * b + a - 1), a, b, ward: `ward ${draw.below(6)}` };
    });
    const frame = frameOf(rows);
    const log = vi.spyOn(console, 'error').mockImplementation(() => {});
    // This process's one thread is held at its first fit until the workers have claimed another.
    const { run } = Piscina.prototype;
    let claimed;
    vi.spyOn(Piscina.prototype, 'run').mockImplementation(async function (task, options) {
      if (task.input.kind === 'path') await (claimed ??= partIsClaimed());
      return run.call(this, task, options);
    });
    onTestFinished(() => vi.restoreAllMocks());

    const options = { sources: [{ schema: version.schema }], threads: 1 };
    const fit = await fitPrediction(frame, analysisOf(frame), 1, options);
    expect(fit).toEqual(await fitFrame(frame));
    expect(log.mock.calls.join()).toMatch(/Other workers did [1-9]\d?% of a model search/);
    expect(await onBoard()).toEqual([0, 0, 0]);
  });

  it('keeps nothing of a run that is cancelled', async () => {
    await startHeldRun();
    await partIsClaimed();
    await call(clinician, 'cancelRun', { studyId });
    await eventually(async () => expect(await onBoard()).toEqual([0, 0, 0]));
  });

  it('keeps nothing of a version that is purged, though no worker is left to tidy', async () => {
    await startHeldRun();
    await partIsClaimed();
    await Promise.all(workers.map(kill));
    await lock.query('ROLLBACK');
    expect(await countOf('parts')).not.toBe(0);
    await purgeRows(version.id);
    expect(await onBoard()).toEqual([0, 0, 0]);
  });

  it('lists no run that reads an attached database', async () => {
    const stop = new AbortController();
    const stored = { schema: 'public' };
    const waiting = [[stored, { ...stored, attachment: {} }], [stored]].map((sources) =>
      inParts('cohort', { sources, threads: 0, signal: stop.signal }, (run) => run({})),
    );
    const listed = () => queryVault('SELECT sources FROM shared_work.runs');
    await eventually(async () => expect(await listed()).toEqual([[['public']]]));
    await sleep(200);
    expect(await listed()).toHaveLength(1);
    stop.abort();
    await Promise.allSettled(waiting);
  });
});
