// npm runs this before it packs Wardlab or installs it from git, so that the package comes built.
import { install } from './setup/install.mjs';
import { writeNotices } from './setup/notices.mjs';
import { exitOnSetUpError } from './setup/run.mjs';

await exitOnSetUpError(async () => {
  await install();
  const { buildPrograms, buildWebApp } = await import('./setup/build.mjs');
  await buildPrograms();
  await buildWebApp();
  writeNotices();
});
