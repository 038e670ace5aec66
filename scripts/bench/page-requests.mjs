// What a page asks of the server: recorded in Chromium, so that it follows the app, and then replayed.
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { chromium } from '@playwright/test';
import { provideBrowser } from '../setup/browser.mjs';

/** A browser keeps these after its first visit. */
const CACHED = /^\/(_next\/static\/|icon\.svg)/;
const STUDY = 'STUDY_ID';

function kindOf(path, headers) {
  if (headers['next-router-prefetch']) return 'prefetch';
  return /^\/api\/trpc\/(\w+)/.exec(path)?.[1] ?? 'HTML';
}

async function recordPage(context, path, studyId) {
  const page = await context.newPage();
  const requests = [];
  const ended = new Set();
  const general = (text) => text?.replaceAll(studyId, STUDY);
  page.on('request', (request) => {
    const { pathname, search } = new URL(request.url());
    if (CACHED.test(pathname)) return;
    const headers = request.headers();
    requests.push({
      original: request,
      kind: kindOf(pathname, headers),
      method: request.method(),
      path: general(pathname + search),
      headers: general(JSON.stringify(headers)),
      body: general(request.postData()),
      after: requests.flatMap(({ original }, place) => (ended.has(original) ? [place] : [])),
    });
  });
  page.on('response', (response) => ended.add(response.request()));
  await page.goto(path.replace(STUDY, studyId), { waitUntil: 'networkidle' });
  // A page may wait before it counts a cohort.
  await page.waitForTimeout(1000);
  await page.close();
  return requests;
}

/** `STUDY_ID` in a path stands for the person's study. */
export async function recordPages(url, paths, { cookie, studyId }) {
  const browser = await chromium.launch({ executablePath: await provideBrowser() });
  try {
    const context = await browser.newContext({
      baseURL: url,
      viewport: { width: 1440, height: 900 },
    });
    const [name, value] = cookie.split('=');
    await context.addCookies([{ name, value, url }]);
    const pages = [];
    for (const path of paths) pages.push(await recordPage(context, path, studyId));
    return pages;
  } finally {
    await browser.close();
  }
}

/** One person's browser, with the six connections that Chromium allows. */
export function browserOf(url, { cookie, studyId }) {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 6, timeout: 60_000 });
  const own = (text) => text?.replaceAll(STUDY, studyId);

  async function send({ kind, method, path, headers, body }) {
    const start = performance.now();
    const allHeaders = { ...JSON.parse(own(headers)), cookie, 'accept-encoding': 'gzip' };
    const status = await new Promise((resolve, reject) => {
      http
        .request(url + own(path), { agent, method, headers: allHeaders }, (response) =>
          buffer(response).then(() => resolve(response.statusCode), reject),
        )
        .on('error', reject)
        .end(own(body));
    }).catch(({ code }) => code);
    return { kind, status, ms: performance.now() - start };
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
