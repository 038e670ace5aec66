import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import lockfile from 'proper-lockfile';
import { bundle } from './bundle.mjs';
import { makePortable } from './portable.mjs';
import { root } from './root.mjs';
import { runPackage } from './run.mjs';

const NOT_BUILT_FROM = /\.test\.tsx?$|[\\/]testing[\\/]/;

function filesUnder(source) {
  const place = path.join(root, source);
  if (!statSync(place).isDirectory()) return [source];
  return readdirSync(place).flatMap((name) => filesUnder(path.join(source, name)));
}

function fingerprint(sources) {
  const hash = createHash('sha256');
  for (const file of ['package-lock.json', ...sources].flatMap(filesUnder).sort()) {
    if (!NOT_BUILT_FROM.test(file)) hash.update(file).update(readFileSync(path.join(root, file)));
  }
  return hash.digest('hex');
}

/** Builds only if the sources differ from those that `output` was last built from. */
async function buildIfStale({ output, sources }, build) {
  const stamp = path.join(root, output, '.built-from');
  const wanted = fingerprint(sources);
  const isFresh = () => existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted;
  if (isFresh()) return;

  // Several commands may be started at once on a fresh clone.
  mkdirSync(path.join(root, 'dist'), { recursive: true });
  const unlock = await lockfile.lock(root, {
    lockfilePath: path.join(root, 'dist', 'building.lock'),
    stale: 30_000,
    retries: { retries: 1800, factor: 1, minTimeout: 500 },
  });
  try {
    if (isFresh()) return;
    rmSync(stamp, { force: true });
    await build();
    writeFileSync(stamp, wanted);
  } finally {
    await unlock();
  }
}

export async function buildSkills() {
  const sources = ['skills', 'lib/skills/groups.json', 'lib/skills/files', 'scripts/setup'];
  await buildIfStale({ output: 'lib/skills/generated', sources }, async () => {
    const { compileSkills } = await import('./skills.mjs');
    await compileSkills();
  });
}

export async function buildKernel() {
  const sources = ['lib/ml/trees/kernel/assembly', 'scripts/setup/kernel.mjs'];
  await buildIfStale({ output: 'lib/ml/trees/kernel/generated', sources }, async () => {
    const { compileKernel } = await import('./kernel.mjs');
    await compileKernel();
  });
}

/** All that runs outside Next, and what it is built on. It prints nothing unless it fails. */
export async function buildPrograms() {
  await buildSkills();
  await buildKernel();
  await buildIfStale({ output: 'server/db/generated', sources: ['prisma/schema.prisma'] }, () =>
    runPackage('prisma', 'prisma', ['generate'], { quiet: true }),
  );
  await buildIfStale({ output: 'dist', sources: ['lib', 'server', 'scripts/setup'] }, bundle);
}

export async function buildWebApp() {
  const sources = ['app', 'components', 'lib', 'server', 'next.config.mjs', 'scripts/setup'];
  await buildIfStale({ output: '.next', sources }, async () => {
    console.log('Building the web app…');
    await runPackage('next', 'next', ['build'], { quiet: true });
    makePortable();
  });
}
