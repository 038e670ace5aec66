import { describe, expect, it } from 'vitest';
import { immortalTime } from '../advice/immortal-time';
import { surveyOf } from '../advice/survey';
import { INSPIRE } from '../dataset/presets/inspire';
import { presetMapping } from '../dataset/presets/testing';
import { planSchema } from '../study/plan/plan';
import { flatFile, HOSPITAL } from '../study/testing/hospital';
import { cellsOf, frameOf, peopleOf } from '../study/testing/in-memory';
import { mimicMapping } from '../study/testing/mimic-mapping';
import { lacksFor, studyFromTemplate, TEMPLATE_IDS } from './templates';

const MIMIC = mimicMapping();
const CHOICES = { drug: 'furosemide', comparator: 'heparin', outcome: 'sepsis', days: 30 };

const build = (id, mapping, choices = CHOICES) =>
  studyFromTemplate(id, { mapping, profile: { name: 'data', layout: mapping.layout } }, choices);

it.each(TEMPLATE_IDS)('gives %s a whole plan, and no immortal time', (id) => {
  const mapping = id === 'kidneyInjury' ? presetMapping(INSPIRE) : MIMIC;
  const { spec, plan } = build(id, mapping);
  expect(Object.values(planSchema.parse(plan).sections)).not.toContain('');
  expect(JSON.stringify(plan)).not.toContain('undefined');
  expect(immortalTime(surveyOf(spec, mapping))).toEqual([]);
});

it('says what a dataset lacks, and leaves out a variable that it cannot give', () => {
  expect(lacksFor('prediabetes', HOSPITAL)).toEqual(['prediabetes', 'diabetes']);
  expect(lacksFor('newUsers', flatFile({ x: 'number' }))).toEqual(['dated drug records']);
  expect(() => build('kidneyInjury', HOSPITAL)).toThrow('lacks: operation.');

  const { spec, plan } = build(
    'icuReadmission',
    mimicMapping(['patients', 'admissions', 'icustays']),
  );
  expect(Object.keys(spec.variables)).toEqual(['age', 'sex', 'stay_days', 'earlier_icu_stays']);
  expect(plan.sections.predictors).not.toContain('creatinine');
});

it('predicts kidney injury from the operation too, and diabetes only in those free of it', () => {
  expect(Object.keys(build('kidneyInjury', presetMapping(INSPIRE)).spec.variables)).toEqual(
    expect.arrayContaining(['lowest_pressure', 'asa_class', 'emergency']),
  );
  const { spec, plan } = build('prediabetes', MIMIC);
  expect(spec.cohort.criteria.at(-1).exclude).toContain('value >= 6.5');
  expect(plan.sections.population).toContain('no HbA1c of 6.5% or more');
});

describe('new users of two drugs', () => {
  const choices = {
    drug: 'labs.codes(a)',
    comparator: 'labs.codes("B")',
    outcome: 'labs.codes("X")',
    days: 30,
    codeLists: { a: { label: 'Drug "A"', codes: ['A'] }, unused: { codes: ['Z'] } },
  };

  it('follows each patient from their first of either, in that drug’s group', async () => {
    const days = {
      switches: { A: 1, B: 5, X: 31 },
      late: { B: 1, A: 5, X: 32 },
      both: { A: 1, B: 1 },
      earlier: { A: 1, X: 1 },
      neither: { X: 3 },
    };
    const labs = Object.entries(days).flatMap(([id, items]) =>
      Object.entries(items).map(([item, day]) => {
        return { id, item, taken: new Date(Date.UTC(2021, 0, day)).toISOString().slice(0, 10) };
      }),
    );
    const { spec } = build('newUsers', HOSPITAL, choices);
    const names = ['drug_started', 'had_outcome'];
    const frame = await frameOf(HOSPITAL, { labs }, spec, { names, outcomes: [] });
    expect(peopleOf(frame)).toEqual(['late', 'switches']);
    expect(names.map((name) => cellsOf(frame.columns.get(name)))).toEqual([
      ['Laboratory result coded B', 'Drug "A"'],
      [false, true],
    ]);
    expect(Object.keys(spec.codeLists)).toEqual(['a']);
  });

  it('follows to the outcome, to death or to the horizon, and weights by what it has', async () => {
    const death = {
      name: 'death_date',
      label: 'death',
      kind: 'attribute',
      expression: 'patients.died',
    };
    const mapping = { ...HOSPITAL, concepts: [...HOSPITAL.concepts, death] };
    const patients = [
      { id: 'bleeds', died: '2021-01-21' },
      { id: 'dies', died: '2021-01-21' },
      { id: 'diesAtOnce', died: '2021-01-01' },
      { id: 'diesLater', died: '2021-03-01' },
    ];
    const labs = [
      ...patients.map(({ id }, at) => ({ id, item: at ? 'B' : 'A', taken: '2021-01-01' })),
      { id: 'bleeds', item: 'X', taken: '2021-01-11' },
    ];
    const { spec } = build('newUsers', mapping, choices);
    const outcomes = ['days_followed', 'died_first'];
    const frame = await frameOf(mapping, { patients, labs }, spec, {
      names: ['started_drug'],
      outcomes,
    });
    expect(cellsOf(frame.columns.get('started_drug'))).toEqual([true, false, false, false]);
    expect(outcomes.map((name) => cellsOf(frame.outcomes.get(name)))).toEqual([
      [10, 20, 0, 30],
      [false, true, true, false],
    ]);
    expect(spec.analyses.over_time.competing).toBe('died_first');
    expect(build('newUsers', MIMIC).spec.analyses.comparison.covariates).toEqual(
      expect.arrayContaining(['age', 'sex', 'known_diabetes']),
    );
  });

  it.each([
    [{ comparator: choices.drug }, 'two different drugs'],
    [{ outcome: 'labs.exists() or true' }, 'Choose the outcome'],
    [{ drug: 'patients' }, 'does not fit'],
  ])('refuses %j', (change, message) => {
    expect(() => build('newUsers', HOSPITAL, { ...choices, ...change })).toThrow(message);
  });
});
