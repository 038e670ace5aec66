import { describe, expect, it } from 'vitest';
import type { Column, Mapping } from '../dataset/mapping';
import { tableOne } from '../present/table-one';
import { checkStudy, lateNames } from './check/check';
import { commonValues } from './forms/common-values';
import { addOutcome, addVariable, modelOf } from './forms/edit';
import { studySpecSchema } from './spec';
import { column, flatFile, HOSPITAL } from './testing/hospital';
import { cellsOf, frameOf, studyOf } from './testing/in-memory';

function fileOf(...columns: Column[]): Mapping {
  const file = flatFile({});
  return { ...file, tables: [{ ...file.tables[0], columns }] };
}

const FILE = fileOf(
  column('died', 'number', { valueLabels: { 0: 'Alive', 1: 'Dead' } }),
  column('grade', 'number', {
    label: 'severity of disease',
    valueLabels: { 1: 'Mild', 2: 'Bad', 3: 'Worst', 8: 'Not asked', 9: 'Not asked' },
  }),
  column('pain', 'number', { valueLabels: { 0: 'None', 10: 'Worst' } }),
  column('race', 'code', { valueLabels: { 8527: 'White', 8516: 'Black' } }),
  column('births', 'code', { valueLabels: { 1: '0', 2: '1' } }),
  column('doctor', 'code', { closed: 'identifier', valueLabels: { 1: 'Canary' } }),
  column('born', 'time', { closed: 'identifier' }),
  column('seen', 'time'),
  column('stay', 'number', { afterOutcome: true }),
  column('stay_text', 'text', { source: { kind: 'prefixed', prefix: 'd', column: 'stay' } }),
);
const ROWS = {
  data: [
    { died: 0, grade: 1, pain: 0, race: '8527', births: '1' },
    { died: 1, grade: 3, pain: 4, race: '8516', births: '2' },
    { died: 1, grade: 9, pain: 10, race: '77', births: '0' },
    {},
  ],
};
const { variable } = studyOf(FILE, ROWS);
const check = (written: object, mapping = FILE) =>
  checkStudy(studySpecSchema.parse(written), mapping);
const read = (x: string, mapping = FILE) => check({ variables: { x } }, mapping);
const predicting = (outcome: string, ...predictors: string[]) => ({
  analyses: { model: { kind: 'prediction', outcome, predictors } },
});

describe('a column with value labels', () => {
  it.each([
    ['died == 1', [false, true, true, null]],
    ['"Dead" == died', [false, true, true, null]],
    ['grade != "Not asked"', [true, true, false, null]],
    ['grade in ["Mild", 3]', [true, true, false, null]],
    ['grade >= "Bad"', [false, true, true, null]],
    ['race == "White"', [true, false, false, null]],
    ['race in [8516, "77"]', [false, true, true, null]],
    ['births == "1"', [true, false, false, null]],
    ['grade', ['Mild', 'Worst', 'Not asked', null]],
    ['coalesce(race, "Unknown")', ['White', 'Black', '77', 'Unknown']],
    ['coalesce(race, "White") == "White"', [true, false, false, true]],
    ['births', ['0', '1', '0 (no label)', null]],
    ['pain', [0, 4, 10, null]],
    ['category(pain)', ['None', '4', 'Worst', null]],
    ['grade + 0', [1, 3, 9, null]],
    ['if(died == 1, grade, died)', [0, 3, 9, null]],
  ])('gives %s', async (expression, values) => {
    expect(await variable(expression)).toEqual(values);
  });

  it.each([
    ['died == 1', 'died is “Dead”'],
    ['grade == "Not asked"', 'severity of disease is “Not asked”'],
    ['grade >= 2', 'severity of disease is at least 2 (“Bad”)'],
    ['race in [8527, 77]', 'race is either “White” or 77'],
    ['pain == 0', 'pain is 0 (“None”)'],
  ])('reads %s by its labels', (expression, text) => {
    expect(read(expression).reading.names.x.text).toBe(text);
  });

  it.each([
    ['died == "dead"', 'Did you mean "Dead"?'],
    ['race == "Caucasian"', 'The labels are "Black" and "White"'],
    ['grade > "Not asked"', 'Several codes'],
  ])('refuses %s', (expression, advice) => {
    expect(read(expression).problems[0].message).toContain(advice);
  });

  it('never shows a closed column’s labels', () => {
    expect(JSON.stringify([read('doctor == "Canar"'), read('doctor == 1')])).not.toContain(
      'Canary',
    );
  });

  it.each([
    [{ 1: 'Male', 2: 'Female' }, 'category'],
    [{ 10: 'A', 20: 'B', 30: 'C' }, 'category'],
    [{ 80: '80 or older' }, 'number'],
    [{ 0: 'None', 99: 'Refused' }, 'number'],
    [{ 97: 'Not asked', 98: 'Unsure', 99: 'Refused' }, 'number'],
    [{ '-1': 'Not asked', '-8': 'Unsure', '-9': 'Refused' }, 'number'],
  ])('labelled %j is a %s', (valueLabels, kind) => {
    const file = fileOf(column('y', 'number', { valueLabels }));
    expect(read('y', file).reading.names.x.kind).toBe(kind);
  });

  it('is an outcome only if it is 0 and 1, and keeps its codes as one', async () => {
    const spec = studySpecSchema.parse(predicting('died', 'grade'));
    expect(checkStudy(spec, FILE).problems).toEqual([]);
    const frame = await frameOf(FILE, ROWS, spec, { names: [], outcomes: ['died'] });
    expect(cellsOf(frame.outcomes.get('died'))).toEqual([0, 1, 1, null]);
    expect(check(predicting('grade', 'pain')).problems[0].message).toContain('is a category');
  });

  it('says which of its labels are 0 and 1, and can then be a test or one of a pair', async () => {
    const spec = studySpecSchema.parse({
      variables: { again: 'died' },
      outcomes: { bad: 'grade >= 2' },
      analyses: {
        test: { kind: 'accuracy', test: 'died', outcome: 'bad' },
        pairs: { kind: 'describe', variables: [], pairs: [['died', 'again']] },
      },
    });
    expect(checkStudy(spec, FILE).problems).toEqual([]);
    const { columns } = await frameOf(FILE, ROWS, spec, { names: ['died', 'grade'], outcomes: [] });
    expect([...columns.values()].map((each) => each.zeroAndOne)).toEqual([
      ['Alive', 'Dead'],
      undefined,
    ]);
  });

  it('is in Table 1 under its own label, in the order of its codes', () => {
    const spec = studySpecSchema.parse({
      analyses: { table1: { kind: 'describe', variables: ['grade'] } },
    });
    const levels = { Bad: 20, 'Mild or unknown': 20, Worst: 20 };
    const grade = { type: 'category', n: 60, missing: 0, levels };
    const result = { kind: 'describe', entries: 60, patients: 60, variables: { grade } };
    const { reading } = checkStudy(spec, FILE);
    const { rows } = tableOne({ result, spec, reading, precision: 'exact' });
    expect(rows.map(({ cells }) => cells[0][0].text)).toEqual([
      'Patients, n',
      'Severity of disease, n (%)',
      'Mild or unknown',
      'Bad',
      'Worst',
    ]);
  });
});

