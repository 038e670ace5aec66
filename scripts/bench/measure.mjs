import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

/** Each function of the file runs in a process of its own: nothing is cached, and no thread is running. */
export function stepsIn(file, [program, ...options] = [process.execPath]) {
  const script = fileURLToPath(new URL('step.mjs', import.meta.url));
  return async (step, ...args) => {
    console.error(`${step} (${args.at(-1)})…`);
    const running = promisify(execFile)(program, [...options, script]);
    running.child.stdin.end(JSON.stringify({ file, step, args }));
    const { stdout, stderr } = await running;
    return { ...JSON.parse(stdout), log: stderr };
  };
}

export const measure = stepsIn('steps');

export function comparison(from, to) {
  const [ratio, before, after] = [to / from, from, to].map((value) => Number(value.toFixed(2)));
  return { ratio, from: before, to: after };
}
