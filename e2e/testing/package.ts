import { execFile } from 'node:child_process';
import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

export const CHECKOUT = path.resolve(import.meta.dirname, '../..');

/** As typed in a new terminal: under `npm test`, npm's settings would point at the checkout. */
async function npm(cwd: string, ...args: string[]): Promise<string> {
  const isSetByNpmTest = /^npm_(config_(local_)?prefix$|(?!config_))/;
  const kept = Object.entries(process.env).filter(([name]) => !isSetByNpmTest.test(name));
  const options = { cwd, env: Object.fromEntries(kept), maxBuffer: Infinity };
  const flags = ['--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error'];
  return (await promisify(execFile)('npm', [...args, ...flags], options)).stdout;
}

async function pack(folder: string): Promise<string> {
  const printed = await npm(CHECKOUT, 'pack', '--pack-destination', folder);
  return path.join(folder, printed.trim().split('\n').at(-1));
}

async function addToEmptyProject(folder: string, source: string) {
  await writeFile(path.join(folder, 'package.json'), '{}');
  await npm(folder, 'install', source);
  const packages = path.join(folder, 'node_modules');
  return { program: path.join(packages, '.bin/wardlab'), root: path.join(packages, 'wardlab') };
}

async function addGlobally(folder: string, source: string) {
  const flags = source.startsWith('git+') ? ['--install-links'] : [];
  await npm(folder, 'install', '--global', ...flags, '--prefix', folder, source);
  const root = path.join(folder, 'lib/node_modules/wardlab');
  return { program: path.join(folder, 'bin/wardlab'), root };
}

/** From git, it is the last commit that is installed. */
export async function installPackage(folder: string, { fromGit, isGlobal }) {
  await mkdir(folder);
  const source = fromGit ? `git+${pathToFileURL(CHECKOUT)}` : await pack(folder);
  return (isGlobal ? addGlobally : addToEmptyProject)(folder, source);
}

/** When each of Wardlab's own files and folders was last changed. */
export async function changeTimes(root: string): Promise<Record<string, number>> {
  const names = await readdir(root, { recursive: true });
  const own = ['.', ...names.filter((name) => !name.startsWith('node_modules'))];
  const timeOf = async (name) => [name, (await stat(path.join(root, name))).mtimeMs];
  return Object.fromEntries(await Promise.all(own.map(timeOf)));
}
