// The ways that aggregates leak, where the gate has a defence. docs/privacy.md lists them.
import { describe, expect, it } from 'vitest';
import { addSmallHospital } from '../../testing/small-hospital';
import { releaseCodeIndex, releaseDictionaryMatches } from '../codes';
import { PLANTED, PLANTED_SBP, plantedWard, study } from '../testing/planted-ward';

const { explore, approved, whileOpen } = plantedWard();
const variableIn = (results, name) => results.analyses.table.variables[name];
const numbersIn = (value) => {
  if (typeof value === 'number') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(numbersIn) : [];
};
/** Whether any figure, or any figure less one or two others, is this count. */
function givesBack(results, count) {
  const figures = [0, ...new Set(numbersIn([results.cohort, results.analyses]))];
  return figures.some((a) => figures.some((b) => figures.some((c) => a - b - c === count)));
}

describe('subtraction inside one output', () => {
  it.each([
    ['wards of 3, 45 and 65', study('wait < 113', { describe: ['ward'] })],
    ['groups of those wards', study('wait < 113', { describe: ['clinic'], by: 'ward' })],
    ['a step from 113 to 110', study(['wait < 113', { exclude: 'ward == "Leprosy"' }])],
    [
      'three missing values',
      study('wait < 113', { variables: { x: 'if(wait < 3, null, wait > 50)' } }),
    ],
  ])('does not give back the 3 in %s', async (_, spec) => {
    expect(givesBack(await whileOpen(() => explore(spec)), 3)).toBe(true);
    expect(givesBack(await explore(spec), 3)).toBe(false);
    expect(givesBack(await approved(spec), 3)).toBe(false);
  });

  it('counts the 3 with another ward, so that totals and percentages are of what is shown', async () => {
    const results = await approved(study('wait < 113', { describe: ['ward'] }));
    expect(variableIn(results, 'ward')).toMatchObject({
      n: 113,
      levels: { 'Birch or a rare value': 48, Cedar: 65 },
    });
  });
});

it('gives no mean so precise that only one denominator fits', async () => {
  const spec = study('wait < 113', { variables: { x: 'if(wait < 2, null, sbp)' } });
  /** Pressures are whole, so the mean times the number of them is too. */
  const missingThatFit = (results) =>
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].filter((missing) => {
      const total = variableIn(results, 'x').mean * (113 - missing);
      return Math.abs(total - Math.round(total)) < 1e-6;
    });
  expect(missingThatFit(await whileOpen(() => explore(spec)))).toEqual([2]);
  expect(missingThatFit(await approved(spec))).toHaveLength(10);
});

describe('differencing', () => {
  const meanUnder = async (where, changes) =>
    variableIn(await explore(study(where, { describe: ['sbp'] }), changes), 'sbp').mean;
  const extra = async () =>
    41 * (await meanUnder('wait < 41')) - 40 * (await meanUnder('wait < 40'));

  it('does not find the 202 between the means of 40 and 41 patients', async () => {
    expect(await whileOpen(extra)).toBeCloseTo(PLANTED_SBP, 9);
    expect(Math.abs((await extra()) - PLANTED_SBP)).toBeGreaterThan(20);
  });

  it('gives the same figures however far out the planted value is', async () => {
    const figures = async (value) => {
      const variables = { x: `if(${PLANTED}, ${value}, sbp)` };
      return variableIn(await explore(study('wait < 113', { variables })), 'x');
    };
    const shift = async () => (await figures('1e9')).mean - (await figures('sbp')).mean;
    expect(await whileOpen(shift)).toBeGreaterThan(1e6);
    expect(Math.abs(await shift())).toBeLessThan(5);
  });

  it('has no fresh noise to average, whoever asks and in whatever words', async () => {
    const wordings = [
      'wait < 41',
      'wait * 2 <= 81',
      'not (wait > 40.5)',
      `wait < 40 or ${PLANTED}`,
    ];
    const means = [];
    for (const where of wordings) means.push(await meanUnder(where, { userId: where }));
    expect(new Set(means).size).toBe(1);
    expect(means[0]).not.toBe(122);
  });
});

