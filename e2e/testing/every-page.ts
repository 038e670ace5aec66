// A walk over every page that the app has, found from its files, so that none can be left out.
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './accessibility';
import { MARKERS } from './marked-data';

const APP = path.resolve(import.meta.dirname, '../../app');
const TABLET = { width: 820, height: 1180 };
const QUIET_MS = 100;
const FOR_ANOTHER_ROLE = /^This page is for /;

/** Such as `/studies/[studyId]/plan`. A folder in brackets only groups pages. */
function routesOfApp(): string[] {
  const files = readdirSync(APP, { recursive: true, encoding: 'utf8' });
  return files
    .filter((file) => path.basename(file) === 'page.tsx')
    .map((file) => file.split(path.sep).slice(0, -1))
    .map((folders) => `/${folders.filter((folder) => !folder.startsWith('(')).join('/')}`)
    .sort();
}

/** A value for each part of a route, such as `studyId`. A whole route may have an address too. */
export type Samples = Record<string, string>;

function addressOf(route: string, samples: Samples): string {
  const filled = route.replace(/\[(\w+)\]/g, (_, part) => {
    expect(samples, `${route} needs a sample of ${part}`).toHaveProperty(part);
    return samples[part];
  });
  return samples[route] ?? filled;
}

/** As a link would, which is far quicker than loading the app again. */
async function moveTo(page: Page, address: string) {
  const from = page.url();
  await page.evaluate(`next.router.push(${JSON.stringify(address)})`);
  await page.waitForURL(({ href }) => href !== from, { waitUntil: 'commit' });
}

function watch(page: Page) {
  const errors: string[] = [];
  const awaited = new Set();
  let lastHeard = Date.now();
  const hear = (request) => awaited.delete(request) && (lastHeard = Date.now());
  page.on('pageerror', ({ message }) => errors.push(message));
  page.on('console', (line) => line.type() === 'error' && errors.push(line.text()));
  page.on('request', (request) => request.url().includes('/api/') && awaited.add(request));
  page.on('requestfinished', hear);
  page.on('requestfailed', hear);
  // A request that is left behind by the last page may never be heard of again.
  page.on('domcontentloaded', () => awaited.clear());

  async function settled() {
    await expect(page.getByRole('heading', { level: 1 })).toHaveCount(1);
    await expect(async () => {
      expect(await page.locator('.lucide-loader-circle').count()).toBe(0);
      expect(awaited.size === 0 && Date.now() - lastHeard > QUIET_MS).toBe(true);
    }).toPass({ intervals: [QUIET_MS / 2], timeout: 60_000 });
  }

  return async function expectSound(where: string) {
    await settled();
    const { text, excess } = await page.evaluate(() => {
      const { textContent, scrollWidth, clientWidth } = document.documentElement;
      return { text: textContent.replaceAll(',', ''), excess: scrollWidth - clientWidth };
    });
    const markers = Object.values(MARKERS).filter((marker) => text.includes(marker));
    const failures = await page.getByRole('main').getByRole('alert').allInnerTexts();
    expect
      .soft({ errors: errors.splice(0), failures, markers, excess }, where)
      .toEqual({ errors: [], failures: [], markers: [], excess: 0 });
  };
}

/**
 * Each person opens each page, and each of its tabs, on a tablet. A page must show its own
 * content, under its own title, to at least one of them, who also checks it with axe.
 */
export async function walkEveryPage(people: Record<string, Page>, samples: Samples) {
  const routes = routesOfApp();
  const titles = new Map<string, string>();
  const redirected = new Set<string>();

  for (const [role, page] of Object.entries(people)) {
    const expectSound = watch(page);
    const viewport = page.viewportSize()!;
    await page.setViewportSize(TABLET);
    await page.goto('/account');
    await expectSound(`the start, as ${role}`);
    for (const route of routes) {
      const address = addressOf(route, samples);
      await (titles.has(route) ? moveTo(page, address) : page.goto(address));
      await expectSound(`${route}, as ${role}`);
      const title = await page.title();
      if (!page.url().endsWith(address)) redirected.add(route);
      if (FOR_ANOTHER_ROLE.test(title) || redirected.has(route)) continue;

      if (!titles.has(route)) await expectAccessible(page);
      titles.set(route, title);
      const tabs = page.getByRole('tab');
      for (let place = 1; place < (await tabs.count()); place++) {
        await tabs.nth(place).click();
        await expectSound(`tab ${place + 1} of ${route}, as ${role}`);
      }
    }
    await page.setViewportSize(viewport);
  }

  const named = [...titles.values()];
  expect.soft(named.filter((title, place) => named.indexOf(title) < place)).toEqual([]);
  return { unseen: routes.filter((route) => !titles.has(route)) };
}
