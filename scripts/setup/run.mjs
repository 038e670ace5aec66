import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { quietEnvironment, root } from './root.mjs';

/** A set-up step that could not be done. Its message says what to do, so it needs no stack trace. */
export class SetUpError extends Error {}

/** Runs a command in the project's folder. When `quiet`, its output is shown only if it fails. */
export async function run(command, args, { quiet = false, env = {} } = {}) {
  const child = spawn(command, args, {
    cwd: root,
    env: { ...process.env, ...quietEnvironment, ...env },
    stdio: quiet ? ['ignore', 'pipe', 'pipe'] : 'inherit',
  });
  const output = [];
  child.stdout?.on('data', (chunk) => output.push(chunk));
  child.stderr?.on('data', (chunk) => output.push(chunk));
  const [status] = await once(child, 'close');
  if (status === 0) return;
  process.stderr.write(Buffer.concat(output));
  throw new SetUpError(
    `Failed: ${[command, ...args].map((part) => path.basename(part)).join(' ')}`,
  );
}

/** Runs a program that an installed package provides. */
export function runPackage(packageName, program, args, options) {
  const folder = path.join(root, 'node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const script = typeof bin === 'string' ? bin : bin[program];
  return run(process.execPath, [path.join(folder, script), ...args], options);
}

export async function exitOnSetUpError(steps) {
  try {
    await steps();
  } catch (error) {
    if (!(error instanceof SetUpError)) throw error;
    console.error(error.message);
    process.exit(1);
  }
}
