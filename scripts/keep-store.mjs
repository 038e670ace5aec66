// `node scripts/keep-store.mjs`: writes the store that later releases must go on opening.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { buildPrograms } from './setup/build.mjs';
import { importTypeScript } from './setup/import-typescript.mjs';
import { quietEnvironment, root } from './setup/root.mjs';
import { exitOnSetUpError, SetUpError } from './setup/run.mjs';

await exitOnSetUpError(async () => {
  const { version } = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));
  const folder = path.join('server/backup/testing/stores', version);
  if (existsSync(path.join(root, folder))) {
    throw new SetUpError(`${folder} exists. Raise the version, or delete it if it is unreleased.`);
  }
  await buildPrograms();

  const home = mkdtempSync(path.join(tmpdir(), 'wardlab-'));
  process.on('exit', () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  // No setting of an installation's may reach it, least of all its database.
  for (const name of Object.keys(process.env)) {
    if (/^(WARDLAB_|DATABASE_URL$)/.test(name)) delete process.env[name];
  }
  Object.assign(process.env, quietEnvironment, { WARDLAB_ROOT: root, WARDLAB_HOME: home });

  const source = "export * from './server/backup/testing/keep-store';";
  const { keepStore } = await importTypeScript('keep-store', source);
  await keepStore(version);
  console.log(`Wrote ${folder}.`);
});

// Idle threads and connections would hold the process open.
process.stdout.write('', () => process.exit());