describe('the values that a form offers', () => {
  it.each([
    [0, ['Other or unknown', 'A'], ['Other or unknown', 'A']],
    [null, ['A', 'B or a rare value or unknown'], ['A', 'B']],
    [null, ['A', 'Other or unknown or unknown'], ['A', 'Other or unknown']],
    [null, ['A', 'Other or unknown', 'B or unknown'], ['A']],
    [0, ['A', 'Rare values (pooled)'], ['A']],
  ])('with %j missing, of %j', (missing, lines, values) => {
    const levels = Object.fromEntries(lines.map((line) => [line, 20]));
    expect(commonValues({ type: 'category', n: 60, missing, levels })).toEqual(values);
  });
});

describe('a column that is known only after the outcome', () => {
  const variables = { long: 'stay > 7', flag: 'if(long, 1, 0)' };

  it.each(['stay', 'stay_text', 'flag'])('is refused as a predictor: %s', (name) => {
    const { problems } = check({ variables, ...predicting('died', name) });
    expect(problems[0].message).toContain('known only after the outcome');
  });

  it('may be an outcome, a criterion or described', () => {
    const { analyses } = predicting('long', 'pain');
    const table = { kind: 'describe', variables: ['stay'] };
    const cohort = { criteria: [{ include: 'stay > 1' }] };
    expect(check({ cohort, variables, analyses: { ...analyses, table } }).problems).toEqual([]);
  });

  it('is kept out of the model by the forms, whichever is added first', () => {
    const stay = { name: 'stay', afterOutcome: true };
    const dead = { name: 'dead', label: 'Dead', expression: 'died == 1' };
    const start = addVariable(studySpecSchema.parse({}), { name: 'pain' });
    expect(modelOf(addVariable(addOutcome(start, dead), stay)).predictors).toEqual(['pain']);
    const described = addVariable(start, stay);
    const late = lateNames(checkStudy(described, FILE).reading);
    expect(modelOf(addOutcome(described, dead, late)).predictors).toEqual(['pain']);
  });
});

describe('a closed date', () => {
  const kindOf = (x: string, index?: string) =>
    check({ cohort: { index }, variables: { x } }).reading.names.x?.kind;

  it('gives an age in whole years, and nothing finer', () => {
    expect(kindOf('completed_years(born, seen)')).toBe('number');
    expect(kindOf('completed_years(seen, seen + (seen - born) * 365)')).toBe('other');
    expect(kindOf('days(seen - index) at born', 'seen')).toBe('other');
    expect(kindOf('days(seen - index)', 'born')).toBe('other');
    expect(check({ cohort: { index: 'seen + (seen - born) * 365' } }).problems).toHaveLength(1);
  });
});

describe.each(['shifted', 'relative'])('a dataset whose times are %s', (calendar) => {
  const problemsOf = (written: object) =>
    check({ cohort: { entry: 'stays' }, ...written }, { ...HOSPITAL, calendar }).problems;

  it.each([
    { outcomes: { x: 'intime > date("2020-01-01")' } },
    { outcomes: { day: 'date("2020-01-01") + 1d', x: 'days(intime - day)' } },
    { outcomes: { x: 'labs.between(DATE("2020-01-01"), index).count()' } },
    { outcomes: { x: 'age at date("2020-01-01")' } },
    { cohort: { entry: 'stays', index: 'date("2020-01-01")' } },
    { cohort: { entry: 'stays.where(intime in [date("2020-01-01")])' } },
  ])('refuses %j', (written) => {
    expect(problemsOf(written)[0].message).toContain('A calendar date means nothing');
  });

  it('knows the time of day only if they are shifted', () => {
    const problems = problemsOf({ outcomes: { x: 'hours(index - start_of_day(index))' } });
    expect(problems).toHaveLength(calendar === 'shifted' ? 0 : 1);
  });
});
