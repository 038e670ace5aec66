import { describe, expect, it } from 'vitest';
import { checkStudy } from '../../study/check/check';
import { programFor } from '../../study/cohort/program';
import { studySpecSchema } from '../../study/spec';
import { HOSPITAL } from '../../study/testing/hospital';
import { studyOf } from '../../study/testing/in-memory';
import { needsOf } from '../needs';
import { resolveStudy } from '../../study/resolve';

const day = (date: number) => `2021-03-${String(date).padStart(2, '0')}`;
const on = (date: number) => `date("${day(date)}")`;
const stay = (from: number, to: number | null, los = 1) => {
  return { id: 'A', stay_id: `s${from}`, intime: day(from), outtime: to && day(to), los };
};
const lab = (taken: number, stored: number, valuenum: number) => {
  return { id: 'A', item: '50912', taken: day(taken), stored: day(stored), valuenum };
};
const rows = {
  patients: [{ id: 'A' }, { id: 'B' }],
  stays: [stay(1, 3, 2), stay(5, 12, 7), stay(20, 21)],
  labs: [lab(2, 2, 1), lab(6, 9, 2), lab(7, 7, 4)],
};
const resolved = (spec: object) => resolveStudy(studySpecSchema.parse(spec), HOSPITAL);
const outcomeTerm = (x: string, more = {}) =>
  resolved({ cohort: { entry: 'stays' }, outcomes: { x }, ...more }).definitions.at(-1).term;

describe('the horizon, on 8 March', () => {
  const study = studyOf(HOSPITAL, rows, { entry: 'stays.first()', index: on(8) });

  it.each([
    ['days(stays.eras(2d).first().end - entry.intime)', null, 11],
    ['stays.eras(10d).first().count', 2, 3],
    ['stays.ongoing().count()', 1, 1],
    ['stays.union(labs).count()', 4, 6],
    ['stays.with_value(los).union(labs).sum()', 7, 17],
    ['stays.with_value(los).sum()', 2, 10],
    ['checkpoints(entry.intime, index + 5d, 1d).count()', 8, 13],
    ['labs.before().change()', 3, 3],
    ['labs.before().time_weighted_mean()', 1, 1.2],
    [`(stays.time_to_event(within: 30d) at (entry.outtime + 3d)).days`, 2, 14],
    [`(stays.time_to_event(within: 30d) at (entry.outtime + 3d)).by_horizon`, null, true],
  ])('%s is %s, and %s in the whole record', async (text, known, whole) => {
    expect(await study.variable(text)).toEqual([known]);
    expect(await study.outcome(text)).toEqual([whole]);
  });
});

describe('derived entries', () => {
  it('hides an era’s end and count until its gap has passed', async () => {
    const at = (index: string) => studyOf(HOSPITAL, rows, { entry: 'stays.eras(2d)', index });
    expect(await at('entry.time').outcome('days(entry.end - index)')).toEqual([11, 1]);
    expect(await at('entry.time').variable('days(index - entry.time)')).toEqual([0, 0]);
    expect(await at('entry.time').variable('missing(entry.end)')).toEqual([true, true]);
    expect(await at('entry.end + 1d').variable('entry.count')).toEqual([null, null]);
    expect(await at('entry.end + 2d').variable('entry.count')).toEqual([2, 1]);
  });

  it('hides a union’s values until each was known in its own table', async () => {
    const study = studyOf(HOSPITAL, rows, { entry: 'labs.union(stays.with_value(los))' });
    expect(await study.outcome('entry.value')).toEqual([2, 1, 7, 2, 4, 1]);
    expect(await study.variable('entry.value')).toEqual([null, 1, null, null, 4, null]);
  });

  it('keeps that through a union of unions and eras', async () => {
    const entry = 'stays.eras(2d).union(stays.eras(0d)).union(stays.eras(30d))';
    const study = studyOf(HOSPITAL, rows, { entry });
    expect(await study.outcome('missing(entry.end)')).toEqual(Array(6).fill(false));
    expect(await study.variable('missing(entry.end)')).toEqual(Array(6).fill(true));
  });

  it('works out an entry’s value under the horizon', async () => {
    const entry = 'stays.with_value(los * 2).with_value(value + value)';
    const study = studyOf(HOSPITAL, rows, { entry, index: on(8) });
    expect(await study.outcome('value')).toEqual([8, 28, 4]);
    expect(await study.variable('value')).toEqual([8, null, null]);
  });

  it('gives checkpoints to everyone', async () => {
    const cohort = { entry: `checkpoints(${on(1)}, ${on(15)}, 7d)` };
    const counts = await studyOf(HOSPITAL, rows, cohort).variable('labs.count()');
    expect(counts).toEqual([0, 2, 3, 0, 0, 0]);
    const request = { names: [], outcomes: [] };
    const tablesOf = (entry: string) =>
      programFor(studySpecSchema.parse({ cohort: { entry } }), HOSPITAL, request).peopleNeeds.map(
        ({ table }) => table.name,
      );
    expect(tablesOf(cohort.entry)).toEqual(['patients']);
    expect(tablesOf('labs.union(stays).eras(1d).first()')).toEqual(['labs', 'stays']);
  });
});

