import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { startPlan } from '../study/plan/template';
import { drawStrategy } from './draw-keywords';
import { localReading } from './local-search';
import { parseQuery, queryProblems, termsOf } from './query';
import { builtQuery, NO_FILTERS, queryOf } from './strategy';
import { inAmericanSpelling } from './text';

const group = (terms, changes = {}) => ({
  role: 'patient',
  terms,
  mesh: [],
  searched: true,
  ...changes,
});
const strategy = (groups, filters = {}) => ({
  groups,
  filters: { ...NO_FILTERS, ...filters },
  text: null,
});

describe('the query of a strategy', () => {
  it('joins headings and words with OR, and searched groups with AND, in PIMO order', () => {
    const groups = [
      group(['readmi*'], { role: 'outcome' }),
      group(['lactate'], { role: 'input', searched: false }),
      group(['septic shock', 'COVID-19'], { mesh: ['Shock, Septic'] }),
      group([]),
    ];
    expect(builtQuery(strategy(groups))).toBe(
      '("Shock, Septic"[mh] OR "septic shock"[tiab] OR "COVID-19"[tiab]) AND readmi*[tiab]',
    );
  });

  it('adds the filters, with NOT last', () => {
    const filters = {
      fromYear: 2018,
      english: true,
      withAbstract: true,
      noAnimals: true,
      kinds: ['systematic'],
    };
    expect(builtQuery(strategy([group(['gout'])], filters))).toBe(
      'gout[tiab] AND 2018:3000[dp] AND english[la] AND hasabstract AND ("systematic review"[pt] OR "meta-analysis"[pt]) NOT (animals[mh] NOT humans[mh])',
    );
    expect(builtQuery(strategy([], filters))).toBe('');
  });

  it.each([
    ['ic*', 'ic[tiab]'],
    ['NOT', '"NOT"[tiab]'],
    ['"a") OR (b[mh]', '"a OR b"[tiab]'],
    ['wheez*[tiab]', 'wheez*[tiab]'],
  ])('keeps the keyword %s from acting as syntax', (term, query) => {
    expect(builtQuery(strategy([group([term])]))).toBe(query);
  });

  it('is one term for each keyword, whatever is typed', () => {
    const typed = fc.string({ unit: fc.constantFrom(...'a1 "“„()[]*:', 'OR', 'NOT', '\n') });
    const property = fc.property(typed, (text) => {
      expect(termsOf(parseQuery(builtQuery(strategy([group([`x${text}`, 'y'])]))))).toHaveLength(2);
    });
    fc.assert(property, { seed: 1 });
  });

  it('gives way to one written by hand', () => {
    expect(queryOf({ ...strategy([group(['gout'])]), text: ' lupus ' })).toBe('lupus');
  });
});

describe('keywords drawn from a plan', () => {
  const drawn = (plan) =>
    drawStrategy(plan).groups.map(
      ({ role, terms, searched }) => `${role}${searched ? '' : '?'} ${terms[0]}`,
    );

  it.each([
    [
      'Readmission to intensive care within 30 days',
      ['patient intensive care', 'outcome readmission*'],
    ],
    [
      'Can we predict 30-day mortality in patients with heart failure?',
      ['patient heart failure', 'model predict*', 'outcome mortality'],
    ],
    [
      'Predicting sepsis from vital signs in children',
      ['patient child', 'input vital signs', 'model predict*', 'outcome sepsis'],
    ],
    ['Type 2 diabetes and COVID-19', ['patient type 2 diabetes', 'patient COVID-19']],
    ['A study of hepatitis A in hospital', ['patient hepatitis a']],
    ['Who is at high risk of falls among adults over 65?', ['patient? adult*', 'outcome falls']],
    ['Sjögren’s syndrome NOT "lupus"', ["patient sjögren's syndrome", 'patient lupus']],
    ['Untitled study', []],
  ])('%s', (topic, groups) => {
    expect(drawn(startPlan(topic))).toEqual(groups);
  });

  it('searches what the answers add only where the title left a role empty', () => {
    const plan = startPlan('Gout');
    const answers = {
      population: 'People with diabetes',
      outcome: 'Death within 30 days',
      predictors: 'Age and creatinine',
    };
    for (const question of plan.questions) question.answer = answers[question.id] ?? '';
    expect(drawn(plan)).toEqual([
      'patient gout',
      'patient? diabetes',
      'input? creatinine',
      'outcome mortality',
    ]);
  });

  it('are the same for a copy of the study', () => {
    const plan = startPlan('Readmission after sepsis');
    expect(drawn({ ...plan, title: `Copy of Copy of ${plan.title}` })).toEqual(drawn(plan));
  });

  it('never make a query that would be refused', () => {
    const property = fc.property(fc.string({ maxLength: 200, size: 'max' }), (topic) => {
      expect(queryProblems(queryOf(drawStrategy(startPlan(`sepsis, ${topic}`))))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('have American spellings too', () => {
    expect(
      inAmericanSpelling(
        'paediatric anaemia oedema haemorrhage tumour hospitalisation aerosol shoes',
      ),
    ).toBe('pediatric anemia edema hemorrhage tumor hospitalization aerosol shoes');
  });
});

describe('reading a query', () => {
  it.each([
    ['a OR b AND c', '("a"[all] OR "b"[all]) AND "c"[all]'],
    ['heart failure[Title] NOT (a b)', '"heart failure"[ti] NOT ("a"[all] AND "b"[all])'],
    ['a AND NOT b', '"a"[all] NOT "b"[all]'],
    ['(a OR b)[tiab]', '"a"[tiab] OR "b"[tiab]'],
    ['“1) a”[MeSH Terms]', '"1) a"[mh]'],
    ['"2018"[dp] : "2020"[dp]', '"2018:2020"[dp]'],
  ])('reads %s', (query, reading) => {
    expect(localReading(parseQuery(query))).toBe(reading);
  });

  it.each([
    [' ', 'Add a keyword'],
    ['(sepsis OR shock', 'brackets'],
    [')sepsis(', 'brackets'],
    ['sepsis[tiab', 'brackets'],
    ['sepsis ()', 'empty'],
    ['[tiab] sepsis', 'needs a term'],
    ['(sepsis OR) AND a', 'each side'],
    ['"septic shock', 'quotation mark'],
    ['a AND 2024:2018[dp]', 'after the last'],
    [`${'('.repeat(50)}a${')'.repeat(50)}`, 'too many brackets'],
    ['x'.repeat(4001), 'Shorten'],
  ])('finds the fault in %#', (query, problem) => {
    expect(queryProblems(query)).toEqual([expect.stringContaining(problem)]);
  });
});
