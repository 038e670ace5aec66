import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { install } from './setup/install.mjs';
import { quietEnvironment, root } from './setup/root.mjs';
import { exitOnSetUpError, SetUpError } from './setup/run.mjs';

const BENCHES = {
  scaling: './bench/scaling.mjs',
  import: './bench/import.mjs',
  cohort: './bench/cohort.mjs',
  scale: './bench/scale.mjs',
  workers: './bench/workers.mjs',
  users: './bench/users.mjs',
  surveillance: './bench/surveillance.mjs',
  accuracy: './bench/accuracy.mjs',
  chance: './bench/chance.mjs',
  checklist: './bench/checklist.mjs',
  'checklist-speed': './bench/checklist-speed.mjs',
  notebook: './bench/notebook.mjs',
  boosting: './bench/boosting.mjs',
  regression: './bench/regression.mjs',
  reports: './bench/reports.mjs',
};

await exitOnSetUpError(async () => {
  const name = process.argv[2] ?? 'scaling';
  if (!Object.hasOwn(BENCHES, name)) {
    throw new SetUpError(
      `There is no bench "${name}". Choose from ${Object.keys(BENCHES).join(', ')}.`,
    );
  }
  await install();
  const { buildPrograms } = await import('./setup/build.mjs');
  await buildPrograms();

  const folder = mkdtempSync(path.join(os.tmpdir(), 'wardlab-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  process.on('SIGINT', () => process.exit(130));
  // A bench must never write to an installation's own database.
  Object.assign(process.env, quietEnvironment, {
    WARDLAB_ROOT: root,
    WARDLAB_HOME: path.join(folder, 'home'),
    DATABASE_URL: '',
  });

  const cores = `${os.availableParallelism()} cores (${os.cpus()[0]?.model.trim()})`;
  const memory = `${Math.round(os.totalmem() / 2 ** 30)} GB`;
  const loadBefore = os.loadavg()[0].toFixed(1);
  console.log(`${cores}, ${memory}, Node ${process.version}, load before starting ${loadBefore}`);
  const { bench } = await import(BENCHES[name]);
  await bench(folder);
});

// Idle threads and connections would hold the process open.
process.stdout.write('', () => process.exit());