describe('derived rows', () => {
  const { outcome } = studyOf(
    HOSPITAL,
    rows,
    { entry: 'stays.first()' },
    {
      outcomes: { so_far: 'stays.before().eras(2d)' },
    },
  );

  it.each([
    // The same step runs at other indexes while its rows are being gone through.
    ['so_far.sum(count + 10 * (so_far.sum(count) at (end + 30d))) at (index + 60d)', 63],
    ['labs.union(stays).union(labs.where(value > 1)).count()', 6],
    ['labs.with_value(1).union(labs.with_value(100)).sum()', 3],
    ['checkpoints(index, index + 2d, 1d).union(checkpoints(index, index + 4d, 2d)).count()', 4],
    ['checkpoints(index, entry.intime + 400d, 1h).count()', null],
    ['checkpoints(index, index - 1h, 1h).count()', 0],
    ['stays.overlapping(index + 8d, index + 6d).count()', 0],
  ])('%s is %s', async (text, value) => {
    expect(await outcome(text)).toEqual([value]);
  });
});

it('takes a row that ends before it starts to last for its first moment, as eras do', async () => {
  const stays = [{ id: 'A', intime: '2021-03-01 10:00', outtime: '2021-03-01' }];
  const { outcome } = studyOf(HOSPITAL, { stays }, { entry: 'stays' });
  for (const rows of ['stays', 'stays.eras()']) {
    expect(await outcome(`${rows}.overlapping(index - 1h, index + 1h).count()`)).toEqual([1]);
    expect(await outcome(`${rows}.overlapping(index + 1h, index + 2h).count()`)).toEqual([0]);
  }
});

