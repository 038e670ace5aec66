import { describe, expect, it } from 'vitest';
import { column, flatFile, HOSPITAL } from '../study/testing/hospital';
import { cellsOf, frameOf } from '../study/testing/in-memory';
import { checkRecipe, describeProblem } from './check';
import { addMatch, addSource, matchTarget, relabelSource, shareRule, withEntry } from './edit';
import { likelyRenamed, matchColumns, renamedFor } from './match';
import { previewStudies } from './preview';
import { extendLineage, sourcesCountingTwice } from './provenance';
import { EMPTY_RECIPE, recipeSchema } from './recipe';
import { columnsOf, idPrefixes } from './source';
import { targetMapping, targetPlan } from './target';
import { dictionaryCautions } from './unmapped';

function fileOf(...columns) {
  const mapping = flatFile({});
  const table = {
    ...mapping.tables[0],
    columns: [column('id', 'code'), ...columns],
    roles: { person: 'id' },
  };
  return { ...mapping, tables: [table] };
}

const number = (name, more = {}) => column(name, 'number', more);
const keep = (name) => ({ kind: 'keep', column: name });
const sources = [
  { dataset: 'a', label: 'A' },
  { dataset: 'b', label: 'B' },
];
const recipeOf = (variables, more = {}) =>
  recipeSchema.parse({ sources, samePatients: false, variables, ...more });
const offeredBy = (recipe, mappings) =>
  recipe.sources.map((source, place) => columnsOf(source, mappings[place]));

/** The hospital, with its dates of birth closed. */
const CLOSED_BIRTHS = {
  ...HOSPITAL,
  tables: HOSPITAL.tables.map((table) => ({
    ...table,
    columns: table.columns.map((each) =>
      each.name === 'born' ? { ...each, closed: 'identifier' } : each,
    ),
  })),
};

describe('a variable made from a hospital’s stays', () => {
  function checked(expression, type) {
    const stays = [{ dataset: 'a', label: 'A', entry: 'stays' }];
    const recipe = recipeOf([{ name: 'v', type, from: { A: expression } }], { sources: stays });
    const { problems, variables } = checkRecipe(recipe, [CLOSED_BIRTHS]);
    expect(problems).toEqual([]);
    return variables[0];
  }

  it.each([
    ['patients.surname', 'text', 'identifier'],
    ['category(id)', 'code', 'identifier'],
    ['if(patients.surname == "Smith", "Smith", "other")', 'text', 'identifier'],
    ['matches(id, "1*")', 'boolean', 'identifier'],
    ['labs.where(tube > 500).count()', 'number', 'identifier'],
    ['labs.where(tube == tube * 0 + 7).exists()', 'boolean', 'identifier'],
    ['labs.where(comment == "HIV").exists()', 'boolean', 'freeText'],
    ['diagnoses.where(stay_id == entry.stay_id).count()', 'number', undefined],
    ['completed_years(birth_date, date("2020-03-01"))', 'number', 'identifier'],
    ['age at date("2020-03-01")', 'number', 'identifier'],
    ['age', 'number', undefined],
    ['ward', 'text', undefined],
  ])('%s is a %s that is closed as %s', (expression, type, closed) => {
    expect(checked(expression, type).closed).toBe(closed);
  });

  it.each([
    ['los', 'number', { afterOutcome: true, limited: false }],
    ['not missing(patients.died)', 'boolean', { afterOutcome: true, limited: false }],
    ['creatinine.after(2d).max()', 'number', { afterOutcome: true, limited: false }],
    ['creatinine.max()', 'number', { afterOutcome: undefined, limited: true }],
    ['planned', 'boolean', { afterOutcome: undefined, limited: false }],
  ])('%s either stops at the row’s time or is marked as later', (expression, type, expected) => {
    const { afterOutcome, formulas } = checked(expression, type);
    expect({ afterOutcome, limited: formulas[0].limited }).toEqual(expected);
  });
});

