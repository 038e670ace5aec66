// The synthetic hospital on a PostgreSQL server, for the benches that time studies of it.
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { importTypeScript } from '../setup/import-typescript.mjs';
import { SetUpError } from '../setup/run.mjs';
import { stepsIn } from './measure.mjs';

export const measure = stepsIn('cohort-steps');

/** Imports the hospital, unless a database that was kept already has it. */
export async function hospital(folder, patients) {
  const name = `hospital-${patients}`;
  const { schema } = await measure('schemaOf', name);
  if (schema) return { name, schema };
  const source = path.join(folder, name);
  await measure('generate', source, patients);
  const loaded = await measure('load', source, name);
  await rm(source, { recursive: true });
  return { name, schema: loaded.schema };
}

export async function scratchDatabase() {
  const { WARDLAB_BENCH_DATABASE_URL: kept, WARDLAB_TEST_DATABASE_URL: server } = process.env;
  if (kept) return { url: kept, drop: async () => {} };
  if (!server) {
    throw new SetUpError(
      'This bench needs WARDLAB_TEST_DATABASE_URL set to a role that may create databases.',
    );
  }
  const { createScratchDatabase } = await importTypeScript(
    'scratch',
    `export * from './server/testing/scratch-database';`,
  );
  return createScratchDatabase(server);
}
