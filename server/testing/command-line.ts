import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { projectRoot } from '../paths';

/** Starts the command line as a user would. `ended` gives its exit status and what it printed. */
export function startWardlab(args, { cwd, env, program = 'scripts/wardlab.mjs' } = {}) {
  const child = spawn(process.execPath, [path.join(projectRoot(), program), ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => ({ status, stdout, stderr }),
  );
  return { child, ended };
}

export async function wardlabSucceeds(args, options?) {
  const result = await startWardlab(args, options).ended;
  expect(result.status, result.stderr).toBe(0);
  return result;
}

export async function wardlabFails(args, { status, cause }, options?) {
  const result = await startWardlab(args, options).ended;
  expect(result).toEqual({ status, stdout: '', stderr: expect.stringContaining(cause) });
  expect(result.stderr).not.toMatch(/^\s+at |CANARY/m);
}
