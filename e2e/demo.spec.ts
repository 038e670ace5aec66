import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect } from '@playwright/test';
import {
  card,
  chooseFiles,
  downloadText,
  goTo,
  PASSWORD,
  press,
  signIn,
  startStudy,
  step,
} from './testing/pages';
import { buildReadmissionCohort, countsShown, READMISSION_STUDY } from './testing/readmission';
import { test } from './testing/test';

test('a newcomer explores the demo, then makes the installation their own', async ({
  wardlab,
  page,
  browser,
}) => {
  const hosts = new Set();
  const faults = [];
  page.on('request', (request) => hosts.add(new URL(request.url()).origin));
  page.on('pageerror', (error) => faults.push(error.message));
  await wardlab.start();
  const main = page.getByRole('main');

  await test.step('They land on a finished example', async () => {
    await page.goto('/');
    await expect(page.getByRole('group', { name: 'Test AUROC' })).toContainText(/0\.[67]\d\d/);
    await expect(step(page, 'IRB')).toContainText('Approved');
    await expect(page.getByRole('complementary')).toContainText(/Synthetic\s*Protected/);
    await goTo(page, 'Report');
    expect(await downloadText(page, 'PDF')).toContain('Synthetic data');
    await expect(main.locator('mark')).toHaveCount(0);
    await expect(card(page, 'Reporting checklist')).toContainText('47 of 47 items met.');
    await page.getByLabel('Style of references').selectOption('apa');
    expect(await downloadText(page, 'Markdown')).toContain('Collins, G. S.');
  });

  await test.step('A copy can be changed, and needs its own approval', async () => {
    await press(page, 'Copy and change it');
    await expect(step(page, 'Vibe ML')).toContainText('Needs approval');
    await press(card(page, 'Criteria'), 'Aged 65 or over');
    await expect(card(page, 'Who is in')).toContainText(/Aged 65 or over≈ [\d,]+ removed/);
    await expect(page.getByText('All changes saved')).toBeVisible();
  });

  await test.step('With PubMed out of reach, the study goes on', async () => {
    await goTo(page, 'Literature');
    await press(page, 'Search PubMed');
    await expect(main.getByRole('alert')).toContainText('PubMed');
    const papers = path.join(wardlab.folder, 'papers.ris');
    await writeFile(
      papers,
      'TY  - JOUR\nTI  - <img src=x> Readmission after intensive care\nER  - ',
    );
    await press(page, 'No internet? Import a file');
    await chooseFiles(page, 'Choose a file', papers);
    await press(page, 'List all 1');
    await expect(card(page, 'Results')).toContainText('<img src=x> Readmission');
    await goTo(page, 'IRB');
    await expect(card(page, 'Pre-review')).toContainText('The sample may be too small');
    await press(page, 'Submit for review');
    await expect(step(page, 'IRB')).toContainText('With the reviewer');
  });

  await test.step('The mouse alone builds the cohort that a study file describes', async () => {
    const file = path.join(wardlab.folder, 'readmission.yaml');
    await writeFile(file, READMISSION_STUDY);
    await page.goto('/studies');
    await chooseFiles(page, 'Import a study file', file);
    await goTo(page, 'Cohort');
    const written = await countsShown(page, 3);

    await startStudy(page, 'Who comes back to intensive care?');
    await goTo(page, 'Cohort');
    await buildReadmissionCohort(page);
    await expect.poll(() => countsShown(page, 3)).toEqual(written);
    await expect(page.getByText('All changes saved')).toBeVisible();
  });

  await test.step('One click changes role', async () => {
    await press(page, 'Reviewer');
    await expect(card(page, 'Waiting, oldest first')).toContainText('Copy of');
    await page.goto('/studies');
    await expect(main).toContainText('needs the clinician role');
    await press(page, 'Admin');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Datasets');
  });

  await test.step('A broken file is refused whole', async () => {
    const file = path.join(wardlab.folder, 'broken.csv');
    await writeFile(file, 'age,sex\n61,F\n72,M,extra\n');
    await chooseFiles(page, 'Choose a file', file);
    await expect(main).toContainText(/too many fields/);
    await expect(main).toContainText(/line 3/i);
    await expect(main.getByRole('button', { name: 'Import', exact: true })).toBeDisabled();
    await press(page, 'Discard');
    await expect(page.getByRole('link', { name: /^broken/ })).toBeHidden();
  });

  await test.step('The admin rewords the protocol for a board elsewhere', async () => {
    await page.getByRole('link', { name: 'Template' }).click();
    await page.getByLabel('The board works under').selectOption('korea');
    await press(page, 'Edit Consent');
    await page.getByLabel('Your wording').fill('Ask {institution}.');
    await expect(page.getByRole('button', { name: 'Save', exact: true })).toBeDisabled();
    await page.getByLabel('Institution', { exact: true }).fill('한빛병원');
    await press(page, 'Save');
    await expect(main).toContainText('Saved by Demo admin');
    await page.reload();
    await expect(card(page, 'Preview')).toContainText(/Bioethics and Safety Act.*Ask 한빛병원\./);
  });

  await test.step('Their own account turns the demo off, and their work is kept', async () => {
    const onlooker = await browser.newPage({ baseURL: wardlab.url });
    await onlooker.goto('/');
    await expect(onlooker.getByRole('group', { name: 'Demo role' })).toBeVisible();

    await page.getByRole('link', { name: 'Create your own account' }).click();
    await page.getByLabel('Full name').fill('Test owner');
    await page.getByLabel('E-mail').fill('owner@example.org');
    await page.getByLabel('Password').fill(PASSWORD);
    await press(page, 'Create account');
    await press(page, 'Sign out');
    await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
    await onlooker.reload();
    await expect(onlooker.getByRole('heading', { name: 'Sign in' })).toBeVisible();
    await onlooker.close();

    await wardlab.stop();
    await wardlab.start();
    await signIn(page, 'owner@example.org', PASSWORD);
    await card(page, 'Recent studies')
      .getByRole('link', { name: /^Copy of/ })
      .click();
    await goTo(page, 'Cohort');
    await expect(page.getByRole('listitem', { name: 'Aged 65 or over' })).toBeVisible();
  });

  expect([...hosts]).toEqual([wardlab.url]);
  expect(faults).toEqual([]);
});
