import { describe, expect, it } from 'vitest';
import { checkStudy } from '../check/check';
import { addOutcome, addVariable, nameFor, removeName, replaceVariable } from './edit';
import { datasetNames, offersFor, unusedOffers } from './offers';
import { soundPart } from './sound-part';
import { studySpecSchema } from '../spec';
import { mimicMapping } from '../testing/mimic-mapping';

const column = (name, type, closed) => ({ name, type, closed, source: { kind: 'stored', name } });
const FLAT = {
  formatVersion: 1,
  layout: 'flat',
  concepts: [],
  tables: [
    {
      name: 'clinic',
      storedAs: 'clinic',
      noun: { one: 'record', many: 'records' },
      roles: { person: 'id' },
      columns: [
        column('id', 'code', 'identifier'),
        column('seen', 'time'),
        column('age', 'number'),
        column('ward-code', 'number'),
        column('status', 'text'),
      ],
    },
  ],
};

const EMPTY = studySpecSchema.parse({});
const DIED = { name: 'died', label: 'Died', expression: 'status == "dead"' };
const STUDY = addVariable(addOutcome(addVariable(EMPTY, { name: 'age' }), DIED), {
  name: 'ward-code',
});
const problemsOf = (spec) => checkStudy(spec, FLAT).problems;

describe('editing a study with the forms', () => {
  it('keeps Table 1 and the model in step, in whichever order things are added', () => {
    expect(STUDY.analyses).toEqual({
      table1: { kind: 'describe', variables: ['age', 'ward-code', 'died'], by: 'died' },
      model: {
        kind: 'prediction',
        outcome: 'died',
        predictors: ['age', 'ward-code'],
        effort: 'standard',
      },
    });
    expect(problemsOf(STUDY)).toEqual([]);
  });

  it('drops the model with its only outcome, and keeps the variables', () => {
    expect(removeName(STUDY, 'died').analyses).toEqual({
      table1: { kind: 'describe', variables: ['age', 'ward-code'] },
    });
  });

  it('moves on to the next outcome when the first is removed', () => {
    const both = addOutcome(STUDY, { name: 'left', label: 'Left', expression: 'status == "left"' });
    const { table1, model } = removeName(both, 'died').analyses;
    expect([table1.by, model.outcome]).toEqual(['left', 'left']);
  });

  it('puts categories in a column’s place', () => {
    const band = { name: 'age_band', label: 'Age', expression: 'category(age)' };
    const next = replaceVariable(STUDY, 'age', band);
    expect(next.analyses.model.predictors).toEqual(['age_band', 'ward-code']);
    expect(problemsOf(next)).toEqual([]);
    expect(unusedOffers(next, offersFor(FLAT).variables)).toEqual([]);
  });

  it.each([
    ['Body mass (kg/m²)', 'body_mass_kg_m'],
    ['30-day death', 'value_30_day_death'],
    ['STATUS', 'status_2'],
    ['Died', 'died_2'],
    ['Index', 'index_2'],
    ['年齢', 'value'],
  ])('names %j so that it hides nothing', (label, name) => {
    expect(nameFor(label, STUDY, datasetNames(FLAT))).toBe(name);
  });
});

describe('what is offered', () => {
  const namesOf = (offers) => offers.map(({ name }) => name);

  it('leaves out identifiers, times and the column behind the outcome', () => {
    const { variables } = offersFor(FLAT);
    expect(namesOf(variables)).toEqual(['age', 'ward-code', 'status']);
    expect(namesOf(unusedOffers(addOutcome(EMPTY, DIED), variables))).toEqual(['age', 'ward-code']);
  });

  it.each(['admissions', 'admissions.where(', undefined])(
    'knows each variable’s kind under the entry %j',
    (entry) => {
      const kinds = offersFor(mimicMapping(), entry).variables.map(
        ({ name, subject }) => `${name} ${subject.kind}`,
      );
      expect(kinds).toEqual(
        expect.arrayContaining(['age number', 'sex category', 'known_diabetes boolean']),
      );
    },
  );
});

describe('the part of a study that can be counted', () => {
  const sound = (spec) => soundPart(spec, problemsOf(spec));

  it('is all of a sound study', () => {
    expect(sound(STUDY)).toEqual(STUDY);
  });

  it('is nothing while a criterion is unfinished', () => {
    expect(sound({ ...STUDY, cohort: { criteria: [{ include: 'age >' }] } })).toBeNull();
  });

  it('describes nothing while a definition is unfinished, since its name may be a column’s', () => {
    const part = sound({ ...STUDY, variables: { age: 'age /' } });
    expect(part.variables).toEqual({});
    expect(Object.keys(part.analyses)).toEqual(['model']);
  });
});
