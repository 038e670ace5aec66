#!/usr/bin/env node
import { buildPrograms, buildWebApp } from './setup/build.mjs';
import { quietEnvironment, root } from './setup/root.mjs';
import { exitOnSetUpError } from './setup/run.mjs';

await exitOnSetUpError(async () => {
  await buildPrograms();
  if (process.argv[2] === 'start') await buildWebApp();
});

Object.assign(process.env, quietEnvironment, { WARDLAB_ROOT: root, NODE_ENV: 'production' });
await import('../dist/cli.mjs');
