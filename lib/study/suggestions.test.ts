import { describe, expect, it } from 'vitest';
import { checkStudy } from './check';
import { studySpecSchema } from './spec';
import { suggestionsFor, type DefinitionSuggestion } from './suggestions';
import { criteriaFor, ENTRIES, outcomesFor, STAYS, variablesFor } from './suggestions-mimic-iv';
import { mimicMapping } from './testing/mimic-mapping';

const mapping = mimicMapping();
const byName = (pieces: DefinitionSuggestion[]) =>
  Object.fromEntries(pieces.map(({ name, expression }) => [name, expression]));

describe('suggestionsFor', () => {
  it.each(ENTRIES)('offers every piece, and they make one sound study, for: $label', (offered) => {
    const { entry, index } = offered;
    const stay = STAYS.find(({ table }) => entry.startsWith(table));
    const { entries, criteria, variables, outcomes } = suggestionsFor(mapping, entry);
    expect({ entries, criteria, variables, outcomes }).toEqual({
      entries: ENTRIES,
      criteria: criteriaFor(stay),
      variables: variablesFor(mapping.concepts, stay),
      outcomes: outcomesFor(stay),
    });

    const predictors = variables.map(({ name }) => name);
    const spec = studySpecSchema.parse({
      cohort: { entry, index, criteria },
      variables: byName(variables),
      outcomes: byName(outcomes),
      analyses: Object.fromEntries(
        outcomes.map(({ name }) => [name, { kind: 'prediction', outcome: name, predictors }]),
      ),
    });
    expect(checkStudy(spec, mapping).problems).toEqual([]);
  });

  it('labels a measurement with its unit', () => {
    expect(suggestionsFor(mapping, 'icustays').variables).toContainEqual({
      group: 'Measurements in the last 48 hours',
      name: 'last_creatinine',
      label: 'Last creatinine (mg/dL)',
      expression: 'creatinine.before(48h).last().value',
    });
  });

  it('leaves out whatever needs a table that was not imported', () => {
    const offered = suggestionsFor(mimicMapping(['patients', 'admissions']), 'admissions');
    expect(offered.entries.map(({ entry }) => entry)).toEqual(['admissions', 'admissions']);
    expect(offered.variables.map(({ name }) => name)).toEqual([
      'age',
      'sex',
      'stay_days',
      'earlier_admissions',
    ]);
  });

  it('offers no age without the patients table', () => {
    const offered = suggestionsFor(mimicMapping(['admissions']), 'admissions');
    expect(JSON.stringify(offered)).not.toMatch(/\bage\b|\bdod\b/);
    expect(offered.criteria).not.toEqual([]);
  });

  it.each([undefined, 'labevents.first()'])('offers nothing about a stay for entry %s', (entry) => {
    const { criteria, variables, outcomes } = suggestionsFor(mapping, entry);
    expect(criteria).not.toEqual([]);
    expect(JSON.stringify([criteria, variables, outcomes])).not.toContain('entry.');
  });

  it('keeps its offers while the entry is being typed', () => {
    expect(suggestionsFor(mapping, 'ICUstays.where(')).toEqual(suggestionsFor(mapping, 'icustays'));
  });

  it('offers nothing for a flat file', () => {
    expect(Object.values(suggestionsFor({ ...mapping, layout: 'flat' })).flat()).toEqual([]);
  });
});
