// One run alone and then with a helper. Each is held to one core by `taskset`, to stand for a machine.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { root } from '../setup/root.mjs';
import { scratchDatabase } from './hospital.mjs';
import { comparison, stepsIn } from './measure.mjs';
import { leanHospital } from './scale.mjs';

const PATIENTS = Number(process.argv[3] ?? 100_000);

const onCore = (core) => ['taskset', '--cpu-list', String(core), process.execPath];

async function withHelper(work) {
  const [program, ...options] = onCore(1);
  const helper = spawn(program, [...options, path.join(root, 'dist', 'cli.mjs'), 'worker'], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const ended = once(helper, 'exit');
  try {
    // Its first line, about the audit log, comes once it has started.
    await Promise.race([once(helper.stderr, 'data'), ended]);
    return await work();
  } finally {
    helper.kill();
    await ended;
  }
}

export async function bench(folder) {
  const database = await scratchDatabase();
  process.env.DATABASE_URL = database.url;
  try {
    const { name } = await leanHospital(folder, PATIENTS);
    const { request } = await stepsIn('scale-steps')('explore', 'standard', name);
    const run = () => stepsIn('scale-steps', onCore(0))('analyse', request, 'model');
    const alone = await run();
    const helped = await withHelper(run);
    if (helped.digest !== alone.digest) throw new Error('The two runs gave different results.');
    console.table({
      'Two workers against one: seconds': comparison(alone.seconds, helped.seconds),
    });
    console.log(`${helped.log}The results are identical.`);
  } finally {
    await database.drop();
  }
}
