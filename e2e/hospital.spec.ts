import path from 'node:path';
import { expect } from '@playwright/test';
import { expectAccessible } from './testing/accessibility';
import { A_LONG_JOB, callTool, card, createAccount, downloadText } from './testing/pages';
import { grant, PASSWORD, press } from './testing/pages';
import { test } from './testing/test';

test('a colleague is invited, replays ICU stays, and is deactivated', async ({
  wardlab,
  page: admin,
  browser,
}) => {
  Object.assign(wardlab.env, { WARDLAB_DEMO: 'off', WARDLAB_LOG_FORMAT: 'json' });
  await wardlab.preferDatabaseServer();
  const folder = path.join(wardlab.folder, 'hospital');
  await wardlab.command('synthesise', '--patients', '150', '--out', folder);
  await wardlab.command('import', folder, '--name', 'hospital', '--open');
  await wardlab.start();
  const page = await (await browser.newContext({ baseURL: wardlab.url })).newPage();
  const errors: string[] = [];
  for (const each of [admin, page]) {
    each.on('pageerror', ({ message }) => errors.push(message));
    each.on('console', (line) => line.type() === 'error' && errors.push(line.text()));
  }
  const follow = (name: string, on = admin) => on.getByRole('link', { name, exact: true }).click();
  const main = page.getByRole('main');

  await test.step('An invitation', async () => {
    await createAccount(admin, 'admin');
    await follow('People');
    await admin.getByLabel('Full name').fill('Test colleague');
    await admin.getByLabel('E-mail').fill('colleague@example.org');
    await press(admin, 'Add person');
    await page.goto(await admin.getByText(/choose-password#/).innerText());
    await expectAccessible(admin);
    await follow('Datasets');
    await grant(admin, 'hospital', 'Test colleague');
    await page.getByLabel('New password').fill(PASSWORD);
    await press(page, 'Save and sign in');
    await expect(page.getByRole('link', { name: 'Test colleague' })).toBeVisible();
  });

  await test.step('Surveillance', async () => {
    const [{ id: datasetId }] = await callTool(page, 'listGrantedDatasets');
    const text = 'title: The first day\ncohort: { entry: icu_stay }';
    const { id } = await callTool(page, 'importStudyFile', { datasetId, text });
    await page.goto(`/studies/${id}/vibe-ml`);
    await press(page, /^How do patients change/);
    await page.getByLabel('For', { exact: true }).selectOption('24 hours');
    await page.getByRole('checkbox', { name: 'Metabolic' }).uncheck();
    await expectAccessible(page);
    await press(page, 'Run the analysis');
    await expect(main).toContainText(
      '24 findings were replayed from the index to hour 24',
      A_LONG_JOB,
    );
    await expect(main).toContainText('It is not a monitor');
    for (const title of ['Prevalence over time', 'Time to onset', 'Transitions']) {
      await expect(card(page, title).getByRole('img')).toBeVisible();
    }
    await expectAccessible(page);
  });

  await test.step('One timeline, under case review', async () => {
    await follow('Review timelines', page);
    await page.getByLabel('Why do you need to see cases?').fill('To check the findings');
    await press(page, 'Ask for case review');
    await expect(main).toContainText('An admin decides');
    await follow('Case review');
    await press(admin, 'Grant');
    await expect(admin.getByRole('main')).toContainText('In force');
    await page.reload();
    await page.getByLabel('ICU stays that ever had').selectOption('Hypotension');
    await page
      .getByRole('button', { name: /^Hypotension at .*: present/ })
      .first()
      .click();
    await expect(card(page, 'Evidence')).toContainText(
      /Mean arterial pressure ([3-5]\d|6[0-4]) mmHg/,
    );
    await page.keyboard.press('ArrowDown');
    await expect(page.locator(':focus')).toHaveAccessibleName(/^Tachycardia at/);
    await expectAccessible(page);
  });

  await test.step('The ledger and the audit log', async () => {
    await follow('Ledger');
    await expect(admin.getByRole('row', { name: /Test colleague.*Analysis/ })).toBeVisible();
    await expectAccessible(admin);
    await follow('Audit log');
    await expect(admin.getByRole('main')).toContainText('follows from the one before');
    expect(await downloadText(admin, 'Export it all')).toContain('"action":"Chose a password"');
    await expectAccessible(admin);
    expect(errors).toEqual([]);
  });

  await test.step('No injected script runs', async () => {
    await admin.evaluate(() => {
      document.body.insertAdjacentHTML(
        'beforeend',
        '<img src="data:," onerror="document.title = 1">',
      );
    });
    await expect.poll(() => errors.join()).toContain('Content Security Policy');
    await expect(admin).not.toHaveTitle('1');
  });

  await test.step('Deactivation', async () => {
    await follow('People');
    await press(admin, 'Manage Test colleague');
    await press(admin, 'Deactivate');
    await expect(admin.getByRole('row', { name: /Test colleague Deactivated/ })).toBeVisible();
    await page.reload();
    await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  });

  await test.step('Health, and a clean stop', async () => {
    const health = await admin.request.get('/api/health', { headers: { host: 'balancer' } });
    expect(await health.json()).toEqual({ status: 'ok' });
    const headers = { origin: 'https://elsewhere.example' };
    const crossSite = await admin.request.post('/api/trpc/listPeople', { headers, data: {} });
    const linked = await admin.request.get('/api/trpc/listPeople');
    expect([crossSite.status(), linked.status()]).toEqual([403, 405]);
    await wardlab.stop();
    const last = JSON.parse(wardlab.log.trim().split('\n').at(-1)!);
    expect(last).toMatchObject({ level: 'info', message: 'Wardlab has stopped.' });
  });
});
