import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect } from '@playwright/test';
import { PEOPLE, writeMarkedFile } from './testing/marked-data';
import { changeTimes, CHECKOUT, installPackage } from './testing/package';
import { chooseFiles, createAccount, downloadText, goTo, grant } from './testing/pages';
import { runAnalysis, textOf } from './testing/pages';
import { test } from './testing/test';

/** docs/installing.md has the commands for the other ways. */
const way = process.env.WARDLAB_TEST_INSTALL ?? '';
const options = { fromGit: way.includes('git'), isGlobal: way.includes('global') };

// The title needs both fonts, and boosting needs the WebAssembly kernel.
const STUDY = `
title: Readmission at 한빛병원
dataset: clinic
outcomes: { came_back: 'readmitted == "within a month"' }
analyses:
  model: { kind: prediction, outcome: came_back, predictors: [age, creatinine], models: [boosting], effort: quick }
`;

test('installed outside the checkout, Wardlab runs a study', async ({ wardlab, page }) => {
  const inFolder = (name: string) => path.join(wardlab.folder, name);
  const { program, root } = await test.step('npm installs it', () =>
    installPackage(inFolder('a project'), options));
  const installed = await changeTimes(root);
  wardlab.program = program;
  wardlab.env.WARDLAB_DEMO = 'off';
  await wardlab.preferDatabaseServer();
  await writeFile(inFolder('study.yaml'), STUDY);

  await test.step('It holds no sources, tests or paths of the checkout', async () => {
    const names = Object.keys(installed);
    expect(names.filter((name) => /\.(tsx?|map)$|\b(testing|cache)\//.test(name))).toEqual([]);
    expect(names).toEqual(expect.arrayContaining(['dist/notices.txt', 'docs/language.md']));
    for (const name of names.filter((each) => /\.(m?js|json)$/.test(each))) {
      const text = await readFile(path.join(root, name), 'utf8');
      expect
        .soft(text.includes(`"${CHECKOUT}"`) || text.includes(`${CHECKOUT}/lib`), name)
        .toBe(false);
    }
  });

  const auroc = await test.step('The command line imports a file and runs a study', async () => {
    const file = await writeMarkedFile(wardlab.folder);
    const open = ['--open', '--reason', 'Generated'];
    await wardlab.command('import', file, '--name', 'clinic', '--person', 'patient_id', ...open);
    await wardlab.command('run', inFolder('study.yaml'), '--out', inFolder('out'));
    const results = JSON.parse(await readFile(inFolder('out/results.json'), 'utf8'));
    expect(results.cohort.patients).toBe(PEOPLE.length);
    const { estimate, low } = results.analyses.model.best.test.auroc;
    // Readmission was planted on age and creatinine.
    expect(low).toBeGreaterThan(0.5);
    for (const name of ['report.docx', 'report.pdf']) {
      const text = await textOf(name, await readFile(inFolder(`out/${name}`)));
      expect(text).toContain(estimate.toFixed(3));
      expect(text).toContain('한빛병원');
    }
    return estimate.toFixed(3);
  });

  await test.step('The app and its worker do the same', async () => {
    const missing = [];
    page.on('response', (reply) => reply.status() === 404 && missing.push(reply.url()));
    await wardlab.start();
    await createAccount(page, 'owner');
    await expect(page.locator('body')).toHaveCSS('font-family', /Inter/);
    await page.goto('/admin/datasets');
    await grant(page, 'clinic', 'Test owner');
    await page.goto('/studies');
    await chooseFiles(page, 'Import a study file', inFolder('study.yaml'));
    await goTo(page, 'Vibe ML');
    await runAnalysis(page);
    await goTo(page, 'Report');
    for (const format of ['Word', 'PDF']) expect(await downloadText(page, format)).toContain(auroc);
    expect(missing).toEqual([]);
    // Next's image service, which needs no sign-in, is off.
    expect((await page.request.get('/_next/image?url=/icon.svg&w=64&q=75')).status()).toBe(404);
    await wardlab.stop();
  });

  // So its folder may be read-only.
  expect(await changeTimes(root)).toEqual(installed);
});
