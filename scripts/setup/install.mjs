import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './root.mjs';
import { run, SetUpError } from './run.mjs';

function checkNodeVersion() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new SetUpError(`Wardlab needs Node.js 20.19 or later; this is ${process.version}.`);
  }
}

function packagesIn(lockFile) {
  const file = path.join(root, lockFile);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
}

function isInstalled() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([place, { version, optional, devOptional }]) =>
      place === '' || optional || devOptional || installed[place]?.version === version,
  );
}

/** Installs exactly what the lock file names, unless it is already there. */
export async function install() {
  checkNodeVersion();
  if (isInstalled()) return;
  console.log('Installing packages…');
  // No package needs its install script, and our own `prepare` would come back here.
  const args = ['ci', '--include=dev', '--ignore-scripts'];
  // A global install from git would pass its --global on.
  args.push('--global=false', '--no-audit', '--no-fund', '--loglevel=error');
  const npm = process.env.npm_execpath;
  await (npm ? run(process.execPath, [npm, ...args]) : run('npm', args));
}
