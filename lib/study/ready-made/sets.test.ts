import { describe, expect, it } from 'vitest';
import { OMOP } from '../../dataset/presets/omop';
import { presetMapping } from '../../dataset/presets/testing';
import { offersFor } from '../forms/offers';
import { suggestionsFor } from '../forms/suggestions';
import { mimicMapping } from '../testing/mimic-mapping';
import { groupVariables } from './sets';

const namesBySet = ({ sets }) =>
  Object.fromEntries(sets.map(({ title, members }) => [title, members.map(({ name }) => name)]));

describe('the sets of predictors', () => {
  const offers = offersFor(mimicMapping(), 'icu_stay');

  it('share no variable, and hold whole scores but not their parts', () => {
    const sets = namesBySet(offers);
    const all = Object.values(sets).flat();
    expect(new Set(all).size).toBe(all.length);
    expect(sets['Vital signs']).toContain('last_heart_rate');
    expect(sets['Recent laboratory values']).toContain('last_creatinine');
    expect(sets.Scores).toContain('charlson');
    expect(sets.Scores).not.toContain('charlson_with_age');
    expect(sets['Charlson conditions']).toHaveLength(17);
    expect(all.join(' ')).not.toMatch(/icd_diagnosis|culture|urine_output|dopamine/);
  });

  it('hold only what the dataset can answer', () => {
    const few = offersFor(mimicMapping(['patients', 'admissions']), 'admissions');
    expect(namesBySet(few)).toEqual({
      Demographics: ['age', 'sex'],
      'Earlier visits': ['earlier_admissions'],
    });
  });

  it('gather a study’s variables, but leave one alone by itself', () => {
    expect(groupVariables(['mine', 'sex', 'last_sodium', 'age'], offers.sets)).toEqual([
      { title: 'Demographics', names: ['sex', 'age'] },
      { names: ['mine', 'last_sodium'] },
    ]);
  });
});

it('leaves a five-year outcome unknown after a short record, only where records have an end', () => {
  const outcomeIn = (mapping) =>
    suggestionsFor(mapping, 'prediabetes.first()').outcomes.find(
      ({ name }) => name === 'diabetes_5y',
    );
  expect(outcomeIn(presetMapping(OMOP)).expression).toContain('until: record_end');
  expect(outcomeIn(mimicMapping()).expression).toBe('diabetes.after(1825d).exists()');
});

// One mapping for every case, since offers are cached by it.
const STAYS = mimicMapping(['admissions', 'icustays']);

it.each([
  ['admissions', 'entry.dischtime', 'within 30 days', ''],
  ['admissions', 'entry.time + 24h', 'within 30 days of discharge', ' at entry.end'],
  ['admissions', undefined, 'within 30 days of discharge', ' at entry.end'],
  ['icu_stay', 'entry.end', 'within 30 days of ICU discharge', ''],
])('counts readmission from the end of %s, with the index %s', (entry, index, words, moved) => {
  const { outcomes } = offersFor(STAYS, entry, index);
  expect(outcomes.find(({ name }) => name === 'readmission_30d')).toMatchObject({
    label: `Hospital readmission ${words}`,
    expression: `hospital_admission.after(30d).exists()${moved}`,
  });
});
