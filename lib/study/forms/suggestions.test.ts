import { describe, expect, it } from 'vitest';
import { INSPIRE } from '../../dataset/presets/inspire';
import { OMOP } from '../../dataset/presets/omop';
import { SYNTHEA } from '../../dataset/presets/synthea';
import { presetMapping } from '../../dataset/presets/testing';
import { checkStudy } from '../check/check';
import { addOutcome, addVariable } from './edit';
import { offersFor, unusedOffers } from './offers';
import { studySpecSchema } from '../spec';
import { suggestionsFor } from './suggestions';
import { column } from '../testing/hospital';
import { mimicMapping } from '../testing/mimic-mapping';

const mapping = mimicMapping();
const LAYOUTS = {
  mimic: mapping,
  omop: presetMapping(OMOP),
  inspire: presetMapping(INSPIRE),
  synthea: presetMapping(SYNTHEA),
};
const namesOf = (pieces) => pieces.map(({ name }) => name);

/** A study with everything on offer in it, as clicking would make it. */
function studyOfEverything(within, label: string) {
  const { entry, index } = suggestionsFor(within).entries.find((each) => each.label === label);
  const { criteria, variables, outcomes } = offersFor(within, entry, index);
  const start = studySpecSchema.parse({ cohort: { entry, index, criteria } });
  const withOutcomes = outcomes.reduce((spec, each) => addOutcome(spec, each), start);
  return unusedOffers(withOutcomes, variables).reduce(addVariable, withOutcomes);
}

describe('the ready-made pieces', () => {
  it.each([
    ['mimic', 'First ICU stay of each admission, at ICU discharge', 'icu_readmission_30d'],
    ['mimic', 'Every hospital admission, 24 hours after arrival', 'death_in_hospital'],
    ['omop', 'First ICU stay of each admission, at ICU discharge', 'icu_readmission_30d'],
    ['omop', 'First prediabetes diagnosis', 'diabetes_or_hba1c_5y'],
    ['inspire', 'First operation of each patient, on leaving theatre', 'kidney_injury'],
    ['synthea', 'First prediabetes diagnosis', 'diabetes_5y'],
    ['synthea', 'Every hospital admission, at discharge', 'death_in_hospital'],
  ])('make one sound study in %s, from: %s', (layout, label, outcome) => {
    const spec = studyOfEverything(LAYOUTS[layout], label);
    expect(checkStudy(spec, LAYOUTS[layout]).problems).toEqual([]);
    expect(Object.keys(spec.outcomes)).toEqual(expect.arrayContaining([outcome, 'death_30d']));
    expect(Object.keys(spec.variables)).toEqual(
      expect.arrayContaining(['age', 'sex', 'last_creatinine', 'known_heart_failure']),
    );
    expect(spec.cohort.criteria.map((each) => each.label)).toContain('Alive at the index');
  });

  it.each(Object.keys(LAYOUTS))('have only sound entries in %s, each named once', (layout) => {
    const { entries } = suggestionsFor(LAYOUTS[layout]);
    for (const { entry, index } of entries) {
      const spec = studySpecSchema.parse({ cohort: { entry, index } });
      expect(checkStudy(spec, LAYOUTS[layout]).problems).toEqual([]);
    }
    expect(new Set(entries.map(({ label }) => label)).size).toBe(entries.length);
  });

  it('call an entry after its concept, not its table', () => {
    const spec = studySpecSchema.parse({ cohort: { entry: 'icu_stay', index: 'entry.end' } });
    const { noun, index } = checkStudy(spec, LAYOUTS.omop).reading;
    expect([noun.many, index]).toEqual(['ICU stays', 'the end of this ICU stay']);
  });

  it('label a measurement with its unit', () => {
    expect(suggestionsFor(mapping, 'icustays').variables).toContainEqual({
      group: 'Measurements in the last 48 hours',
      name: 'last_creatinine',
      label: 'Last creatinine (mg/dL)',
      expression: 'creatinine.before(48h).last().value',
    });
  });

  it('leave out whatever needs a table that was not imported', () => {
    const offered = suggestionsFor(mimicMapping(['patients', 'admissions']), 'admissions');
    expect(JSON.stringify(offered)).not.toMatch(/icu/i);
    expect(namesOf(offered.variables)).toEqual(['age', 'sex', 'stay_days', 'earlier_admissions']);
  });

  it('have no age without the patients table', () => {
    const offered = suggestionsFor(mimicMapping(['admissions']), 'admissions');
    expect(JSON.stringify(offered)).not.toMatch(/\bage\b|death_date/);
    expect(offered.criteria).not.toEqual([]);
  });

  it.each([undefined, 'labevents.first()'])('say nothing about a stay for entry %s', (entry) => {
    const { criteria, variables, outcomes } = suggestionsFor(mapping, entry);
    expect(criteria).not.toEqual([]);
    expect(JSON.stringify([criteria, variables, outcomes])).not.toContain('entry.');
  });

  it('stay while the entry is being typed', () => {
    expect(suggestionsFor(mapping, 'ICUstays.where(')).toEqual(suggestionsFor(mapping, 'icu_stay'));
  });

  it.each(['flat', 'redcap'])('are none for the %s layout', (layout) => {
    expect(Object.values(suggestionsFor({ ...mapping, layout })).flat()).toEqual([]);
  });
});

describe('linked tables with no concepts', () => {
  const table = (name: string, columns, more = {}) => ({
    name,
    storedAs: name,
    noun: { one: 'record', many: 'records' },
    columns: [column('id', 'code'), ...columns],
    roles: { person: 'id' },
    ...more,
  });
  const single = { onePerPerson: true };
  const tables = [
    table('visits', [column('ward', 'text')]),
    table('demo', [column('years', 'number')], single),
    table(
      'body measures',
      [
        column('bmi', 'number', { label: 'body mass index', unit: 'kg/m²' }),
        column('fate', 'text'),
        column('cost', 'number', { afterOutcome: true }),
      ],
      single,
    ),
  ];
  const linked = { formatVersion: 1, layout: 'tables', tables, concepts: [] };

  it('offer the entry’s columns, and those of tables with one row for each patient', () => {
    expect(offersFor(linked, 'demo').variables.map(({ subject }) => subject.label)).toEqual([
      'Years',
      'Body mass index (kg/m²)',
      'Fate',
      'Cost',
    ]);
    expect(checkStudy(studyOfEverything(linked, 'Every record in visits'), linked)).toMatchObject({
      problems: [],
      reading: { names: { ward: { kind: 'category' }, demo_years: { kind: 'number' } } },
    });
  });

  it('stop offering a column once an outcome is made from it', () => {
    const spec = studySpecSchema.parse({ outcomes: { died: '`body measures`.fate == "died"' } });
    const left = unusedOffers(spec, offersFor(linked, 'demo').variables);
    expect(left.map(({ subject }) => subject.label)).not.toContain('Fate');
  });
});
