// Two `wardlab start` on one PostgreSQL server. The test stands where a TLS proxy would, and needs no browser.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import pg from 'pg';
import { WARD_STUDY, wardCsv } from '../server/testing/ward';
import { Installation } from './testing/installation';
import { PASSWORD } from './testing/pages';

const ADDRESS = new URL('https://wardlab.example.org');
const EMAIL = 'admin@example.org';
const DAILY_LIMIT = 2000;

test.skip(!process.env.WARDLAB_TEST_DATABASE_URL, 'It needs a PostgreSQL server.');

const apps: Installation[] = [];
test.afterAll(async () => {
  for (const app of apps.toReversed()) await app.remove();
});

test('two apps on one database act as one', async ({ request }) => {
  const [first, second] = [await Installation.create(), await Installation.create()];
  apps.push(first, second);
  await first.preferDatabaseServer();
  first.env.WARDLAB_URL = ADDRESS.origin;
  Object.assign(second.env, first.env, { PORT: String(second.port) });
  const file = path.join(first.folder, 'ward.csv');
  writeFileSync(file, wardCsv());
  const [created] = await Promise.all([
    first.command('create-admin', '--name', 'Test admin', '--email', EMAIL),
    second.command('import', file, '--name', 'ward', '--person', 'id'),
  ]);
  await Promise.all(apps.map((app) => app.start()));

  let cookie = '';
  let computers = 0;
  function send(app: Installation, route: string, data?: object) {
    const headers = {
      host: ADDRESS.host,
      origin: ADDRESS.origin,
      'content-type': 'application/json',
      'x-forwarded-for': `192.0.2.${++computers}`,
      cookie,
    };
    return request.post(`http://127.0.0.1:${app.port}/api/${route}`, { headers, data });
  }
  async function call(app: Installation, tool: string, input?: object) {
    const reply = await send(app, `trpc/${tool}`, input);
    expect(reply.ok(), await reply.text()).toBe(true);
    return (await reply.json()).result.data;
  }
  /** Sends them all at once, to each app by turns, and counts the replies of each status. */
  async function race(count: number, route: string, inputAt: (place: number) => object) {
    const replies = await Promise.all(
      Array.from({ length: count }, (_, place) => send(apps[place % 2], route, inputAt(place))),
    );
    const statuses: Record<number, number> = {};
    for (const reply of replies) statuses[reply.status()] = (statuses[reply.status()] ?? 0) + 1;
    return statuses;
  }

  const password = created.trim().split(' ').at(-1);
  const signedIn = await send(first, 'auth/sign-in/email', { email: EMAIL, password });
  cookie = signedIn.headers()['set-cookie'].split(';')[0];
  const { person } = await call(second, 'whoAmI');
  expect(person.name).toBe('Test admin');

  const [{ id: datasetId }] = (await call(first, 'listDatasets')).datasets;
  await call(first, 'setDatasetGrant', { datasetId, userId: person.id, granted: true });
  const text = JSON.stringify(WARD_STUDY);
  const { id: studyId } = await call(second, 'importStudyFile', { datasetId, text });
  const { spec, revision } = await call(first, 'getStudy', { studyId });
  const cohortFrom = (age: number) => ({
    studyId,
    spec: { ...spec, analyses: {}, cohort: { criteria: [{ include: `age >= ${age}` }] } },
  });

  await test.step('Of edits to one revision, one is kept', async () => {
    const editAt = (place: number) => ({ studyId, revision, spec: { ...spec, title: `${place}` } });
    expect(await race(6, 'trpc/saveSpec', editAt)).toEqual({ 200: 1, 409: 5 });
    const [here, there] = await Promise.all(apps.map((app) => call(app, 'getStudy', { studyId })));
    expect(here).toEqual({ ...there, revision: revision + 1 });
  });

  await test.step('One question has one noise, and one entry in the ledger', async () => {
    const asked = apps.map((app) => call(app, 'previewCohort', cohortFrom(40)));
    const [here, there] = await Promise.all(asked);
    expect(here.results.precision).toBe('approximate');
    expect(here).toEqual(there);
    expect((await call(second, 'readLedger', { studyId })).releases).toHaveLength(1);
  });

  await test.step('The last query of the day is answered once', async () => {
    const database = new pg.Client({ connectionString: first.env.DATABASE_URL });
    await database.connect();
    await database.query(
      `INSERT INTO "Release" (id, key, "userId", kind, precision, request, result)
       SELECT n, n, $1, 'preview', 'approximate', '{}', '{}' FROM generate_series(3, $2::int) n`,
      [person.id, DAILY_LIMIT],
    );
    await database.end();
    const statuses = await race(6, 'trpc/previewCohort', (place) => cohortFrom(50 + place));
    expect(statuses).toEqual({ 200: 1, 429: 5 });
  });

  await test.step('Events from both make one chain', async () => {
    const before = await call(first, 'verifyAuditLog');
    const personAt = (place: number) => ({
      name: 'Test colleague',
      email: `colleague${place}@example.org`,
      roles: ['clinician'],
    });
    expect(await race(20, 'trpc/addPerson', personAt)).toEqual({ 200: 20 });
    const after = await call(second, 'verifyAuditLog');
    expect(after).toMatchObject({ events: before.events + 20, brokenAt: null });
  });

  await test.step('Signing out of one signs out of both', async () => {
    await send(second, 'auth/sign-out', {});
    expect((await call(first, 'whoAmI')).person).toBeNull();
  });

  await test.step('Ten wrong passwords in all lock the account', async () => {
    const guess = () => ({ email: EMAIL, password: PASSWORD });
    expect(await race(14, 'auth/sign-in/email', guess)).toEqual({ 401: 10, 429: 4 });
  });
});