describe('what is read', () => {
  function filtered(text: string): Record<string, string | undefined> {
    const { tables } = needsOf([{ term: outcomeTerm(text), limited: false }]);
    const valuesIn = (filter: unknown) =>
      JSON.stringify(filter)
        ?.match(/"column":"\w+"/g)
        ?.join()
        .replace(/"column":|"/g, '');
    return Object.fromEntries(tables.map(({ table, filter }) => [table.name, valuesIn(filter)]));
  }

  it.each([
    ['labs.with_value(1).codes(1).exists()', { labs: 'item' }],
    ['stays.ongoing().where(ward == "A").exists()', { stays: 'ward' }],
    ['labs.union(diagnoses).codes("E11").exists()', { labs: 'item', diagnoses: 'icd' }],
    ['labs.codes(1).union(labs).exists()', { labs: undefined }],
    [
      'labs.union(diagnoses).first_per(code).codes("E11").exists()',
      { labs: undefined, diagnoses: undefined },
    ],
    ['labs.nth(2).item == "1"', { labs: undefined }],
  ])('narrows %s by %j', (text, columns) => {
    expect(filtered(text)).toEqual(columns);
  });
});

describe('closed values', () => {
  it.each([
    ['labs.with_value(tube).max()', true],
    ['labs.with_value(tube).union(stays.with_value(los)).last().value', true],
    ['stays.union(diagnoses).first().person', true],
    ['labs.slope(tube)', true],
    ['labs.minutes_below(labs.max(tube))', true],
    ['labs.time_to_event(within: labs.max(tube) * 1d).days', true],
    ['(labs.time_to_event(until: entry.outtime) at (index - labs.max(tube) * 1d)).days', true],
    ['labs.time_to_event(within: labs.max(tube) * 1d).event', false],
    ['stays.count_distinct(stay_id)', false],
  ])('%s is closed: %s', (text, closed) => {
    expect(outcomeTerm(text).closed).toBe(closed);
  });
});

describe('a closed index', () => {
  const mapping = structuredClone(HOSPITAL);
  mapping.tables[0].columns.find(({ name }) => name === 'born').closed = 'identifier';
  mapping.concepts.push(
    { name: 'waited', label: 'wait', kind: 'attribute', expression: 'stays.first().time - index' },
    { name: 'lately', label: 'lately', kind: 'attribute', expression: 'labs.before(1d).max()' },
  );

  it.each([
    ['days(waited)', true],
    ['stays.time_to_event(within: 9000d).days', true],
    ['waited > 1d', false],
    ['lately', false],
    ['age', false],
  ])('closes %s: %s', (x, closed) => {
    const spec = { cohort: { entry: 'patients', index: 'born' }, outcomes: { x } };
    const [{ term }] = resolveStudy(studySpecSchema.parse(spec), mapping).definitions;
    expect(term.closed).toBe(closed);
  });
});

describe('checkpoints as a ruler', () => {
  const mapping = structuredClone(HOSPITAL);
  mapping.tables[0].columns.find(({ name }) => name === 'born').closed = 'identifier';
  const days = 'checkpoints(index - 900d, index, 1d)';
  const problemsOf = (x: string, entry = 'stays') =>
    resolveStudy(studySpecSchema.parse({ cohort: { entry }, outcomes: { x } }), mapping).problems;
  const refused = [{ message: expect.stringContaining('comes from an identifier') }];

  it.each([
    `(${days} at birth_date).last().time`,
    `(${days}.eras().last() at birth_date).end`,
    `${days}.where(time < birth_date).count()`,
    `${days}.union(labs).between(birth_date, index).first().time`,
    `${days}.sum(if(days(index - time) < labs.max(tube), 1, 0))`,
  ])('cannot measure a closed value: %s', (x) => {
    expect(problemsOf(x)).toMatchObject(refused);
  });

  it.each(['before().count()', 'after(30d).first().time', 'union(labs).before().count()'])(
    'cannot measure a closed index by a window: %s',
    (window) => {
      const x = `checkpoints(date("1950-01-01"), date("2000-01-01"), 30d).${window}`;
      const problemsAt = (index) =>
        resolveStudy(
          studySpecSchema.parse({ cohort: { entry: 'stays', index }, outcomes: { x } }),
          mapping,
        ).problems;
      expect(problemsAt('birth_date')).toMatchObject(refused);
      expect(problemsAt('entry.time')).toEqual([]);
    },
  );

  it('cannot make entries of one', () => {
    expect(problemsOf('1', `${days} at birth_date`)).toMatchObject(refused);
  });

  it.each([
    `${days}.where((age at time) >= 18).count()`,
    `${days}.where(diagnoses.where(stay_id == entry.stay_id).before().exists() at time).count()`,
    'stays.eras().where(time > birth_date).count()',
  ])('leave ages and links alone: %s', (x) => {
    expect(problemsOf(x)).toEqual([]);
  });
});

describe('mistakes', () => {
  it.each([
    ['stays.time_to_event(within: 30d).event', 'looks only after the index'],
    ['stays.overlapping(index + 1h, index + 2h).exists()', 'looks only after the index'],
    ['checkpoints(index + 1h, index + 9h, 1h).count()', 'looks only after the index'],
    ['labs.ongoing().exists()', 'laboratory results have no end'],
    ['checkpoints(index - 400d, index, 1h).count()', 'more than 5000 checkpoints'],
    ['checkpoints(index, index, 0h).count()', 'longer than nothing'],
    ['checkpoints(index - labs.max(tube) * 1h, index, 1h).count()', 'comes from an identifier'],
    ['labs.with_value(days(index - time)).max()', 'cannot depend on the index'],
    ['labs.union(stays).max()', 'has no value column'],
    ['labs.union(labs.first()).count()', 'a union joins sets of rows'],
    ['stays.eras(30).count()', 'Give it a unit'],
    ['stays.eras().first().ward', 'It has: time, end'],
    ['labs.nth(0).value', 'counting from 1'],
    ['labs.slope(pre: 1d)', 'Did you mean "per"?'],
    ['labs.slope(per: 1d, per: 2d)', 'given twice'],
    ['labs.minutes_below(hold: 1h, 65)', 'Give this a name too'],
    ['stays.minutes_below(65)', '.minutes_below(65, of: column)'],
    ['stays.time_to_event(30d).days', 'Give this a name'],
    ['stays.time_to_event().days', 'too little'],
    ['stays.time_to_event(until: entry.outtime).by_horizon', 'There is no horizon'],
    ['stays.time_to_event(within: 1d) > 1', 'Add .event, .days or .by_horizon'],
    ['round(age, places: 1)', 'no parameter called "places"'],
    ['age(years: 3)', 'no parameter called "years"'],
    ['eag(years: 3)', 'no function or skill called "eag". Did you mean "age"?'],
    ['age(3)', 'takes each value by name'],
    ['labs.codes(icd10:E11).exists()', 'no parameter called "icd10"'],
  ])('%s: %s', (x, message) => {
    const { problems } = resolved({ cohort: { entry: 'stays' }, variables: { x } });
    expect(problems.map((problem) => problem.message)).toEqual([expect.stringContaining(message)]);
  });
});

describe('code lists', () => {
  const codes = Array.from({ length: 5000 }, (_, place) => `icd10:Z${place}x*`);
  const codeLists = { heart_failure: { label: 'Long', codes: [...codes.slice(1), 'I50*'] } };
  const diagnoses = [{ id: 'A', stay_id: 's1', icd: 'I50.9', version: 10 }];

  it('serve in the entry, and give way to a concept before a dot', async () => {
    const entry = 'diagnoses.codes(heart_failure)';
    const { outcome } = studyOf(HOSPITAL, { ...rows, diagnoses }, { entry }, { codeLists });
    expect(await outcome('heart_failure.exists() and entry.code in heart_failure')).toEqual([true]);
  });

  it('match numbers exactly', async () => {
    const more = { codeLists: { lengths: { codes: ['7', '1'] } } };
    const { outcome } = studyOf(HOSPITAL, rows, { entry: 'stays' }, more);
    expect(await outcome('los in lengths')).toEqual([false, true, true]);
  });

  it.each([
    [{ a: { codes: ['1'] } }, { A: '1' }, 'A variable or outcome is also called'],
    [{ a: { codes: ['1'] }, A: { codes: ['2'] } }, {}, 'Another code list is also called'],
    [{ a: { codes: ['E*1'] } }, {}, '"E*1" is not a code'],
    [{ a: { codes: ['icd9:1'] } }, { x: 'labs.codes(a).exists()' }, 'names code systems'],
    [{ a: { codes: ['1*'] } }, { x: 'los in a' }, 'Only whole numbers'],
  ])('%j beside %j: %s', (codeLists, variables, message) => {
    const spec = studySpecSchema.parse({ cohort: { entry: 'stays' }, codeLists, variables });
    expect(checkStudy(spec, HOSPITAL).problems[0].message).toContain(message);
  });
});
