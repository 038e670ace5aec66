// Exact figures of two analyses can be subtracted. The gate does not stop it: the reviewer is told.
import { describe, expect, it } from 'vitest';
import { db } from '../../db/client';
import {
  importRows,
  PLANTED,
  PLANTED_SBP,
  plantedWard,
  ROWS,
  study,
} from '../testing/planted-ward';

const { approved, submit, cautionsFor } = plantedWard();
const ONE_VISIT = 'wait < 550';
/** The planted patient's pressure, and 0 for everyone else. */
const PLANTED_TERM = 'sbp * max(0, 1 - abs(wait - 40.5))';
const defining = (variables, rest = {}) => study(ONE_VISIT, { variables, ...rest });
const totalsOf = ({ analyses: { table } }) =>
  Object.values(table.variables).map(({ mean, n }) => mean * n);
const survivalAt = (at) => ({ kind: 'survival', outcome: 'died', time: 'days', at: [at] });
const accuracyAt = (cutOff) => ({ kind: 'accuracy', test: 'wait', outcome: 'died', cutOff });

it('has no caution for an ordinary study, even when it is submitted again', async () => {
  const variables = { old: 'age >= 65', grade: 'if(sbp > 140, 2, if(sbp > 120, 1, 0))' };
  const table = { kind: 'describe', variables: ['age', 'sbp', 'ward', 'clinic', 'old', 'grade'] };
  const analyses = { table, early: survivalAt(30), late: survivalAt(90), test: accuracyAt(300) };
  const spec = defining(variables, { analyses });
  await submit(spec, 'approved');
  await submit(study('wait < 200'));
  expect(await cautionsFor(spec)).toEqual([]);
});

describe('within one study', () => {
  it('a third variable gives back the 202, and is cautioned', async () => {
    const spec = defining({ a: 'age', b: 'days', c: `age + days + (${PLANTED_TERM})` });
    expect(await cautionsFor(spec)).toContainEqual(
      expect.stringContaining('“A”, “B” and “C” can be added or subtracted'),
    );
    const [a, b, c] = totalsOf(await approved(spec));
    expect(c - a - b).toBeCloseTo(PLANTED_SBP, 6);
  });

  it('a variable’s last digits give back the 202, and its test is cautioned', async () => {
    const spec = defining({ x: `age + if(${PLANTED}, sbp / 1000, 0)` });
    expect(await cautionsFor(spec)).toEqual([
      expect.stringContaining(
        `“X” treats fewer than 11 patients differently from the rest, by the test ${PLANTED}`,
      ),
    ]);
    expect(1000 * (totalsOf(await approved(spec))[0] % 1)).toBeCloseTo(PLANTED_SBP, 4);
  });

  it('the same with no `if` gives it back, and is not cautioned', async () => {
    const spec = defining({ x: `age + (${PLANTED_TERM}) / 1000` });
    expect(await cautionsFor(spec)).toEqual([]);
    expect(1000 * (totalsOf(await approved(spec))[0] % 1)).toBeCloseTo(PLANTED_SBP, 4);
  });

  it.each([
    [
      'a pooled line and one of its levels',
      defining({ birch: 'ward == "Birch"' }, { describe: ['ward', 'birch'] }),
      /“Birch” and “Ward” can be added/,
    ],
    [
      'two conditions and their union',
      defining({ a: 'wait < 102', b: 'wait >= 100 and wait < 200', either: 'a or b' }),
      /“A”, “B” and “Either” can be added/,
    ],
    [
      'a value that one patient lacks',
      defining({ a: 'sbp', b: `if(${PLANTED}, null, sbp)` }),
      /“A” and “B” match/,
    ],
    [
      'survival at two close times',
      defining({}, { analyses: { a: survivalAt(30), b: survivalAt(32) } }),
      /“Died” at 30 and “Died” at 32 match/,
    ],
    [
      'two close cut-offs',
      defining({}, { analyses: { a: accuracyAt(300), b: accuracyAt(301) } }),
      /“Wait” cut at 300 and “Wait” cut at 301 match/,
    ],
  ])('cautions against %s', async (_, spec, words) => {
    expect(await cautionsFor(spec)).toEqual([expect.stringMatching(words)]);
  });

  it('copes with a test that names its own variable', async () => {
    expect(await cautionsFor(defining({ ward: 'if(ward == "Cedar", 1, 0)' }))).toEqual([]);
  });
});

describe('between studies', () => {
  it('cautions against a cohort one patient from a protocol that is still waiting', async () => {
    const [forty, fortyOne] = ['wait < 40', 'wait < 41'].map((where) =>
      study(where, { describe: ['sbp'] }),
    );
    expect(await cautionsFor(fortyOne)).toEqual([]);
    await submit(forty);
    expect(await cautionsFor(fortyOne)).toEqual([expect.stringContaining('This cohort differs')]);
    const [[less], [more]] = [totalsOf(await approved(forty)), totalsOf(await approved(fortyOne))];
    expect(more - less).toBeCloseTo(PLANTED_SBP, 6);
  });

  it('cautions against a variable one patient from one that was released', async () => {
    await approved(defining({}, { describe: ['sbp'] }));
    expect(await cautionsFor(defining({ capped: 'min(sbp, 200)' }))).toEqual([
      expect.stringContaining('“Capped” and a variable of an earlier protocol match'),
    ]);
  });

  it('cautions against the same study after a refresh that adds one patient', async () => {
    const spec = study([], { describe: ['sbp'] });
    const first = await importRows('growing', ROWS.slice(0, 40));
    const second = await importRows('growing', ROWS.slice(0, 41), { newVersion: true });
    expect(await cautionsFor(spec, second.id)).toEqual([]);
    const { id } = await db.study.create({ data: { datasetVersionId: first.id, spec } });
    await submit(spec, 'approved', id);
    expect(await cautionsFor(spec, second.id)).toEqual([
      expect.stringContaining('This cohort differs'),
    ]);
  });

  it('cautions against a group one patient from an earlier cohort', async () => {
    await approved(study('wait < 40', { describe: ['sbp'] }));
    expect(await cautionsFor(defining({ near: 'wait < 41' }))).toEqual([
      expect.stringContaining('“Near” and the cohort of an earlier protocol match'),
    ]);
  });
});
