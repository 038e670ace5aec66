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

await exitOnSetUpError(async () => {
  await install();
  const { buildPrograms, buildWebApp } = await import('./setup/build.mjs');
  await buildPrograms();
  const browser = await provideBrowser();

  if (!process.env.WARDLAB_TEST_DATABASE_URL) {
    console.log('WARDLAB_TEST_DATABASE_URL is not set: no test will run on a PostgreSQL server.');
  }
  await step('Format', () => runPackage('prettier', 'prettier', ['--check', '.']));
  await step('Import rules', () =>
    runPackage('dependency-cruiser', 'depcruise', ['app', 'components', 'lib', 'server']),
  );
  await step('Types', () => runPackage('typescript', 'tsc', []));
  await step('Lint', () => runPackage('eslint', 'eslint', ['--max-warnings=0', '.']));
  await step('Unit and database tests', () => runPackage('vitest', 'vitest', ['run']));
  await step('Build', buildWebApp);
  await step('Browser tests', () =>
    runPackage('@playwright/test', 'playwright', ['test'], { env: { WARDLAB_BROWSER: browser } }),
  );
});
