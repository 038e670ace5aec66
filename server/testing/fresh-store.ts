// Runs before each *.db.test.ts file, and gives it an empty, migrated store.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';
import { migrate } from '../db/migrate';
import { copyBlankDatabases } from './blank-database';
import { createScratchDatabase } from './scratch-database';

const home = mkdtempSync(path.join(tmpdir(), 'wardlab-'));
const serverUrl = process.env.WARDLAB_TEST_SERVER;
const database = serverUrl ? await createScratchDatabase(serverUrl) : null;
if (!database) await copyBlankDatabases(home);

process.env.WARDLAB_HOME = home;
process.env.DATABASE_URL = database?.url ?? '';
await migrate();

afterAll(async () => {
  await database?.drop();
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
});
