import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

/** Runs a function of steps.ts in a process of its own, so that its peak memory is its own. */
export async function measure(step, ...args) {
  console.error(`Measuring ${step} (${args.at(-1)})…`);
  const script = fileURLToPath(new URL('step.mjs', import.meta.url));
  const call = JSON.stringify({ step, args });
  const { stdout } = await promisify(execFile)(process.execPath, [script, call]);
  return JSON.parse(stdout);
}

export function comparison(from, to) {
  const [ratio, before, after] = [to / from, from, to].map((value) => Number(value.toFixed(2)));
  return { ratio, from: before, to: after };
}
