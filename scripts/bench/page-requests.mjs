// What a page asks of the server: recorded in Chromium, so that it follows the app, and then replayed.
import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { chromium } from '@playwright/test';
import { provideBrowser } from '../setup/browser.mjs';

/** A browser keeps these after its first visit. */
const CACHED = /^\/(_next\/static\/|icon\.svg)/;
/** A page may wait a moment before it counts a cohort, so it is over only after a silence. */
const SILENCE_MS = 1500;

function swap(text, from, to) {
  return Object.keys(from).reduce((result, name) => result?.replaceAll(from[name], to[name]), text);
}

function kindOf(path, headers) {
  if (headers['next-router-prefetch']) return 'prefetch';
  return /^\/api\/trpc\/(\w+)/.exec(path)?.[1] ?? 'HTML';
}

async function recordPage(context, path) {
  const page = await context.newPage();
  const requests = [];
  const ended = new Set();
  page.on('request', (request) => {
    const { pathname, search } = new URL(request.url());
    if (CACHED.test(pathname)) return;
    const headers = request.headers();
    requests.push({
      original: request,
      kind: kindOf(pathname, headers),
      method: request.method(),
      path: pathname + search,
      headers: JSON.stringify(headers),
      body: request.postData(),
      after: requests.flatMap(({ original }, place) => (ended.has(original) ? [place] : [])),
    });
  });
  page.on('response', (response) => ended.add(response.request()));
  page.on('requestfailed', (request) => ended.add(request));
  await page.goto(path, { waitUntil: 'networkidle' });
  for (let answered = 0; answered < requests.length;) {
    answered = requests.filter(({ original }) => ended.has(original)).length;
    await page.waitForTimeout(SILENCE_MS);
  }
  await page.close();
  return requests;
}

export async function recordPages(url, paths, { cookie }) {
  const browser = await chromium.launch({ executablePath: await provideBrowser() });
  try {
    const context = await browser.newContext({
      baseURL: url,
      viewport: { width: 1440, height: 900 },
    });
    const [name, value] = cookie.split('=');
    await context.addCookies([{ name, value, url }]);
    const pages = [];
    for (const path of paths) pages.push(await recordPage(context, path));
    return pages;
  } finally {
    await browser.close();
  }
}

/** One person's browser, with Chromium's six connections. Their ids replace the `recorded` person's. */
export function browserOf(url, { cookie, ids }, recorded) {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 6, timeout: 60_000 });
  const own = (text) => swap(text, recorded.ids, ids);

  async function statusOf(path, request) {
    const { method, body } = request;
    const headers = { ...JSON.parse(own(request.headers)), cookie, 'accept-encoding': 'gzip' };
    const sent = http.request(url + own(path), { agent, method, headers }).end(own(body));
    const [response] = await once(sent, 'response');
    await buffer(response);
    // Next's own requests end in a hash of their headers, which it corrects for another study.
    const isRehashed = response.statusCode === 307 && path.includes('_rsc=');
    return isRehashed ? statusOf(response.headers.location, request) : response.statusCode;
  }

  async function send(request) {
    const start = performance.now();
    const status = await statusOf(request.path, request).catch(({ code }) => code);
    return { kind: request.kind, status, ms: performance.now() - start };
  }

  /** Each request waits for those that had been answered when the real page sent it. */
  return function open(requests) {
    const replies = [];
    for (const request of requests) {
      const earlier = Promise.all(request.after.map((place) => replies[place]));
      replies.push(earlier.then(() => send(request)));
    }
    return Promise.all(replies);
  };
}
