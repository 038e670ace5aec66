import { describe, expect, it } from 'vitest';
import { checkStudy } from '../check/check';
import { choicesFor } from './choices';
import { addOutcome, withGrouping, withPredictors, withSettings, withTableOne } from './edit';
import { withBothHalves } from '../follow-up';
import { datasetNames } from './offers';
import { redefinitions, withRedefinition } from './redefinitions';
import { studySpecSchema } from '../spec';
import { isFilledIn, QUESTIONS, starter } from './starters';
import { mimicMapping } from '../testing/mimic-mapping';

const MAPPING = mimicMapping();
const FOLLOWED = 'death_date.time_to_event(within: 365d)';
const study = (parts) =>
  studySpecSchema.parse({
    cohort: { entry: 'admissions', index: 'entry.admittime', criteria: [{ include: 'age >= 18' }] },
    variables: { years: 'age', female: 'sex == "female"' },
    ...parts,
  });
const started = (kind, spec) =>
  starter(kind, spec, choicesFor(spec, checkStudy(spec, MAPPING).reading, []));

describe('a time to an event', () => {
  it.each([
    ['event', 'days'],
    ['days', 'event'],
  ])('that has only its %s gains its %s, once', (has, lacks) => {
    const whole = withBothHalves(study({ outcomes: { died: `${FOLLOWED}.${has}` } }), []);
    expect(whole.outcomes[`died_${lacks}`]).toBe(`${FOLLOWED}.${lacks}`);
    expect(checkStudy(whole, MAPPING).problems).toEqual([]);
    expect(withBothHalves(whole, datasetNames(MAPPING))).toBe(whole);
  });

  it('is never paired with the days of another follow-up', () => {
    const outcomes = {
      died: `${FOLLOWED}.event`,
      month: 'death_date.time_to_event(within: 30d).days',
    };
    const analysis = started('survival', study({ outcomes }));
    expect(analysis).toEqual({ kind: 'survival', outcome: 'died', time: '' });
    expect(isFilledIn(analysis)).toBe(false);
  });
});

describe('a new analysis', () => {
  const spec = study({ outcomes: { followed: `${FOLLOWED}.days`, died: `${FOLLOWED}.event` } });

  it('guesses no standard for an audit', () => {
    expect(isFilledIn(started('audit', spec))).toBe(false);
  });

  it.each(Object.keys(QUESTIONS).filter((kind) => kind !== 'accuracy' && kind !== 'audit'))(
    'of the kind %s can run as it starts',
    (kind) => {
      const whole = studySpecSchema.parse({ ...spec, analyses: { first: started(kind, spec) } });
      expect(checkStudy(whole, MAPPING).problems).toEqual([]);
    },
  );

  it.each([
    ['cox', spec.outcomes],
    ['logistic', { died: `${FOLLOWED}.by_horizon` }],
    ['linear', { stay: 'days(entry.dischtime - entry.admittime)' }],
  ])('is a %s regression when the outcome calls for one', (model, outcomes) => {
    expect(started('association', study({ outcomes }))).toMatchObject({ model });
  });

  it('guesses a treatment only when there is one candidate', () => {
    expect(started('effect', spec)).toMatchObject({ exposure: 'female', covariates: ['years'] });
    const two = { ...spec, variables: { ...spec.variables, old: 'age > 80' } };
    expect(isFilledIn(started('effect', two))).toBe(false);
  });
});

describe('changing an analysis', () => {
  const model = { kind: 'prediction', outcome: 'died', predictors: ['a', 'b'], effort: 'quick' };

  it('leaves no trace of a setting that is emptied, but for a wish for no selectors', () => {
    const set = withSettings(model, { groups: ['a'], split: 'time' });
    expect(withSettings(set, { groups: [], split: undefined })).toStrictEqual(model);
    expect(withSettings(model, { selectors: [] }).selectors).toEqual([]);
  });

  it('takes a predictor out of the proposed sets too', () => {
    const proposed = { ...model, featureSets: { both: ['a', 'b'], one: ['a'] } };
    expect(withPredictors(proposed, ['b']).featureSets).toEqual({ both: ['b'] });
  });

  it('keeps Table 1’s pairs through the Cohort step’s edits', () => {
    const pairs = [['years', 'years']];
    const spec = study({ analyses: { table1: { kind: 'describe', variables: [], pairs } } });
    expect(withGrouping(withTableOne(spec), 'female').analyses.table1.pairs).toEqual(pairs);
  });

  it('adds no model unasked to a study that asks something else', () => {
    const analyses = { test: { kind: 'accuracy', test: 'years', outcome: 'female' } };
    const next = addOutcome(study({ analyses }), { name: 'died', label: '', expression: 'true' });
    expect(Object.keys(next.analyses)).toEqual(['test', 'table1']);
  });
});

describe('what is written differently for a second dataset', () => {
  const spec = study({ outcomes: { died: `${FOLLOWED}.event` } });
  const analysis = { kind: 'association', model: 'logistic', outcome: 'died', terms: ['years'] };
  const rowsOf = (second) => redefinitions(spec, analysis, second, String);

  it.each(rowsOf('other').map(({ place }) => [place]))('at %j is kept, and taken back', (place) => {
    const second = withRedefinition(spec, 'other', place, 'x');
    const written = rowsOf(second).filter((row) => row.written === 'x');
    expect(written.map((row) => row.place)).toEqual([place]);
    expect(withRedefinition(spec, second, place, '')).toBe('other');
  });
});
