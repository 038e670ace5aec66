// What the gate only slows. docs/privacy.md quotes these figures, so change both together.
import { describe, expect, it } from 'vitest';
import { sum } from '@/lib/stats/descriptive';
import { db } from '../../db/client';
import { releaseDraft } from '../checklist';
import { DAILY_QUERY_LIMIT } from '../daily-limit';
import { importRows, PLANTED, PLANTED_SBP, plantedWard, ROWS } from '../testing/planted-ward';
import { study, fixSecret } from '../testing/planted-ward';

const { request, explore, submit, whileOpen, alerts } = plantedWard();
const range = (count) => [...Array(count).keys()];
const mean = (values) => sum(values) / values.length;
const tenths = (value) => Number(value.toFixed(1));
const countOf = async (where, changes) => (await explore(study(where), changes)).cohort.entries;

/** One query, however many sets it counts. */
async function countsInOneQuery(tests) {
  const variables = Object.fromEntries(tests.map((test, place) => [`v${place}`, test]));
  const { analyses } = await explore(study('wait < 570', { variables }));
  return Object.values(analyses.table.variables).map(({ levels }) => levels.true);
}

/** What one attempt gives in each of five installations. */
async function underFiveSecrets(attempt) {
  const outcomes = [];
  for (const place of range(5)) {
    await fixSecret(`secret ${place}`);
    outcomes.push(await attempt());
  }
  return outcomes;
}

const errorOf = (estimates, truth) => tenths(mean(estimates.map((each) => Math.abs(each - truth))));

it('differencing two means misses the planted pressure widely', async () => {
  const meanOf = async (where) =>
    (await explore(study(where, { describe: ['sbp'] }))).analyses.table.variables.sbp.mean;
  const estimates = await underFiveSecrets(
    async () => 41 * (await meanOf('wait < 41')) - 40 * (await meanOf('wait < 40')),
  );
  expect(errorOf(estimates, PLANTED_SBP)).toBe(97.6);
});

describe('a tracker for a ward of three', () => {
  const RARE = 'ward == "Leprosy"';
  /** count(C or T) + count(C or not T) − count(all) = count(C) (Denning and others 1979). */
  const halves = (wait) => [
    `${RARE} or wait < ${wait}`,
    `${RARE} or wait >= ${wait} and wait < 570`,
  ];

  it('is out by about its own size when it is used once', async () => {
    const [first, second] = halves(300);
    const track = async () =>
      (await countOf(first)) + (await countOf(second)) - (await countOf('wait < 570'));
    expect(await whileOpen(track)).toBe(3);
    expect(errorOf(await underFiveSecrets(track), 3)).toBe(3.4);
  });

  it('finds the three when many are averaged in one query, which raises no alert', async () => {
    const waits = range(30).map((place) => 100 + 12 * place);
    // Each pair less the same pair without the ward, so that the total's own noise cancels.
    const tests = waits.flatMap((wait) => [halves(wait)[1], `wait >= ${wait} and wait < 570`]);
    const estimates = await underFiveSecrets(async () => {
      const counts = await countsInOneQuery(tests);
      return mean(waits.map((_, place) => counts[2 * place] - counts[2 * place + 1]));
    });
    expect(errorOf(estimates, 3)).toBe(0.2);
    expect([await db.release.count(), await alerts()]).toEqual([1, []]);
  });
});

it('splitting 203 patients in 30 ways averages out most of the noise, and raises alerts', async () => {
  const sums = [];
  for (const wait of range(30).map((place) => 30 + 5 * place)) {
    sums.push(
      (await countOf(`wait < ${wait}`)) + (await countOf(`wait >= ${wait} and wait < 203`)),
    );
  }
  expect([await countOf('wait < 203'), tenths(mean(sums))]).toEqual([205, 202.2]);
  expect(await alerts()).toEqual([31, 30]);
});

describe('a criterion for one known patient', () => {
  const removing = (least) => ({ exclude: `${PLANTED} and sbp >= ${least}` });
  const removals = async (leasts) =>
    (await explore(study(leasts.map(removing)))).cohort.attrition
      .slice(1)
      .map(({ removed }) => removed);

  it('reads their value in eight queries, which raises an alert', async () => {
    let value = 0;
    for (let step = 128; step >= 1; step /= 2) {
      const [removed] = await removals([value + step]);
      if (removed !== 0) value += step;
    }
    expect([value, await db.release.count(), await alerts()]).toEqual([PLANTED_SBP, 8, [8]]);
  });

  it('reads it in one query of 50 steps, which raises an alert too', async () => {
    const leasts = range(50).map((place) => 230 - place);
    expect(leasts[(await removals(leasts)).indexOf(null)]).toBe(PLANTED_SBP);
    expect(await alerts()).toEqual([50]);
  });

  it('answers one yes or no with no alert', async () => {
    expect([await removals([200]), await removals([210]), await alerts()]).toEqual([
      [null],
      [0],
      [],
    ]);
  });
});

it('a refusal at the threshold answers a yes or no about one patient, with no alert', async () => {
  const isShown = async (least) =>
    (await countOf(`wait < 10 or ${PLANTED} and sbp >= ${least}`)) !== null;
  expect([await isShown(200), await isShown(210), await alerts()]).toEqual([true, false, []]);
});

it('a refresh with one more patient is blurred as any difference is', async () => {
  const versionOf = async (count, changes) => {
    const { id } = await importRows('growing', ROWS.slice(0, count), changes);
    return { datasetVersionId: id, studyId: null, userId: null };
  };
  const [before, after] = [await versionOf(40), await versionOf(41, { newVersion: true })];
  const spec = study([], { describe: ['sbp'] });
  const meanIn = async (version) =>
    (await explore(spec, version)).analyses.table.variables.sbp.mean;
  const extra = async () => 41 * (await meanIn(after)) - 40 * (await meanIn(before));
  expect(errorOf(await underFiveSecrets(extra), PLANTED_SBP)).toBe(97.6);
});

it('a checklist’s drafts count against the daily limit', async () => {
  const card = { kind: 'checklist', outcome: 'died', predictors: ['age'] };
  const spec = study('wait < 570', { analyses: { card } });
  await submit(spec, 'approved');
  const { datasetVersionId, userId } = request;
  const draft = { datasetVersionId, userId, kind: 'checklist', precision: 'approximate' };
  await db.release.createMany({
    data: range(DAILY_QUERY_LIMIT).map((key) => ({
      ...draft,
      key: `${key}`,
      request: {},
      result: {},
    })),
  });
  await expect(releaseDraft({ ...request, spec }, { name: 'card' })).rejects.toMatchObject({
    kind: 'limit',
  });
});
