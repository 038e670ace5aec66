// What a person does on the pages, in their words.
import { readFile } from 'node:fs/promises';
import { expect, type Locator, type Page } from '@playwright/test';
import JSZip from 'jszip';
import { pagesOf } from '../../server/export/testing/pdf-text';

export const PASSWORD = 'a long enough password';
export const A_LONG_JOB = { timeout: 240_000 };

type Place = Page | Locator;

export const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

export function press(place: Place, name: string | RegExp) {
  return place.getByRole('button', { name, exact: true }).click();
}

export function showTab(page: Page, name: string | RegExp) {
  return page.getByRole('tab', { name }).click();
}

export function step(page: Page, name: string): Locator {
  return page.getByRole('navigation', { name: 'Steps' }).getByRole('link', { name });
}

export async function goTo(page: Page, name: string) {
  await step(page, name).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
}

/** For set-up that another test drives through the pages. */
export async function callTool(page: Page, tool: string, input?: object) {
  const url = `/api/trpc/${tool}`;
  const headers = { origin: new URL(page.url()).origin, 'content-type': 'application/json' };
  const reply = await page.request.post(url, { data: input, headers });
  expect(reply.ok(), await reply.text()).toBe(true);
  return (await reply.json()).result.data;
}

export async function signIn(page: Page, email: string, password: string) {
  await page.goto('/');
  await page.getByLabel('E-mail').fill(email);
  await page.getByLabel('Password').fill(password);
  await press(page, 'Sign in');
  await expect(page.getByRole('button', { name: 'Sign out' })).toBeVisible();
}

/** The first account of an installation with no demo. */
export async function createAccount(page: Page, role: string) {
  await page.goto('/');
  await page.getByLabel('Full name').fill(`Test ${role}`);
  await page.getByLabel('E-mail').fill(`${role}@example.org`);
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Create account');
  await expect(page.getByRole('button', { name: 'Sign out' })).toBeVisible();
}

export async function chooseFiles(page: Page, button: string, path: string) {
  const choosing = page.waitForEvent('filechooser');
  await press(page, button);
  await (await choosing).setFiles(path);
}

/** From the list of datasets, which it waits for. */
export async function grant(admin: Page, dataset: string, person: string) {
  await admin.getByRole('link', { name: new RegExp(`^${dataset}`) }).click(A_LONG_JOB);
  const saved = admin.waitForResponse(/setDatasetGrant/);
  await admin.getByRole('checkbox', { name: person }).click();
  expect((await saved).ok()).toBe(true);
}

export async function startStudy(page: Page, topic: string) {
  await page.goto('/studies');
  await page.getByLabel('What would you like to find out?').fill(topic);
  await press(page, 'Start study');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Plan');
}

/** Opens a search with this button, and takes the result that starts with these words. */
export async function find(place: Locator, button: string, words: string) {
  await press(place, button);
  const panel = place.getByRole('dialog');
  await panel.getByRole('searchbox').fill(words);
  await panel
    .getByRole('button', { name: new RegExp(`^${words}`, 'i') })
    .first()
    .click();
}

/** Opens one part of a sentence, such as "When", and makes a choice in it. */
export async function choose(sentence: Locator, part: string, option: string | RegExp) {
  await press(sentence, new RegExp(`^${part}:`));
  await press(sentence.getByRole('dialog'), option);
}

export async function writeDefinition(section: Locator, label: string, expression: string) {
  await press(section, 'Write as text');
  await section.getByLabel('What will you call it?').fill(label);
  await press(section, 'Continue');
  const row = section.getByRole('listitem', { name: label, exact: true });
  await row.getByRole('textbox', { name: 'Expression' }).fill(expression);
  return row;
}

export async function openWaitingProtocol(reviewer: Page) {
  await reviewer.goto('/reviews');
  await card(reviewer, 'Waiting, oldest first').getByRole('link').click();
}

export async function runAnalysis(page: Page): Promise<number[]> {
  await press(page, 'Run the analysis');
  const tile = page.getByRole('group', { name: 'Test AUROC' });
  await expect(tile).toBeVisible(A_LONG_JOB);
  return (await tile.innerText()).match(/0\.\d{3}/g)!.map(Number);
}

export async function textOf(name: string, content: Buffer): Promise<string> {
  if (name.endsWith('.pdf')) return pagesOf(content).join('\n');
  if (!/\.(docx|zip)$/.test(name)) return content.toString();
  const parts = (await JSZip.loadAsync(content)).file(/\.(xml|rels|svg|csv|txt|json|yaml)$/);
  return (await Promise.all(parts.map((part) => part.async('string')))).join('\n');
}

export async function downloadText(page: Page, button: string): Promise<string> {
  const downloading = page.waitForEvent('download');
  await press(page, button);
  const file = await downloading;
  return textOf(file.suggestedFilename(), await readFile(await file.path()));
}
