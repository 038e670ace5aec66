// `npm start`. Until `install` has run, nothing but Node's own modules can be imported.
import { install } from './setup/install.mjs';
import { exitOnSetUpError } from './setup/run.mjs';

await exitOnSetUpError(install);
process.argv.splice(2, 0, 'start');
await import('./wardlab.mjs');
