import { describe, expect, it } from 'vitest';
import { HOSPITAL, type Rows } from '../../study/testing/hospital';
import { studyOf } from '../../study/testing/in-memory';

function lab(taken: string | null, valuenum: number | null, more = {}) {
  return { id: 'A', item: '50912', taken: taken && `2021-03-${taken}`, valuenum, ...more };
}

const STAY = {
  id: 'A',
  stay_id: 's1',
  intime: '2021-03-10 12:00',
  outtime: '2021-03-14 12:00',
  los: 4,
  ward: 'MICU',
};
const PATIENT = { id: 'A', gender: 'F', born: '1950-03-11', died: '2021-04-01' };

function hospital(rows: Rows, index = 'entry.intime', more = {}) {
  const all = { patients: [PATIENT], stays: [STAY], ...rows };
  return studyOf(HOSPITAL, all, { entry: 'stays', index }, more);
}

describe('windows, around an index at noon on the 10th', () => {
  // Each value is a digit of its own, so a sum shows which rows are in.
  const labs = [
    lab('09 11:59', 1),
    lab('09 12:00', 20),
    lab('10 12:00', 300),
    lab('10 12:01', 4000),
    lab('11 12:00', 50000),
    lab('11 12:01', 600000),
    lab(null, 7000000),
  ];
  it.each([
    ['labs.before(24h).sum()', 320],
    ['labs.before().sum()', 321],
    ['labs.before(0h).sum()', 300],
    ['labs.after(24h).sum()', 54000],
    ['labs.after().sum()', 654000],
    ['labs.between(index, index + 1d).sum()', 54300],
    ['labs.between(index + 1d, index).count()', 0],
    ['labs.sum()', 7654321],
    ['labs.before(24h).sum() at (index + 1d)', 54300],
    ['(labs.before(0h).sum() at (index + 1d)) + labs.before(0h).sum()', 50300],
    ['(labs.before(0h).sum() at (index + 12h)) at (index + 12h)', 50000],
    ['labs.before().max(labs.after(1min).sum() at time)', 4000],
    ['labs.where(value == labs.after(1min).sum() at (time - 1min)).count()', 6],
    ['labs.between(index, null).exists()', null],
    ['labs.before().count() at null', null],
    // Windows test the start alone, so a stay that is under way is not in one.
    ['stays.before(1h).exists() at (index + 1d)', false],
  ])('%s is %s', async (expression, expected) => {
    expect(await hospital({ labs }).outcome(expression)).toEqual([expected]);
  });
});

describe('picking and summing up', () => {
  const labs = [
    lab(null, 9),
    lab('02', 2),
    lab('01', 0.1, { item: '7' }),
    lab('01', 0.2),
    lab('03', 5, { item: null }),
    lab('03', null),
  ];
  it.each([
    ['labs.first().value', 0.1],
    ['labs.last().value', null],
    ['creatinine.last().value', 2],
    ['labs.last().code', '50912'],
    ['labs.where(value == 9).first().value', null],
    ['labs.first_per(item).sum()', 0.3],
    ['labs.first_per(item).where(value == 2).count()', 0],
    ['labs.where(value == 2).first_per(item).count()', 1],
    ['labs.count()', 6],
    ['labs.where(value > 0).count()', 5],
    ['labs.where(not value > 0).count()', 0],
    ['labs.min()', 0.1],
    ['labs.max(value * 2)', 18],
    ['labs.where(value > 1 and value < 9).mean()', 3.5],
    ['days(labs.max(time) - labs.min(time))', 2],
  ])('%s is %s', async (expression, expected) => {
    expect(await hospital({ labs }).outcome(expression)).toEqual([expected]);
  });

  it.each([
    ['exists()', false],
    ['count()', 0],
    ['min()', null],
    ['max()', null],
    ['mean()', null],
    ['sum()', null],
    ['first().value', null],
  ])('with no rows, .%s is %s', async (method, expected) => {
    expect(await hospital({}).outcome(`labs.${method}`)).toEqual([expected]);
  });
});

