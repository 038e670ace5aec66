// The tests run in order: out of this store, into a new one of the other kind, and out again.
import { cpSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { db } from '../db/client';
import { Prisma } from '../db/generated/client';
import { poolFor } from '../db/pool';
import { wardlabFails, wardlabSucceeds } from '../testing/command-line';
import { createScratchDatabase } from '../testing/scratch-database';
import { WARD_STUDY } from '../testing/ward';
import { vaultPool } from '../vault/connection';
import { backUp } from './back-up';
import { keptNames, linesOfBackup, openKeptStore } from './testing/kept-stores';

const place = (...parts) => path.join(process.env.WARDLAB_HOME, ...parts);
const server = process.env.WARDLAB_TEST_DATABASE_URL;
let elsewhere, scratch;

const there = (...args) => wardlabSucceeds(args, elsewhere);

/** Each table's definition and its rows, in no order. */
function contentsOf(folder) {
  const tables = {};
  let current;
  for (const store of ['app', 'vault']) {
    for (const { table, rows = [] } of linesOfBackup(place(folder), store)) {
      if (table) tables[`${table.schema}.${table.name}`] = current = { table, rows: [] };
      current.rows = [...current.rows, ...rows.map((row) => JSON.stringify(row))].sort();
    }
  }
  return tables;
}

beforeAll(async () => {
  if (server && !process.env.DATABASE_URL) scratch = await createScratchDatabase(server);
  const env = { WARDLAB_HOME: place('elsewhere'), DATABASE_URL: scratch?.url ?? '' };
  elsewhere = { env, program: 'dist/cli.mjs' };

  const { people, studies } = await openKeptStore(keptNames().at(-1));
  const whose = { userId: people.clinician.id, studyId: studies.finished };
  await db.job.create({ data: { kind: 'analysis', input: {}, ...whose } });
  await vaultPool().query(String.raw`
    CREATE SCHEMA dataset_unfinished; CREATE TABLE dataset_unfinished.rows AS SELECT 1 AS one;
    CREATE SCHEMA wardlab_awkward;
    CREATE TABLE wardlab_awkward."odd ""name""" (id serial PRIMARY KEY, x float8, at timestamp,
      words text COLLATE "C" DEFAULT 'none');
    INSERT INTO wardlab_awkward."odd ""name""" (x, at, words) VALUES
      (0.1::float8 + 0.2, '0001-02-03 04:05:06.789', E'a\\b "c"\n{d}\u2028'), (5e-324, NULL, ''), (NULL, NULL, 'NULL')`);
  await backUp(place('first'));
});

afterAll(() => scratch?.drop());

it('writes a closed folder, with no unfinished import, and never over another', async () => {
  expect(statSync(place('first')).mode & 0o077).toBe(0);
  expect(Object.keys(contentsOf('first')).join()).not.toContain('unfinished');
  await expect(backUp(place('first'))).rejects.toThrow('exists already');
  await expect(backUp(place('stopped'), AbortSignal.abort())).rejects.toThrow();
  expect(readdirSync(place()).join()).not.toContain('stopped');
});

it('holds every row of every table, wherever it is, but for those that are named here', async () => {
  const leftOut = /^(pg_|information_schema$|pgboss$|wardlab_migrations$|dataset_unfinished$)/;
  const everyTable = `SELECT relnamespace::regnamespace::text AS schema, relname, oid::regclass::text AS name
    FROM pg_class WHERE relkind IN ('r', 'p', 'm') AND relpersistence = 'p'`;
  const stored = {};
  for (const pool of [poolFor('app'), vaultPool()]) {
    for (const { schema, relname, name } of (await pool.query(everyTable)).rows) {
      if (leftOut.test(schema)) continue;
      stored[`${schema}.${relname}`] = (await pool.query(`SELECT FROM ${name}`)).rowCount;
    }
  }
  // The backup is an event itself.
  stored['public.AuditEvent']--;
  const held = Object.entries(contentsOf('first')).map(([name, { rows }]) => [name, rows.length]);
  expect(Object.fromEntries(held)).toEqual(stored);
  const models = Object.values(Prisma.ModelName).map((model) => `public.${model}`);
  expect(Object.keys(stored)).toEqual(expect.arrayContaining(models));
});

it('refuses a damaged backup, a newer one, and a database that is in use', async () => {
  const refused = (folder, cause, options = elsewhere) =>
    wardlabFails(['restore', place(folder)], { status: 2, cause }, options);
  cpSync(place('first'), place('cut'), { recursive: true });
  truncateSync(place('cut', 'vault.jsonl.gz'), 500);
  await refused('cut', 'missing or damaged');
  const manifest = JSON.parse(readFileSync(place('cut', 'backup.json')));
  writeFileSync(place('cut', 'backup.json'), JSON.stringify({ ...manifest, migrations: ['9999'] }));
  await refused('cut', 'newer Wardlab');
  await refused('first', 'writes over nothing', { program: 'dist/cli.mjs' });
});

it('restores every row, key and index, and fails the job that was under way', async () => {
  await there('restore', place('first'));
  await there('backup', place('second'));
  const [first, second] = [contentsOf('first'), contentsOf('second')];
  const changed = { 'public.Job': null, 'public.AuditEvent': null };
  expect({ ...second, ...changed }).toEqual({ ...first, ...changed });
  expect(first['wardlab_awkward.odd "name"'].rows[0]).toContain('0.30000000000000004');
  expect(second['public.Job'].rows.join()).toContain('Start it again');
  const [before, after] = [first, second].map((tables) => tables['public.AuditEvent'].rows);
  expect(after.filter((row) => !before.includes(row))).toEqual([
    expect.stringContaining('Restored'),
  ]);
  expect(after).toHaveLength(before.length + 1);
});

it('gives the same figures there, noise and all, and passes the doctor', async () => {
  writeFileSync(place('study.json'), JSON.stringify({ ...WARD_STUDY, seed: 77 }));
  const run = (out) => ['run', place('study.json'), '--only', 'results', '--out', place(out)];
  const [, , doctor] = await Promise.all([
    wardlabSucceeds(run('here'), { program: 'dist/cli.mjs' }),
    there(...run('there')),
    there('doctor', '--json'),
  ]);
  const resultsIn = (out) => readFileSync(place(out, 'results.json'), 'utf8');
  expect(resultsIn('there')).toBe(resultsIn('here'));
  const verdicts = Object.fromEntries(
    JSON.parse(doctor.stdout).map((each) => [each.subject, each.verdict]),
  );
  expect(verdicts).toMatchObject({ Tables: 'ok', 'Audit log': 'ok', Backups: 'ok' });
});
