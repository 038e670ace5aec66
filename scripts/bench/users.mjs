// People open pages of the built app, on a PostgreSQL server, while its worker trains models.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { buildWebApp } from '../setup/build.mjs';
import { root } from '../setup/root.mjs';
import { hospital, scratchDatabase } from './hospital.mjs';
import { stepsIn } from './measure.mjs';
import { browserOf, recordPages } from './page-requests.mjs';

const USERS = Number(process.argv[3] ?? 50);
const PATIENTS = 10_000;
/** Two are run at a time, so that one trains while the next is being started. */
const MODELS = 20;
const SECONDS = 60;
const THINKING_MS = [5000, 15_000];
const TARGET_MS = 300;

const STEPS = ['plan', 'literature', 'cohort', 'irb', 'vibe-ml', 'report'];

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function startApp() {
  const program = path.join(root, 'scripts', 'wardlab.mjs');
  const app = spawn(process.execPath, [program, 'start'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(app, 'exit');
  await new Promise((resolve, reject) => {
    app.stdout.on('data', (text) => text.includes('is ready') && resolve());
    void ended.then(() => reject(new Error('Wardlab did not start.')));
  });
  return () => app.kill() && ended;
}

/** Runs one study after another, and follows each as its page does. */
async function train(url, { cookie, studyIds }, signal, onPoll) {
  async function call(tool, studyId) {
    const response = await fetch(`${url}/api/trpc/${tool}`, {
      method: 'POST',
      headers: { cookie, 'content-type': 'application/json' },
      body: JSON.stringify({ studyId }),
    });
    const { result, error } = await response.json();
    if (error) throw new Error(`${tool}: ${error.message}`);
    return result.data;
  }
  for (let studyId = studyIds.pop(); studyId; studyId = studyIds.pop()) {
    let job = await call('startRun', studyId);
    while (['queued', 'running'].includes(job.status)) {
      if (signal.aborted) return call('cancelRun', studyId);
      await sleep(700);
      job = await call('getProgress', studyId);
      onPoll(job);
    }
    if (job.status !== 'done') throw new Error(job.message);
  }
  throw new Error(`All ${MODELS} models were trained before the minute was over.`);
}

async function browse(open, pages, seed, signal) {
  const random = xoroshiro128plus(seed);
  random.jump();
  const views = [];
  let pause = uniformInt(random, 0, THINKING_MS[1]);
  while (await sleep(pause, true, { signal }).catch(() => false)) {
    const start = performance.now();
    const replies = await open(pages[uniformInt(random, 0, pages.length - 1)]);
    views.push({ replies, ms: performance.now() - start });
    pause = uniformInt(random, ...THINKING_MS);
  }
  return views;
}

function summaryOf(timed) {
  const times = timed.map(({ ms }) => Math.round(ms)).sort((a, b) => a - b);
  const at = (share) => times[Math.ceil(share * times.length) - 1];
  return { count: times.length, 'median ms': at(0.5), '95th ms': at(0.95), 'slowest ms': at(1) };
}

function report(views, polls) {
  const replies = views.flatMap((view) => view.replies);
  // Nobody waits for a prefetch. They add to the load, but would flatter the percentile.
  const awaited = summaryOf(replies.filter(({ kind }) => kind !== 'prefetch'));
  const kinds = [...new Set(replies.map(({ kind }) => kind))].sort();
  const byKind = kinds.map((kind) => [kind, summaryOf(replies.filter((one) => one.kind === kind))]);
  console.table({
    ...Object.fromEntries(byKind),
    'HTML and tRPC': awaited,
    'Whole pages': summaryOf(views),
  });

  const errors = replies.filter(({ status }) => status !== 200);
  const running = polls.filter(({ status }) => status === 'running').length;
  const finished = polls.filter(({ status }) => status === 'done').length;
  console.log(`${USERS} users made ${replies.length} requests in ${SECONDS} s.`);
  console.log(`Runs were under way at ${running} of ${polls.length} looks; ${finished} finished.`);
  const faults = new Set(errors.map(({ kind, status }) => `${kind}: ${status}`));
  console.log([`${errors.length} failed.`, ...faults].join('\n'));
  const isMet = errors.length === 0 && awaited['95th ms'] < TARGET_MS;
  console.log(`The target, under ${TARGET_MS} ms with no error, is ${isMet ? 'met' : 'missed'}.`);
  if (!isMet) process.exitCode = 1;
}

async function measureLoad(url, { readers, trainer }) {
  console.error('Recording the pages…');
  const [first] = readers;
  const steps = STEPS.map((step) => `/studies/${first.ids.study}/${step}`);
  const pages = await recordPages(url, ['/', '/studies', ...steps], first);
  const finished = new AbortController();
  const polls = [];
  const training = Promise.all(
    [1, 2].map(() => train(url, trainer, finished.signal, (job) => polls.push(job))),
  );
  while (!polls.some(({ leaderboard }) => leaderboard)) await Promise.race([training, sleep(200)]);

  console.error('Browsing…');
  polls.length = 0;
  const browsing = readers.map((each, seed) =>
    browse(browserOf(url, each, first), pages, seed, AbortSignal.timeout(SECONDS * 1000)),
  );
  const [views] = await Promise.all([
    Promise.all(browsing).finally(() => finished.abort()),
    training,
  ]);
  report(views.flat(), polls);
}

export async function bench(folder) {
  await buildWebApp();
  const database = await scratchDatabase();
  const port = await freePort();
  Object.assign(process.env, { DATABASE_URL: database.url, PORT: port, WARDLAB_DEMO: 'off' });
  let stopApp;
  try {
    const { name } = await hospital(folder, PATIENTS);
    const people = await stepsIn('users-steps')('addPeople', USERS, MODELS, name);
    stopApp = await startApp();
    await measureLoad(`http://127.0.0.1:${port}`, people);
  } finally {
    await stopApp?.();
    await database.drop();
  }
}
