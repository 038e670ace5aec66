import { describe, expect, it } from 'vitest';
import type { Mapping } from '../dataset/mapping';
import { OMOP } from '../dataset/presets/omop';
import { presetMapping } from '../dataset/presets/testing';
import { checkStudy } from '../study/check/check';
import { studySpecSchema } from '../study/spec';
import { column } from '../study/testing/hospital';
import { studyOf } from '../study/testing/in-memory';

const id = column('id', 'code', { closed: 'identifier' });
const table = (name: string, columns, roles = {}, more = {}) => ({
  name,
  storedAs: name,
  noun: { one: `${name} row`, many: `${name} rows` },
  columns: [id, ...columns],
  roles: { person: 'id', ...roles },
  ...more,
});
const measured = (name: string, unit: string, code: string, scales) => ({
  name,
  label: name,
  kind: 'measurement' as const,
  unit,
  expression: `labs.where(code == "${code}")`,
  scales,
});

const LINKED: Mapping = {
  formatVersion: 1,
  layout: 'tables',
  personTable: 'people',
  tables: [
    table('people', []),
    table('body', [column('bmi', 'number', { unit: 'kg/m²' })], {}, { onePerPerson: true }),
    table(
      'labs',
      [
        column('test', 'code'),
        column('taken', 'time'),
        column('result', 'number', { unit: 'local' }),
        column('units', 'text'),
      ],
      { time: 'taken', code: 'test', value: 'result', unit: 'units' },
    ),
  ],
  concepts: [
    measured('creatinine', 'mg/dL', 'CREA', [
      { unit: 'umol/L', factor: 1 / 88.4 },
      { unit: 'mg/dL', factor: 1 },
    ]),
    measured('temperature', '°C', 'TEMP', [{ factor: 5 / 9, offset: -160 / 9 }]),
  ],
};

const ROWS = {
  people: [{ id: 'a' }, { id: 'b' }],
  body: [{ id: 'b', bmi: 31 }],
  labs: [
    { id: 'a', test: 'CREA', taken: '2020-01-01', result: 88.4, units: 'umol/L' },
    { id: 'a', test: 'CREA', taken: '2020-01-02', result: 3, units: 'mg/dL' },
    { id: 'a', test: 'TEMP', taken: '2020-01-02', result: 98.6 },
    { id: 'b', test: 'CREA', taken: '2020-01-01', result: 5, units: 'g/L' },
    { id: 'b', test: 'TEMP', taken: '2020-01-02', result: 32 },
  ],
};

const cohort = { entry: 'people', index: 'date("2020-02-01")' };
const { variable } = studyOf(LINKED, ROWS, cohort);
const check = (x: string) =>
  checkStudy(studySpecSchema.parse({ cohort, variables: { x } }), LINKED);

describe('a table with one row for each patient', () => {
  it('gives plain values, unknown where there is no row', async () => {
    expect(await variable('body.bmi')).toEqual([null, 31]);
    expect(check('body.bmi').reading.names.x.unit).toBe('kg/m²');
  });
});

describe('a concept that converts units', () => {
  it.each([
    ['creatinine.first().value', [1, null]],
    ['creatinine.first().result', [1, null]],
    ['creatinine.before(90d).mean()', [2, null]],
    ['creatinine.where(value > 2).count()', [1, 0]],
    ['(creatinine.before() at (index - 1d)).max(value * 2)', [6, null]],
    ['temperature.max()', [37, 0]],
    ['labs.max()', [98.6, 32]],
  ])('gives %s in its own unit', async (expression, values) => {
    expect(await variable(expression)).toEqual(values);
  });

  it('converts the entry’s value', async () => {
    const { variable } = studyOf(LINKED, ROWS, { entry: 'creatinine' });
    expect(await variable('entry.value')).toEqual([1, 3, null]);
  });

  it('never claims the column’s unit', () => {
    expect(check('creatinine.max()').reading.names.x.unit).toBe('mg/dL');
    expect(check('labs.max()').reading.names.x.unit).toBe('local');
  });

  it('is not mixed with rows that are converted otherwise', () => {
    expect(check('if(true, creatinine, labs).max()').problems[0].message).toMatch(/converted/);
  });
});

it('reads a test whose unknown counts as false', () => {
  expect(check('coalesce(body.bmi > 30, false) or false').reading.names.x.text).toMatch(
    /^it is known that \(.* is more than 30 kg\/m²\) or /,
  );
});

describe('.descendants()', () => {
  const problemsOf = (x: string, mapping: Mapping) =>
    checkStudy(
      studySpecSchema.parse({ cohort: { entry: 'condition_era' }, outcomes: { x } }),
      mapping,
    );

  it('reads as a test of the concept', () => {
    const { reading } = problemsOf('drug_era.descendants(1, [2]).exists()', presetMapping(OMOP));
    expect(reading.names.x.text).toBe(
      'any drug era where the drug is concept 1 or 2 or one of its descendants',
    );
  });

  it.each([
    ['condition_era.descendants(192671)', ['condition_era'], 'needs the OMOP vocabulary'],
    ['condition_era.descendants("E11*")', undefined, 'whole number'],
    ['person.descendants(1)', undefined, 'no column of concept ids'],
  ])('refuses %s with the tables %j', (x, tables, reason) => {
    expect(problemsOf(x, presetMapping(OMOP, tables)).problems[0].message).toContain(reason);
  });
});
