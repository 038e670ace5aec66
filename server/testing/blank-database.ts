import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { locateHost } from '../db/embedded/location';
import { projectRoot } from '../paths';

// Under node_modules, so that installing another PGlite discards it.
const BLANK = path.join(projectRoot(), 'node_modules', '.cache', 'blank-pglite');

async function makeBlank() {
  const { PGlite } = await import('@electric-sql/pglite');
  const draft = `${BLANK}.${process.pid}`;
  mkdirSync(path.dirname(draft), { recursive: true });
  await (await PGlite.create(draft)).close();
  try {
    renameSync(draft, BLANK);
  } catch {
    // Another test file finished first.
    rmSync(draft, { recursive: true });
  }
}

/** Copying an empty embedded database is several seconds quicker than creating one. */
export async function copyBlankDatabases(home) {
  if (!existsSync(BLANK)) await makeBlank();
  for (const store of ['app', 'vault']) {
    cpSync(BLANK, path.join(locateHost(home, store).folder, 'data'), { recursive: true });
  }
}