describe('two sources', () => {
  const mappings = [
    fileOf(
      number('size'),
      number('code'),
      number('sex', { valueLabels: { 1: 'Male', 2: 'Female' } }),
      number('weight', { unit: 'kg' }),
    ),
    fileOf(
      column('size', 'text'),
      number('code', { closed: 'identifier', afterOutcome: true }),
      number('sex', { valueLabels: { 1: 'Female', 2: 'Male' } }),
      number('weight', { unit: 'lb' }),
    ),
  ];
  const both = (name, more = {}) => ({
    name,
    type: 'number',
    from: { A: keep(name), B: keep(name) },
    ...more,
  });

  it.each([
    [
      [both('size')],
      {},
      'Variable "size" in B: This gives text, but the variable’s type is number',
    ],
    [[both('sex'), both('sex', { name: 'Sex' })], {}, 'Another variable is also called "Sex"'],
    [[both('sex', { name: 'source' })], {}, 'has its own column called "source"'],
    [[both('sex', { from: { C: 'sex' } })], {}, 'No source is labelled “C”'],
    [[both('sex')], { samePatients: undefined }, 'whether the same id'],
    [[], {}, 'Add at least one variable'],
  ])('are refused for %j %j', (variables, more, cause) => {
    const recipe = recipeOf(variables, more);
    const { problems } = checkRecipe(recipe, mappings);
    expect(problems.map((problem) => describeProblem(recipe, problem))).toEqual([
      expect.stringContaining(cause),
    ]);
  });

  it('pass on what either says of a column, and no label that they disagree on', () => {
    const recipe = recipeOf([
      both('code'),
      both('sex'),
      both('weight'),
      both('own', { from: { A: keep('sex') } }),
    ]);
    const { variables } = checkRecipe(recipe, mappings);
    const plan = targetPlan(recipe, variables);
    const [person, , code, sex, , own] = plan.table.columns;
    expect([person.closed, code.closed, code.afterOutcome]).toEqual([
      'identifier',
      'identifier',
      true,
    ]);
    expect([sex.valueLabels, own.valueLabels]).toEqual([undefined, { 1: 'Male', 2: 'Female' }]);
    expect(variables.flatMap((each) => dictionaryCautions(recipe, each))).toEqual([
      '1 means “Male” in A but “Female” in B. Recode it.',
      'It is in lb in B, not kg. Convert it.',
    ]);
    expect(
      targetMapping(plan, [mappings[0], { ...mappings[1], calendar: 'shifted' }]).calendar,
    ).toBe('shifted');
  });

  it('give two ids the same spelling just when they are one patient', () => {
    const idless = flatFile({ x: 'number' });
    const again = { sources: [...sources, { dataset: 'a', label: 'C' }] };
    expect(idPrefixes(recipeOf([], again), [...mappings, mappings[0]])).toEqual(['A:', 'B:', 'A:']);
    expect(idPrefixes(recipeOf([], { samePatients: true }), mappings)).toEqual(['', '']);
    expect(idPrefixes(recipeOf([], { samePatients: true }), [idless, idless])).toEqual([
      'A:',
      'B:',
    ]);
    const earlier = [
      { datasetId: 'x', prefix: 'X:' },
      { datasetId: 'y', prefix: null },
    ];
    const lineage = extendLineage({ datasetId: 'a', prefix: 'A:' }, earlier);
    expect(lineage.map(({ prefix }) => prefix)).toEqual(['A:', 'A:X:', null]);
  });
});

it('previews the codes that will be stored, not their labels', async () => {
  const valueLabels = { 1: 'Male', 2: 'Female' };
  const mapping = fileOf(number('a', { valueLabels }), column('b', 'text', { valueLabels }));
  const variables = [
    { name: 'a', type: 'number', from: { A: keep('a') } },
    { name: 'b', type: 'text', from: { A: keep('b') } },
  ];
  const recipe = recipeOf(variables, { sources: sources.slice(0, 1) });
  const request = {
    recipe,
    mappings: [mapping],
    check: checkRecipe(recipe, [mapping]),
    coded: [['a']],
  };
  const [study] = previewStudies(request, 0);
  const names = Object.keys(study.outcomes);
  const frame = await frameOf(mapping, { data: [{ id: '7', a: 1, b: '2' }] }, study, {
    names,
    outcomes: [],
  });
  expect(names.flatMap((name) => cellsOf(frame.columns.get(name)))).toEqual(['1', '1', '2', '2']);
});