describe('.codes', () => {
  const diagnoses = [
    { id: 'A', icd: 'E11.9', version: 10 },
    { id: 'A', icd: 'e110', version: 10 },
    { id: 'A', icd: 'E1100', version: 9 },
    { id: 'A', icd: '25000', version: 9 },
    { id: 'A', icd: 'E11', version: null },
    { id: 'A', icd: null, version: 10 },
  ];
  it.each([
    ['"E11*"', 4],
    ['"E11"', 1],
    ['"e119"', 1],
    ['"250.00"', 1],
    ['25000', 1],
    ['"250"', 0],
    ['"icd10:E11*"', 2],
    ['"ICD-9:E11*", "icd9:250*"', 2],
    ['["E119", "E11.9"]', 1],
  ])('(%s) keeps %i', async (codes, expected) => {
    const count = hospital({ diagnoses }).outcome(`diagnoses.codes(${codes}).count()`);
    expect(await count).toEqual([expected]);
  });
});

describe('the horizon, a day into a stay of four', () => {
  const rows = {
    labs: [
      lab('10 13:00', 1),
      lab('11 10:00', 2, { stored: '2021-03-11 12:00' }),
      lab('11 11:00', 3, { stored: '2021-03-11 12:01' }),
      lab('12 12:00', 4),
      lab(null, 5),
    ],
    diagnoses: [{ id: 'A', stay_id: 's1', icd: 'I50.9', version: 10 }],
  };
  const { variable, outcome, kept } = hospital(rows, 'entry.intime + 24h');

  it.each([
    ['labs.count()', 2, 5],
    ['labs.before().last().value', 2, 3],
    ['labs.before().last().value at (index + 2d)', 2, 4],
    ['labs.before().count() at (index - 30min)', 2, 3],
    ['heart_failure.exists()', false, true],
    ['entry.ward', 'MICU', 'MICU'],
    ['entry.los', null, 4],
    ['los at (index + 9d)', null, 4],
    ['missing(entry.outtime)', true, false],
    ['stays.last().los', null, 4],
    ['stays.where(los > 1).count()', 0, 1],
    ['missing(patients.died)', true, false],
    ['sex', 'F', 'F'],
    ['age', 71, 71],
  ])('%s is %s as a variable and %s as an outcome', async (expression, known, whole) => {
    expect([await variable(expression), await outcome(expression)]).toEqual([[known], [whole]]);
  });

  it('shows a column at the very moment that it is known', async () => {
    expect(await hospital({}, 'entry.outtime').variable('entry.los')).toEqual([4]);
  });

  it('hides an entry that starts after its own index', async () => {
    const early = hospital({}, 'entry.intime - 1h');
    expect(await early.variable('entry.ward')).toEqual([null]);
    expect(await early.variable('missing(entry.time)')).toEqual([true]);
  });

  it('knows only untimed facts when the index is unknown', async () => {
    const lost = hospital({ ...rows, stays: [{ ...STAY, outtime: null }] }, 'entry.outtime');
    expect(await lost.variable('labs.exists()')).toEqual([null]);
    expect(await lost.variable('sex')).toEqual(['F']);
  });

  it('lets a criterion see everything', async () => {
    expect(await kept({ include: 'entry.los == 4 and labs.count() == 5' })).toEqual(['A']);
  });

  it('keeps a variable within it, even inside an outcome', async () => {
    const study = hospital(rows, 'entry.intime + 24h', { variables: { seen: 'labs.count()' } });
    expect(await study.outcome('10 * seen + labs.count()')).toEqual([25]);
  });
});

describe('names', () => {
  const labs = [lab('01', 2, { value: 'two' })];
  it.each([
    [{}, 'AGE + Entry.LOS + CREATININE.Count()', 75],
    [{ los: '1' }, 'los', 1],
    [{ los: '1' }, 'entry.los', 4],
    [{ los: '1' }, 'stays.max(los)', 4],
    [{ los: 'los + 1' }, 'los', 5],
    [{ labs: '1' }, 'labs + creatinine.max()', 3],
    [{ birth_date: 'index' }, 'age', 70],
    [{ age: 'age + 1' }, 'Age', 71],
    [{ max: '3' }, 'max(max, 2)', 3],
    [{ 'd.time': '3' }, '`D.Time`', 3],
    [{ index: '3' }, '`index` + days(index - intime)', 3],
    [{ wanted: '[7, 50912]' }, 'labs.where(item in wanted).count()', 1],
    [{}, 'labs.last().value', 2],
    [{}, 'labs.where(time < intime and ward == "MICU").count()', 1],
  ])('with %j, %s is %s', async (outcomes, expression, expected) => {
    const study = hospital({ labs }, 'entry.intime', { outcomes });
    expect(await study.outcome(expression)).toEqual([expected]);
  });
});