describe('an expression that singles someone out', () => {
  it.each([
    `if(${PLANTED}, 1e9, 0)`,
    `if(${PLANTED}, sbp, 0)`,
    `if(${PLANTED}, sbp, null)`,
    `if(${PLANTED}, sbp * 1e6, age)`,
    `${PLANTED} and sbp > 200`,
    `category(if(${PLANTED}, sbp, 0))`,
  ])('gives nothing that turns on their value: %s', async (x) => {
    const [high, low] = [x, x.replace(/sbp|1e9/, '($& * 0.9)')].map((each) =>
      study('wait < 570', { variables: { x: each } }),
    );
    const both = async (ask) => [variableIn(await ask(high), 'x'), variableIn(await ask(low), 'x')];
    const [openHigh, openLow] = await whileOpen(() => both(explore));
    expect(openHigh).not.toEqual(openLow);
    const [exactHigh, exactLow] = await both(approved);
    expect(exactHigh).toEqual(exactLow);
    expect(exactHigh.mean ?? null).toBeNull();
  });

  it('gives the same answer for a cohort of one as for a cohort of nobody', async () => {
    const both = async () => {
      const ask = async (least) => {
        const { cohort, ...rest } = await explore(
          study(`${PLANTED} and sbp > ${least}`, { describe: ['age'] }),
        );
        return { ...rest, steps: cohort.attrition.map(({ label, ...figures }) => figures) };
      };
      return [await ask(200), await ask(210)];
    };
    const [openOne, openNone] = await whileOpen(both);
    expect(openOne).not.toEqual(openNone);
    const [one, none] = await both();
    expect(one).toEqual(none);
  });
});

it('does not say that everyone in a group has something, or that nobody has', async () => {
  const variables = {
    group: 'wait < 40',
    all: 'wait < 40 or age > 60',
    none: 'wait >= 40 and age > 60',
  };
  const spec = study('wait < 570', { variables, describe: ['all', 'none'], by: 'group' });
  const yesInGroup = ({ analyses }) =>
    Object.values(analyses.table.groups.true.variables).map(({ levels }) => levels.true);
  expect(yesInGroup(await whileOpen(() => explore(spec)))).toEqual([40, 0]);
  expect(yesInGroup(await explore(spec))).toEqual([null, null]);
  expect(yesInGroup(await approved(spec))).toEqual([null, null]);
});

it.each([
  ['a ward of three patients', 'ward', 'Leprosy'],
  ['a clinic of one patient’s 30 visits', 'clinic', 'Dialysis'],
])('does not name %s, as a level or as a group', async (_, name, label) => {
  const spec = study([], { describe: [name, 'age'], by: name });
  expect(JSON.stringify(await whileOpen(() => explore(spec)))).toContain(label);
  expect(JSON.stringify([await explore(spec), await approved(spec)])).not.toContain(label);
});

it('lists no code that two patients have, and does not find it in a dictionary cut to fit', async () => {
  const { id } = await addSmallHospital();
  const table = 'diagnoses_icd';
  const search = async () =>
    JSON.stringify([
      await releaseCodeIndex(id, table, 'clinician'),
      await releaseDictionaryMatches(id, { table, query: 'amyloidosis' }, 'clinician'),
    ]);
  expect(await whileOpen(search)).toMatch(/E851.*amyloidosis/);
  expect(await search()).toContain('Pneumonia');
  expect(await search()).not.toMatch(/E85|amyloidosis/);
});

it('does not count one patient’s 30 visits as a cohort', async () => {
  const spec = study('clinic == "Dialysis"');
  expect((await whileOpen(() => explore(spec))).cohort.entries).toBe(30);
  expect((await approved(spec)).cohort.entries).toBeNull();
});

it('reports the same progress for a cohort of one, of nobody and of hundreds', async () => {
  const progressOf = async (where) => {
    const heard = [];
    const onProgress = (progress) => heard.push(progress);
    const rate = { kind: 'incidence', outcome: 'died', time: 'days' };
    await approved(study(where, { analyses: { rate } }), { onProgress });
    return heard;
  };
  const ofHundreds = await progressOf('wait < 570');
  expect(ofHundreds.length).toBeGreaterThan(2);
  expect(await progressOf(PLANTED)).toEqual(ofHundreds);
  expect(await progressOf('wait < 0')).toEqual(ofHundreds);
});
