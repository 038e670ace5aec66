// Runs one function of steps.ts, and prints what it measured with this process's peak memory.
import { importTypeScript } from '../setup/import-typescript.mjs';

const { step, args } = JSON.parse(process.argv[2]);
const steps = await importTypeScript('bench', `export * from './scripts/bench/steps';`);
const measured = await steps[step](...args);
const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
process.stdout.write(JSON.stringify({ ...measured, megabytes }), () => process.exit());
