import { expect, type Browser, type Page } from '@playwright/test';
import { startModelServer, type Script } from '../../server/agents/testing/model-server';
import { startPubMedServer } from '../../server/literature/testing/pubmed-server';
import type { Installation } from './installation';
import { MARKERS } from './marked-data';
import { downloadText, PASSWORD, signIn } from './pages';
import { startRecordingProxy } from './recording-proxy';

/** A real installation, with accounts and no demo, in which every way out is recorded. */
export async function watchHospital(wardlab: Installation, browser: Browser, script?: Script) {
  const proxy = await startRecordingProxy(wardlab.port);
  const pubmed = await startPubMedServer();
  const model = script && (await startModelServer(script));
  Object.assign(wardlab.env, {
    WARDLAB_URL: proxy.url,
    WARDLAB_PUBMED_URL: pubmed.url,
    ...(model && { WARDLAB_MODEL_URL: model.url, WARDLAB_MODEL: 'scripted' }),
  });
  const exports: string[] = [];
  const pages: Page[] = [];

  async function pageFor(email: string, password: string): Promise<Page> {
    const page = await browser.newPage({ baseURL: proxy.url });
    pages.push(page);
    await signIn(page, email, password);
    return page;
  }

  const channels = () => ({
    response: proxy.responses(),
    prompt: model?.requests.map(({ body }) => JSON.stringify(body)) ?? [],
    pubmed: pubmed.requests.map((request) => JSON.stringify(request)),
    log: [wardlab.log],
    export: exports,
  });

  return {
    channels,
    pubmed,

    /** Starts the app, and signs in an admin, a clinician and a reviewer in browsers of their own. */
    async open() {
      const email = 'admin@example.org';
      const printed = await wardlab.command(
        'create-admin',
        '--name',
        'Test admin',
        '--email',
        email,
      );
      await wardlab.start();
      const admin = await pageFor(email, printed.trim().split(' ').at(-1)!);
      await admin.getByRole('link', { name: 'People', exact: true }).click();
      const form = admin.getByRole('region', { name: 'Add a person' });
      for (const role of ['clinician', 'reviewer']) {
        await form.getByLabel('Full name').fill(`Test ${role}`);
        await form.getByLabel('E-mail').fill(`${role}@example.org`);
        await form.getByLabel('First password').fill(PASSWORD);
        await form.getByLabel('Clinician').setChecked(role === 'clinician');
        await form.getByLabel('Reviewer').setChecked(role === 'reviewer');
        await form.getByRole('button', { name: 'Add person' }).click();
        await expect(admin.getByRole('row', { name: `Test ${role}` })).toBeVisible();
        await expect(form.getByLabel('Full name')).toBeEmpty();
      }
      await admin.getByRole('link', { name: 'Datasets', exact: true }).click();
      return {
        admin,
        clinician: await pageFor('clinician@example.org', PASSWORD),
        reviewer: await pageFor('reviewer@example.org', PASSWORD),
      };
    },

    async download(page: Page, button: string): Promise<string> {
      const text = await downloadText(page, button);
      exports.push(text);
      return text;
    },

    /** Each kind of marker that has got out, and where: "name in export". */
    leaks(): string[] {
      return Object.entries(channels()).flatMap(([channel, texts]) => {
        // An id might be printed as a number, with separators.
        const everything = texts.join('\n').replaceAll(',', '').toLowerCase();
        return Object.entries(MARKERS)
          .filter(([, marker]) => everything.includes(marker.toLowerCase()))
          .map(([kind]) => `${kind} in ${channel}`);
      });
    },

    async close() {
      for (const page of pages) await page.context().close();
      proxy.close();
      await pubmed.close();
      await model?.close();
    },
  };
}

export type WatchedHospital = Awaited<ReturnType<typeof watchHospital>>;
