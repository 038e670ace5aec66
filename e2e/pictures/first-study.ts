// `npm run pictures` follows docs/first-study.md click by click, and takes its pictures.
import path from 'node:path';
import { expect, type Page } from '@playwright/test';
import sharp from 'sharp';
import { approve } from '../testing/documents';
import { card, downloadText, goTo, openWaitingProtocol, press } from '../testing/pages';
import { runAnalysis, showTab, startStudy, step } from '../testing/pages';
import { test } from '../testing/test';

const PICTURES = path.resolve(import.meta.dirname, '../../docs/pictures');

const QUESTION = 'Which patients over 50 will die in hospital?';
const ANSWERS = [
  'Death in hospital',
  '24 hours after admission',
  'Age, sex, vital signs and laboratory results',
  'Choose patients for closer follow-up',
];
const VARIABLES = {
  age: /^Age \(years/,
  sex: 'Sex',
  urea: /^Last urea nitrogen/,
  bicarbonate: /^Last bicarbonate/,
  white: /^Last white cell count/,
};

/** With a palette of 64 colours, a picture is a quarter of the size. */
async function takePicture(page: Page, name: string, { fromTop = true } = {}) {
  if (fromTop) await page.evaluate(() => scrollTo(0, 0));
  await page.mouse.move(0, 0);
  const picture = await page.screenshot({ animations: 'disabled' });
  await sharp(picture).png({ colours: 64, dither: 0 }).toFile(`${PICTURES}/${name}.png`);
}

async function plan(page: Page) {
  await startStudy(page, QUESTION);
  await page
    .getByLabel('Which patients should the study include?')
    .fill('Patients aged 50 or over admitted to hospital');
  for (const answer of ANSWERS) await press(page, answer);
  await press(page, 'Draft the plan');
  await expect(step(page, 'Plan')).toContainText('Drafted');
  await expect(card(page, 'Can the data answer it?')).toContainText('There are enough events');
  await takePicture(page, 'plan');
}

async function buildCohort(page: Page) {
  await goTo(page, 'Cohort');
  await press(page, 'Every hospital admission, 24 hours after arrival');
  await press(page, 'Aged 65 or over');
  await press(page, 'Test: is at least 65 years');
  await page.getByRole('textbox', { name: 'Value' }).fill('50');
  await press(page, 'Done');
  await press(card(page, 'Outcome'), 'Death in hospital');

  const variables = card(page, 'Variables');
  await press(variables, 'Choose variables');
  for (const [words, name] of Object.entries(VARIABLES)) {
    await variables.getByLabel('Find a variable').fill(words);
    await press(variables, name);
  }
  await press(variables, 'Done');
  await expect(card(page, 'Table 1')).toContainText('white cell count');
  await expect(card(page, 'Design checks')).toContainText('No warnings');
  await expect(page.getByText('All changes saved')).toBeVisible();
  await takePicture(page, 'cohort');
}

async function passReview(page: Page) {
  await goTo(page, 'IRB');
  for (const name of ['Funding', 'Conflicts of interest']) {
    await page.getByRole('group', { name }).getByText(name, { exact: true }).click();
    await page.getByRole('textbox', { name }).fill('None.');
  }
  await press(page, 'Submit for review');
  await expect(step(page, 'IRB')).toContainText('With the reviewer');

  await press(page, 'Reviewer');
  await expect(page.getByRole('link', { name: 'Reviews' }).first()).toBeVisible();
  await openWaitingProtocol(page);
  await expect(card(page, 'What it unlocks')).toBeVisible();
  await takePicture(page, 'review');
  await approve(page);
  await press(page, 'Clinician');
  await page.getByRole('link', { name: QUESTION }).first().click();
}

async function analyse(page: Page) {
  await goTo(page, 'Vibe ML');
  const [auroc] = await runAnalysis(page);
  // The page promises "about 0.75", and a warning.
  expect(auroc).toBeCloseTo(0.75, 1);
  await expect(page.getByRole('main')).toContainText('The test set is small');
  await takePicture(page, 'results');
  await showTab(page, 'Whom to flag');
  await expect(page.getByRole('slider')).toBeVisible();
  await showTab(page, 'What drives it');
  await expect(card(page, 'What the model relies on')).toContainText('Age');
}

async function readReport(page: Page) {
  await goTo(page, 'Report');
  expect(await downloadText(page, 'Word')).toContain('AUROC');
  const report = page.getByRole('article', { name: 'Report' });
  await report.evaluate((top) => scrollBy(0, top.getBoundingClientRect().top - 16));
  await takePicture(page, 'report', { fromTop: false });
}

test('the first study', async ({ wardlab, page }) => {
  await wardlab.start();
  await page.goto('/');
  await expect(page.getByRole('group', { name: 'Test AUROC' })).toBeVisible();
  for (const part of [plan, buildCohort, passReview, analyse, readReport]) {
    await test.step(part.name, () => part(page));
  }
});