it.each([
  ['A:', 'B:', ['A', 'B']],
  ['', '', undefined],
  [null, null, ['A', 'B']],
])('finds whether a shared ancestor under %j and %j counts twice', (first, second, expected) => {
  const lineages = [first, second].map((prefix) => [{ datasetId: 'x', prefix }]);
  expect(sourcesCountingTwice(recipeOf([]), lineages)).toEqual(expected);
});

describe('matching', () => {
  it.each([
    [number('DIQ070'), [number('DIQ160'), number('DID070')], 'DID070'],
    [number('Q10'), [number('Q11')], undefined],
    [
      number('wt', { description: 'Body weight' }),
      [number('mass', { description: 'Body Weight' })],
      'mass',
    ],
    [
      number('BMXARML', { description: 'Upper arm length' }),
      [number('BMXARMC', { description: 'Cuff size' })],
      undefined,
    ],
  ])('suggests for %j among %j: %s', (sought, candidates, expected) => {
    const columns = columnsOf({ joins: [] }, fileOf(...candidates));
    expect(likelyRenamed(sought, columns)?.column.name).toBe(expected);
  });

  it('joins columns by name alone, and only offers a renamed one', () => {
    const mappings = [
      fileOf(number('Body mass'), number('DIQ070')),
      fileOf(number('DID070'), number('body_mass')),
    ];
    const matches = matchColumns(offeredBy(recipeOf([]), mappings));
    const recipe = matches.slice(0, 2).reduce(addMatch, recipeOf([]));
    const [mass, pills] = recipe.variables;
    expect([Object.keys(mass.from), Object.keys(pills.from)]).toEqual([['A', 'B'], ['A']]);
    expect(renamedFor(recipe, pills, matches, 1).reference).toBe('DID070');
    expect(Object.keys(relabelSource(recipe, 0, '2003').variables[1].from)).toEqual(['2003']);

    const offered = offeredBy(recipe, mappings).map((columns, place) => ({
      label: 'AB'[place],
      offered: columns,
    }));
    const shared = shareRule(mass, { ...mass.from.A, missing: ['999'] }, offered);
    expect(shared.from.B).toEqual({ kind: 'keep', column: 'body_mass', missing: ['999'] });
  });

  it('cuts and converts to fit another dataset, and leaves out its closed columns', () => {
    const mapping = fileOf(number('size'), number('weight', { unit: 'lb' }));
    const start = addSource(EMPTY_RECIPE, { dataset: 'a', version: 1 }, mapping);
    const target = [
      { column: column('size', 'text'), levels: ['<=20', '20-50', '>50'] },
      { column: number('weight', { unit: 'kg' }) },
      { column: number('chemo') },
      { column: number('mrn', { closed: 'identifier' }) },
    ];
    const recipe = matchTarget(
      start,
      { dataset: 'b', version: 1 },
      target,
      offeredBy(start, [mapping]),
    );
    expect(recipe.variables.map(({ name, from }) => [name, from.a?.kind])).toEqual([
      ['size', 'cut'],
      ['weight', 'convert'],
      ['chemo', undefined],
    ]);
    expect(checkRecipe(recipe, [mapping]).problems).toEqual([]);
  });

  it('joins only the entry’s own wave, when one dataset holds two', () => {
    const table = (name, ...columns) => ({
      ...fileOf(...columns).tables[0],
      name,
      onePerPerson: true,
    });
    const tables = [
      table('demo_c'),
      table('bmx_c', number('bmi')),
      table('demo_d'),
      table('bmx_d', number('bmi')),
    ];
    const mapping = { ...fileOf(), layout: 'tables', tables };
    const added = addSource(EMPTY_RECIPE, { dataset: 'a', version: 1 }, mapping);
    expect(added.sources[0].entry).toBeUndefined();
    const start = withEntry(added, 0, 'demo_c', mapping);
    const first = matchColumns(offeredBy(start, [mapping])).reduce(addMatch, start);
    expect(first.variables.map(({ from }) => from.a.column)).toEqual(['bmx_c.bmi']);
    expect(withEntry(first, 0, 'demo_d', mapping).variables[0].from.a.column).toBe('bmx_d.bmi');
  });
});
