#!/usr/bin/env node
import { existsSync } from 'node:fs';
import path from 'node:path';
import { quietEnvironment, root } from './setup/root.mjs';

async function buildWhatHasChanged() {
  const { buildPrograms, buildWebApp } = await import('./setup/build.mjs');
  const { exitOnSetUpError } = await import('./setup/run.mjs');
  await exitOnSetUpError(async () => {
    await buildPrograms();
    if (process.argv[2] === 'start') await buildWebApp();
  });
}

// A package comes built, and without its sources.
const isCheckout = existsSync(path.join(root, 'server'));
if (isCheckout) await buildWhatHasChanged();

if (!existsSync(path.join(root, 'dist'))) {
  console.error(
    'This Wardlab was packed without being built, since npm ran no scripts. ' +
      'Pack it, or install it from git, again with --ignore-scripts=false.',
  );
  process.exit(1);
}

Object.assign(process.env, quietEnvironment, { WARDLAB_ROOT: root, NODE_ENV: 'production' });
await import('../dist/cli.mjs');
