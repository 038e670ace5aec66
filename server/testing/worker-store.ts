// One store for each Vitest worker. Starting a database and loading the server for every file
// took longer than the tests did.
import { mkdtempSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { migrate } from '../db/migrate';
import { copyBlankDatabases } from './blank-database';
import { createScratchDatabase } from './scratch-database';

const folder = process.env.WARDLAB_TEST_FOLDER;
const serverUrl = process.env.WARDLAB_TEST_SERVER;

export const home = mkdtempSync(path.join(folder, 'home-'));

const database = serverUrl ? await createScratchDatabase(serverUrl) : null;
// A worker is not told when its last file has run, so global-setup.ts drops the database.
if (database) writeFileSync(path.join(folder, `${database.name}.database`), '');
else await copyBlankDatabases(home);

/** Vitest puts its configured environment back before each file, so each must call this. */
export function pointAtStore() {
  process.env.WARDLAB_HOME = home;
  process.env.DATABASE_URL = database?.url ?? '';
}

pointAtStore();
await migrate();
