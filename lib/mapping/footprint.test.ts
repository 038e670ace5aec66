import { expect, it } from 'vitest';
import { checkStudy } from '../study/check/check';
import { studySpecSchema } from '../study/spec';
import { readsAlike } from './footprint';
import { changed, CLINIC } from './testing/clinic';

const spec = studySpecSchema.parse({
  cohort: { entry: 'visits' },
  variables: { last: 'creatinine.before().last().value' },
  analyses: { table: { kind: 'describe', variables: ['last', 'ward'] } },
});
const SEX = { name: 'sex', label: 'sex', kind: 'attribute', expression: 'people.gender' };

it('uses a sound study', () => {
  expect(checkStudy(spec, CLINIC).problems).toEqual([]);
});

it.each([
  ['a label', (m) => (m.tables[2].columns[3].label = 'unit of care')],
  ['a description', (m) => (m.tables[1].description = 'Results')],
  ['a noun', (m) => (m.tables[2].noun = { one: 'stay', many: 'stays' })],
  ['a concept’s label', (m) => (m.concepts[0].label = 'serum creatinine')],
  ['another concept', (m) => m.concepts.push(SEX)],
  ['a column that is not read', (m) => (m.tables[0].columns[3].missingCodes = ['0'])],
])('%s cannot alter the numbers', (_, change) => {
  expect(readsAlike(spec, CLINIC, changed(change))).toBe(true);
});

it.each([
  ['a concept’s codes', (m) => (m.concepts[0].expression = 'labs.where(code in ["CR"])')],
  ['a concept’s conversion', (m) => (m.concepts[0].scales = [{ factor: 2 }])],
  ['a concept’s removal', (m) => m.concepts.pop()],
  ['a missing code of a value', (m) => (m.tables[1].columns[3].missingCodes = ['0'])],
  ['a missing code of an analysed column', (m) => (m.tables[2].columns[3].missingCodes = ['X'])],
  ['the labels of values', (m) => (m.tables[2].columns[3].valueLabels = { A: 'Ash' })],
  ['when a column is known', (m) => (m.tables[2].columns[3].known = 'discharged')],
  ['a table’s time', (m) => (m.tables[2].roles.time = 'discharged')],
  ['the patient’s id', (m) => (m.tables[1].roles.person = 'units')],
  ['the calendar', (m) => (m.calendar = 'shifted')],
  ['a field that is yet to be invented', (m) => (m.tables[1].columns[3].rounding = 2)],
])('%s may alter them', (_, change) => {
  expect(readsAlike(spec, CLINIC, changed(change))).toBe(false);
});

it('follows a column to those that it is worked out from', () => {
  const source = { kind: 'lookup', table: 'people', on: 'mrn', column: 'weight' };
  const derived = changed((m) => (m.tables[2].columns[3].source = source));
  const corrected = changed((m) => (m.tables[0].columns[3].missingCodes = ['0']), derived);
  expect(readsAlike(spec, derived, corrected)).toBe(false);
});
