import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { Mapping } from '../dataset/mapping';
import { INSPIRE } from '../dataset/presets/inspire';
import { MIMIC_IV } from '../dataset/presets/mimic-iv';
import { OMOP } from '../dataset/presets/omop';
import { SYNTHEA } from '../dataset/presets/synthea';
import { presetMapping } from '../dataset/presets/testing';
import { isFunction } from '../language/check/functions';
import { standardConcept } from '../mapping/standard';
import { checkStudy } from '../study/check/check';
import { studySpecSchema } from '../study/spec';
import { availabilityOf } from './availability';
import { readSkillFile } from './files/read-skill-file';
import { SKILLS } from './registry';
import { conceptsUnder, finderOf, ROW_NAMES } from './uses';
import { factWords, matchesSearch, valueWords } from './words';

const read = (file: string) => readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8');
const layouts = [MIMIC_IV, OMOP, INSPIRE, SYNTHEA].map((preset) => presetMapping(preset));
const [mimic] = layouts;
const find = finderOf(SKILLS);

function without(...names: string[]): Mapping {
  return { ...mimic, concepts: mimic.concepts.filter(({ name }) => !names.includes(name)) };
}

function check(expression: string, mapping = mimic) {
  const spec = { cohort: { entry: 'admissions' }, variables: { x: expression } };
  return checkStudy(studySpecSchema.parse(spec), mapping);
}

const problemOf = (...args: Parameters<typeof check>) => check(...args).problems[0]?.message;

describe('every skill', () => {
  it('reads only standard concepts, and has names that hide nothing', () => {
    const concepts = SKILLS.flatMap((skill) => conceptsUnder(skill, find));
    expect(concepts.filter((name) => !standardConcept(name))).toEqual([]);
    expect(SKILLS.filter(({ name }) => standardConcept(name) || isFunction(name))).toEqual([]);
    const local = SKILLS.flatMap(({ parts = [], parameters = [] }) => [...parts, ...parameters]);
    expect(local.filter(({ name }) => ROW_NAMES.has(name))).toEqual([]);
  });

  it('runs on MIMIC-IV, and in any layout that binds its concepts', () => {
    const [inMimic, ...others] = layouts.map((mapping) => availabilityOf(mapping));
    expect(inMimic.filter(({ type }) => !type)).toEqual([]);
    expect(others.flat().filter(({ problem }) => problem)).toEqual([]);
  });
});

describe('a skill on a dataset', () => {
  it('names every concept that it lacks, through other skills too', () => {
    expect(problemOf('fib4 > 1', without('ast', 'birth_date'))).toMatch(
      /"fib4" cannot be used\. It needs the concepts "birth_date" and "ast"/,
    );
  });

  it('says which optional concepts it runs without', () => {
    const { problems, reading } = check('lace', without('emergency_visit'));
    expect(problems).toEqual([]);
    expect(reading.skills.filter(({ isInner }) => !isInner)).toEqual([
      { name: 'lace', version: 1, leftOut: ['emergency_visit'], isInner: false },
    ]);
  });

  it('tells the skills that a study names from those beneath them', () => {
    const named = (expression: string) =>
      check(expression).reading.skills.flatMap(({ name, isInner }) => (isInner ? [] : [name]));
    expect([named('egfr'), named('egfr + age')]).toEqual([['egfr'], ['age', 'egfr']]);
  });

  it('refuses a concept in another unit', () => {
    const concepts = mimic.concepts.map((concept) =>
      concept.name === 'creatinine' ? { ...concept, unit: 'µmol/L' } : concept,
    );
    expect(problemOf('egfr', { ...mimic, concepts })).toMatch(/"creatinine" in mg\/dL/);
  });

  it('takes neither a table nor a column for one of its own names', () => {
    const [admissions] = mimic.tables.filter(({ name }) => name === 'admissions');
    const column = { name: 'within', type: 'text', source: { kind: 'stored', name: 'within' } };
    const tables = [
      ...mimic.tables.filter((table) => table !== admissions),
      { ...admissions, columns: [...admissions.columns, column] },
      { ...admissions, name: 'creatinine' },
    ];
    const mapping = { ...without('creatinine'), tables };
    expect(problemOf('egfr', mapping)).toMatch(/needs the concept "creatinine"/);
    expect(problemOf('earlier_admissions', mapping)).toBeUndefined();
  });

  it('cannot be a variable if it looks ahead, unless it is moved back', () => {
    expect(problemOf('mortality')).toMatch(/Make it an outcome/);
    expect(problemOf('days(follow_up)')).toMatch(/Make it an outcome/);
    expect(problemOf('postoperative_aki at (index - 7d)')).toBeUndefined();
  });

  it('keeps its parts, and optional(), to itself', () => {
    expect(problemOf('egfr + relative')).toMatch(/no variable.* "relative"/);
    expect(problemOf('optional(age)')).toMatch(/optional/);
  });
});

describe('a SKILL.md', () => {
  const sound = read('skills/age/SKILL.md');

  it('may have Windows line ends', () => {
    expect(readSkillFile(sound.replaceAll('\n', '\r\n'), 'age')).toEqual(
      readSkillFile(sound, 'age'),
    );
  });

  it.each([
    ['name: age', 'name: Age', /lower-case words/],
    ['name: age', 'name: years', /its folder's/],
    ['name: age', 'name: age\nversion: 1', /Unrecognized key: "version"/],
    ["version: '1'", 'version: 1', /metadata\.version/],
    ['## Limits', '## Notes', /"## Notes"/],
    ['```wardlab', '', /needs a block/],
    ['  expect: 18', '', /expect/],
  ])('is refused with %j as %j', (written, changed, message) => {
    expect(() => readSkillFile(sound.replace(written, changed), 'age')).toThrow(message);
  });
});

describe('the words of a skill’s page', () => {
  it.each([
    ['0', '1.4 (at the index)'],
    ['-2d-1min', '1.4 (2 days 1 minute before)'],
    ['-7d+4h to open', '1.4 (from 7 days less 4 hours before, with no end)'],
    ['-12h to 0 every 1h', '1.4 (every hour from 12 hours before to the index)'],
    ['-2h known 1h', '1.4 (2 hours before, known 1 hour after)'],
  ])('reads %s', (when, words) => {
    const fact = { concept: 'creatinine', rows: [{ when, value: '1.4' }] };
    expect(factWords(fact)).toEqual(['creatinine, mg/dL', words]);
  });

  it('puts rows in order of time', () => {
    const rows = [{ when: '0' }, { when: '-1d' }];
    expect(factWords({ concept: 'culture', rows })[1]).toBe('1 day before; at the index');
  });

  it('reads values', () => {
    expect(['null', '90d', '-0.80', '-5d'].map(valueWords)).toEqual([
      'Unknown',
      '90 days',
      '-0.80',
      '5 days before',
    ]);
  });

  it.each([
    ['anemia', 'who_anaemia'],
    ['FIB-4', 'fib4'],
    ['cha2ds2 stroke', 'cha2ds2_vasc'],
  ])('finds "%s"', (search, name) => {
    expect(SKILLS.filter((skill) => matchesSearch(skill, '', search))).toEqual([find(name)]);
  });
});
