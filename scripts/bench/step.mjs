// Runs one function of a file of steps, and prints what it measured with this process's peak memory.
import { text } from 'node:stream/consumers';
import { importTypeScript } from '../setup/import-typescript.mjs';

const { file, step, args } = JSON.parse(await text(process.stdin));
const steps = await importTypeScript(file, `export * from './scripts/bench/${file}';`);
const measured = await steps[step](...args);
const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
process.stdout.write(JSON.stringify({ ...measured, megabytes }), () => process.exit());
