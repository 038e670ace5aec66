// A large import against `psql \copy` of the same file into the same table, on the same server.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { importTypeScript } from '../setup/import-typescript.mjs';
import { SetUpError } from '../setup/run.mjs';
import { writeLaboratoryFolder } from './laboratory-file.mjs';
import { comparison, measure } from './measure.mjs';

const ROWS = Number(process.argv[3] ?? 10_000_000);

async function psql(...commands) {
  const options = ['-XAtq', '--set=ON_ERROR_STOP=1', `--dbname=${process.env.DATABASE_URL}`];
  const args = [...options, ...commands.map((command) => `--command=${command}`)];
  return (await promisify(execFile)('psql', args)).stdout.trim().split('\n');
}

/** No step should pay for writing out the one before it. */
async function dropAndSettle(schema) {
  await psql(`DROP SCHEMA ${schema} CASCADE`);
  await promisify(execFile)('sync');
}

/** Takes the columns and indexes from the table that Wardlab made, then times psql's load. */
async function copyWithPsql(file, schema) {
  const columns = await psql(
    `SELECT quote_ident(attname) FROM pg_attribute
      WHERE attrelid = '${schema}.labevents'::regclass AND attnum > 1 ORDER BY attnum`,
  );
  const indexes = await psql(
    `SELECT replace(indexdef, '${schema}.', 'copied.') FROM pg_indexes
      WHERE schemaname = '${schema}' AND tablename = 'labevents'`,
  );
  await psql(
    'CREATE SCHEMA copied',
    `CREATE TABLE copied.labevents (LIKE ${schema}.labevents)`,
    'ALTER TABLE copied.labevents ALTER _row ADD GENERATED ALWAYS AS IDENTITY (CACHE 100000)',
  );
  await dropAndSettle(schema);

  const start = performance.now();
  await psql(`\\copy copied.labevents (${columns}) FROM '${file}' CSV HEADER`, ...indexes);
  const seconds = (performance.now() - start) / 1000;
  await dropAndSettle('copied');
  return seconds;
}

async function measureSize(folder, rows) {
  const source = path.join(folder, `rows-${rows}`);
  const file = await writeLaboratoryFolder(source, rows);
  const sources = {
    'MIMIC-IV folder': [source, `folder-${rows}`],
    'Flat file': [file, `flat-${rows}`, 'subject_id'],
  };
  const measured = {};
  for (const [label, request] of Object.entries(sources)) {
    const load = await measure('load', ...request);
    measured[label] = { ...load, psql: await copyWithPsql(file, load.schema) };
  }
  return measured;
}

export async function bench(folder) {
  const server = process.env.WARDLAB_TEST_DATABASE_URL;
  if (!server) {
    throw new SetUpError(
      'This bench needs psql, and WARDLAB_TEST_DATABASE_URL set to a role that may create databases.',
    );
  }
  const { createScratchDatabase } = await importTypeScript(
    'scratch',
    `export * from './server/testing/scratch-database';`,
  );
  const database = await createScratchDatabase(server);
  process.env.DATABASE_URL = database.url;
  try {
    const small = await measureSize(folder, ROWS / 10);
    const large = await measureSize(folder, ROWS);
    const table = {};
    for (const [label, { psql: baseline, seconds, megabytes }] of Object.entries(large)) {
      table[`${label} against psql: seconds`] = comparison(baseline, seconds);
      table[`${label}, 10x rows: peak MB`] = comparison(small[label].megabytes, megabytes);
    }
    console.log(`Rows imported: ${ROWS / 10} and ${ROWS}`);
    console.table(table);
  } finally {
    await database.drop();
  }
}
