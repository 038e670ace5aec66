// `npm test`: set-up, then every check, quickest first.
import { provideBrowser } from './setup/browser.mjs';
import { install } from './setup/install.mjs';
import { exitOnSetUpError, runPackage } from './setup/run.mjs';

async function step(name, work) {
  console.log(`\n== ${name}`);
  const started = Date.now();
  await work();
  console.log(`== ${name}: passed in ${Math.round((Date.now() - started) / 1000)} s`);
}

const STATIC_CHECKS = [
  ['prettier', 'prettier', ['--check', '.']],
  ['dependency-cruiser', 'depcruise', ['app', 'components', 'lib', 'server']],
  // Four times as quick as `typescript`, whose API the import rules and Next still need.
  ['typescript-native', 'tsc', []],
  ['oxlint', 'oxlint', ['--deny-warnings', '--report-unused-disable-directives']],
];

/** Side by side and to their ends, so that one run shows every fault. */
async function runStaticChecks() {
  const checks = STATIC_CHECKS.map((check) => runPackage(...check, { quiet: true }));
  await Promise.allSettled(checks);
  await Promise.all(checks);
}

await exitOnSetUpError(async () => {
  await install();
  const { buildPrograms, buildWebApp } = await import('./setup/build.mjs');
  await buildPrograms();
  const browser = await provideBrowser();

  if (!process.env.WARDLAB_TEST_DATABASE_URL) {
    console.log('WARDLAB_TEST_DATABASE_URL is not set: no test will run on a PostgreSQL server.');
  }
  await step('Format, import rules, types and lint', runStaticChecks);
  await step('Unit and database tests', () => runPackage('vitest', 'vitest', ['run']));
  await step('Build', buildWebApp);
  await step('Browser tests', () =>
    runPackage('@playwright/test', 'playwright', ['test'], { env: { WARDLAB_BROWSER: browser } }),
  );
});
