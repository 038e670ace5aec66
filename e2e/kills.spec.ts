// Real processes, killed with SIGKILL in the middle of their work. No browser is used.
// `npm test` runs a few cases, and WARDLAB_TEST_KILLS=all every one.
import { randomInt } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test as base } from '@playwright/test';
import { ACTIVITIES, importWard, undisturbed } from './testing/kills/activities';
import { whyNoCluster } from './testing/kills/cluster';
import { haveEnded, kill } from './testing/kills/processes';
import { eventually, Site } from './testing/kills/site';

const isWhole = process.env.WARDLAB_TEST_KILLS === 'all';

const VICTIMS = {
  'the app': (site) => site.app,
  'the worker': (site) => site.workers(),
  'the database': (site) => site.databases('app', 'vault'),
  'the app’s store': (site) => site.databases('app'),
  'the vault': (site) => site.databases('vault'),
  everything: (site) => site.everything(),
};
/** On a server, the two are one. */
const EMBEDDED_ONLY = ['the app’s store', 'the vault'];

const SET_POINT = 'at a set point';
const MOMENTS = [SET_POINT, 'at a random moment'];
/** About as long as a job takes, with its wait for a worker. */
const LATEST_MOMENT_MS = 1500;

const ALWAYS_RUN = [
  `the app in an edit, ${SET_POINT}`,
  `the worker in an analysis, ${SET_POINT}`,
  `the database in an import, ${SET_POINT}`,
];

/** Unlike `Promise.all`, it leaves nothing running behind a failure. */
async function sideBySide(works) {
  await Promise.allSettled(works);
  return Promise.all(works);
}

/** The embedded folder is new, and is started on twice at the same moment. */
async function open(site) {
  if (site.cluster) await site.wardlab.start();
  else await site.startWithRival();
  await site.signUp();
  return { site, expected: await undisturbed(site) };
}

const test = base.extend({
  sites: [
    async ({}, provide) => {
      const databases = whyNoCluster ? ['embedded'] : ['embedded', 'server'];
      const sites = await Promise.all(databases.map(Site.create));
      try {
        await provide(await sideBySide(sites.map(open)));
      } finally {
        await Promise.all(sites.map((site) => site.remove()));
      }
    },
    { scope: 'worker', timeout: 180_000 },
  ],
  async newSite({}, provide) {
    const site = await Site.create('embedded');
    await provide(site);
    await site.remove();
  },
});

/** Starts again only what a service manager would: the app, and a server. Returns the survivors. */
async function killAndRestart(site, victim, hold) {
  const [app, workers] = [site.app, await site.workers()];
  const killed = await VICTIMS[victim](site);
  await kill(killed);
  await hold?.client?.end();
  await site.cluster?.start();
  if (killed.includes(app[0])) {
    await site.wardlab.start();
    await haveEnded(workers);
    return [];
  }
  return [...app, ...workers].filter((pid) => !killed.includes(pid));
}

async function runCase({ site, expected }, { victim, activity, moment }) {
  await site.isWell();
  const work = await ACTIVITIES[activity](site, expected);
  const hold = moment === SET_POINT ? await work.hold() : null;
  const jobId = await work.start();
  await (hold ? hold.reached(jobId) : sleep(randomInt(LATEST_MOMENT_MS)));
  if (hold && jobId) expect((await site.job(jobId)).status).toBe('running');

  const survivors = await killAndRestart(site, victim, hold);
  await site.isWell();
  if (jobId) await site.finished(jobId);
  // An embedded vault is started again only when it is next needed.
  if ((await site.databases('vault')).length === 0) await importWard(site);
  await work.check();
  expect(await site.everything()).toEqual(expect.arrayContaining(survivors));
  expect(await site.call('verifyAuditLog')).toMatchObject({ brokenAt: null });
  expect(site.wardlab.log, 'A patient’s id in the log').not.toContain('ZQ-');
}

const cases = Object.keys(VICTIMS).flatMap((victim) =>
  Object.keys(ACTIVITIES).flatMap((activity) =>
    MOMENTS.map((moment) => ({ victim, activity, moment })),
  ),
);

for (const each of cases) {
  const title = `${each.victim} in ${each.activity}, ${each.moment}`;
  if (!isWhole && !ALWAYS_RUN.includes(title)) continue;
  test(`loses nothing to a kill of ${title}`, async ({ sites }, info) => {
    const tried = sites.filter(({ site }) => !site.cluster || !EMBEDDED_ONLY.includes(each.victim));
    const step = (opened) => test.step(opened.site.database, () => runCase(opened, each));
    try {
      await sideBySide(tried.map(step));
    } finally {
      for (const { site } of tried) {
        await writeFile(info.outputPath(`${site.database}.log`), site.wardlab.log);
      }
    }
  });
}

if (whyNoCluster) test.skip(`kills on a PostgreSQL server. ${whyNoCluster}`, () => {});

if (isWhole) {
  test('loads the demo once, when two first starts come at the same moment', async ({
    newSite,
  }) => {
    newSite.wardlab.env.WARDLAB_DEMO = 'on';
    await newSite.startWithRival();
    expect(await newSite.query('app', 'SELECT example FROM "Study"')).toEqual([{ example: true }]);
  });

  test('refuses a second start on the same port, and goes on serving', async ({ newSite }) => {
    await newSite.wardlab.start();
    await expect(newSite.wardlab.command('start')).rejects.toThrow('is in use');
    await newSite.signUp();
    await undisturbed(newSite);
  });

  test('starts after kills at each stage of its first start', async ({ newSite }) => {
    newSite.wardlab.env.WARDLAB_DEMO = 'on';
    const hasRows = async (table) =>
      expect(await newSite.query('app', `SELECT 1 FROM "${table}"`)).not.toEqual([]);
    const stages = [
      async () => expect(await newSite.databases('app')).not.toEqual([]),
      () => hasRows('PendingImport'),
      () => hasRows('Study'),
    ];
    for (const stage of stages) {
      const starting = newSite.wardlab.start().catch(() => 'killed');
      await eventually(stage);
      await kill(await newSite.everything());
      expect(await starting).toBe('killed');
    }
    await newSite.wardlab.start();
    expect(await newSite.query('app', 'SELECT example FROM "Study"')).toEqual([{ example: true }]);
  });
}
