import { describe, expect, it } from 'vitest';
import { likelyRenamed } from '../harmonise/match';
import { checkExpression } from '../language/check/check';
import { libraryScope } from '../language/check/library';
import { unitOf } from '../language/units';
import { isBlood } from './analytes';
import { bindingOf, bindMeasuredColumn, bindMeasurement, withConcept } from './bind';
import { problemsOf } from './check';
import { readMappingFile, writeMappingFile } from './file';
import { standardConcept } from './standard';
import { cautionsAbout, likelyCodes, suggestConcepts } from './suggest-concepts';
import { changed } from './testing/clinic';
import { converted, likelyOption, optionFor } from './units';

const named = (code, name = null) => ({ code, name, rows: 20 });
const column = (name, type) => ({ name, type, source: { kind: 'stored', name } });
const ureaNitrogen = standardConcept('urea_nitrogen');

describe('a test with a like name', () => {
  it.each([
    ['urea_nitrogen', named('UREA'), 'urea'],
    ['urea_nitrogen', named('7', 'Serum urea'), 'urea'],
    ['creatinine', named('UCREA', 'Creatinine'), 'a test of urine'],
    ['creatinine', named('CK', 'Kreatinkinase'), 'an enzyme'],
    ['glucose', named('CSF_GLU', 'Glucose'), 'a test of spinal fluid'],
    ['bilirubin', named('BILI_DIRECT', 'Bilirubin'), 'the direct fraction'],
    ['haemoglobin', named('HbA1c'), 'HbA1c'],
    ['sodium', named('K'), 'potassium'],
    ['vancomycin', named('Vancomycin trough'), 'something other than a dose'],
    ['heparin', named('Heparin sodium flush'), 'something other than a dose'],
  ])('is not suggested as %s, and draws a caution: %j', (name, code, instead) => {
    const concept = standardConcept(name);
    expect(likelyCodes(concept, [code])).toEqual([]);
    expect(cautionsAbout(concept, [code])[0]).toContain(`seems to be ${instead}, not`);
  });

  it.each([
    ['urea_nitrogen', named('BUN')],
    ['urea_nitrogen', named('3094-0', 'Blood urea nitrogen')],
    ['hba1c', named('Hemoglobin A1c')],
    ['systolic_pressure', named('SBP')],
    ['sodium', named('U&E_NA', 'Sodium')],
  ])('does not keep %s from its own: %j', (name, code) => {
    expect(likelyCodes(standardConcept(name), [code])).toEqual([code.code]);
    expect(cautionsAbout(standardConcept(name), [code])).toEqual([]);
  });

  it('is not chosen when two tests have the one name', () => {
    const codes = [named('50931', 'Glucose'), named('51478', 'Glucose')];
    expect(likelyCodes(standardConcept('glucose'), codes)).toEqual([]);
  });

  it('is not suggested from a table of other things', () => {
    const urine = changed(
      (m) => (Object.assign(m, { concepts: [] }).tables[1].name = 'urine_labs'),
    );
    const codes = [named('Na'), named('Insulin'), named('E11')];
    const names = suggestConcepts(urine, { urine_labs: { codes } }).map((s) => s.concept.name);
    expect(names).toEqual(['birth_date', 'sex']);
  });

  it.each([
    ['urea', 'urea_nitrogen'],
    ['urea_nitrogen', 'urea'],
    ['creatinine', 'creatinine_urine'],
  ])('is not taken for %s renamed, when harmonising: %s', (sought, offered) => {
    const among = (name) =>
      likelyRenamed(column(sought, 'number'), [{ column: column(name, 'number') }]);
    expect(among(offered)).toBeUndefined();
    expect(among(`${sought}_value`)).toBeDefined();
  });
});

it('assumes no weight of urea nitrogen unless every test is named so', () => {
  expect(likelyOption(ureaNitrogen, 'mg/dl', [['BUN']]).factor).toBe(1);
  expect(likelyOption(ureaNitrogen, 'mg/dl', [['BUN'], ['UREA']])).toBeUndefined();
  expect(converted(5, likelyOption(ureaNitrogen, 'mmol/l', [['UREA']]))).toBeCloseTo(14, 1);
  expect(converted(30, optionFor(ureaNitrogen, 'mg/dL of urea'))).toBeCloseTo(14, 1);
});

it('keeps the specimens that are chosen, and reads them back', () => {
  expect(['Serum', 'Urine', 'Whole blood', 'CSF'].filter(isBlood)).toEqual([
    'Serum',
    'Whole blood',
  ]);
  const mapping = changed((m) => m.tables[1].columns.push(column('specimen', 'text')));
  const specimens = { column: 'specimen', values: ['Serum'] };
  const binding = bindMeasurement(mapping.tables[1], ['Na'], [], specimens);
  expect(binding.expression).toContain('code == "Na" and specimen == "Serum"');
  const concept = { ...standardConcept('sodium'), ...binding };
  expect(bindingOf(concept, withConcept(mapping, concept))).toMatchObject({
    specimens,
    isPicked: true,
  });
});

describe('a table with a column for each measurement', () => {
  const wide = changed((m) =>
    m.tables[2].columns.push(column('pulse_bpm', 'number'), column('sbp', 'number')),
  );
  const bound = (name) => ({
    ...standardConcept('heart_rate'),
    ...bindMeasuredColumn(wide.tables[2], name, { factor: 1 }),
  });

  it('suggests a concept for each', () => {
    const names = suggestConcepts(wide, {}).map(({ concept }) => concept.name);
    expect(names).toEqual(['birth_date', 'sex', 'heart_rate', 'systolic_pressure']);
  });

  it('reads that column as the concept’s value, in its unit', () => {
    const term = checkExpression(
      'heart_rate.max()',
      libraryScope(withConcept(wide, bound('pulse_bpm'))),
    );
    expect([term.value.column.name, unitOf(term)]).toEqual(['pulse_bpm', 'beats/min']);
  });

  it('binds a column of numbers, which survives export, and no other', () => {
    const mapping = withConcept(wide, bound('pulse_bpm'));
    expect(problemsOf(mapping)).toEqual([]);
    expect(bindingOf(bound('pulse_bpm'), mapping).isPicked).toBe(true);
    expect(readMappingFile(writeMappingFile(mapping), wide).mapping).toEqual(mapping);
    expect(problemsOf(withConcept(wide, bound('ward')))[0]).toContain('no column of numbers');
  });
});
