import { describe, expect, it } from 'vitest';
import { checkExpression } from '../../language/check/check';
import { libraryScope } from '../../language/check/library';
import { problemsOf } from '../../mapping/check';
import { toPortable } from '../../mapping/portable';
import { portableMappingSchema } from '../../mapping/schema';
import { detectPreset, PRESETS } from './detect';
import { planPreset, type PresetFile } from './fit';
import { INSPIRE } from './inspire';
import { MIMIC_IV } from './mimic-iv';
import { OMOP } from './omop';
import { OMOP_CONCEPTS_FOR_MIMIC } from './omop/concepts';
import { SYNTHEA } from './synthea';
import { presetFile, presetMapping } from './testing';
import { namesIn } from './types';

it.each([
  [OMOP, ['birth_date', 'person.birth_datetime', 'person.month_of_birth', 'person.day_of_birth']],
  [SYNTHEA, ['birth_date']],
])('closes recorded dates of birth, but not the age', (preset, births) => {
  const scope = libraryScope(presetMapping(preset));
  const isClosed = (text: string) => checkExpression(text, scope).closed;
  expect([...births, 'age'].filter(isClosed)).toEqual(births);
});

describe.each(PRESETS)('the $layout preset', (preset) => {
  const whole = presetMapping(preset);
  const columns = whole.tables.flatMap((table) =>
    table.columns.map((column) => ({ ...column, path: `${table.name}.${column.name}` })),
  );

  it('gives every role, key and time of knowing a column', () => {
    expect(whole.tables.map(({ name }) => name)).toEqual(Object.keys(preset.tables));
    for (const table of whole.tables) {
      const { roles, key, knownAt = {}, derived = {}, afterOutcome } = preset.tables[table.name];
      const names = table.columns.map(({ name }) => name);
      expect([table.roles, table.key]).toEqual([roles, key]);
      expect(new Set(names).size, table.name).toBe(names.length);
      const mentioned = [...Object.values(knownAt), afterOutcome].flatMap((list) => namesIn(list));
      expect(names).toEqual(expect.arrayContaining([...mentioned, ...Object.keys(derived)]));
    }
  });

  it('closes the patient’s id, times every row about a patient, and hides each end until it comes', () => {
    for (const { name, roles, columns } of whole.tables.filter(({ roles }) => roles.person)) {
      const column = (wanted) => columns.find((candidate) => candidate.name === wanted);
      expect(column(roles.person).closed, name).toBe('identifier');
      if (name !== preset.personTable) expect(column(roles.time).type, name).toBe('time');
      if (roles.end) expect(column(roles.end).known, name).toBe(roles.end);
    }
  });

  it('is a mapping that an admin could save', () => {
    expect(problemsOf(whole)).toEqual([]);
    expect(portableMappingSchema.safeParse(toPortable(whole)).error).toBeUndefined();
  });

  it('labels no column that it lacks', () => {
    const names = columns.flatMap(({ name, path }) => [name, path]);
    const labelled = Object.keys({ ...preset.labels, ...preset.valueLabels });
    expect(labelled.filter((name) => !names.includes(name))).toEqual([]);
  });

  it('has concepts that all pass the checker, whichever table they fall back on', () => {
    const concepts =
      preset === OMOP ? [...preset.concepts, ...OMOP_CONCEPTS_FOR_MIMIC] : preset.concepts;
    expect(whole.concepts).toHaveLength(new Set(concepts.map(({ name }) => name)).size);
    for (const concept of concepts) {
      const scope = libraryScope({ ...whole, concepts: [concept] });
      const { type } = checkExpression(concept.name, scope);
      expect(type.kind === 'rows', concept.name).toBe(concept.kind !== 'attribute');
    }
    expect(checkExpression('age', libraryScope(whole)).type.kind).toBe('number');
  });
});

describe('fitting a preset', () => {
  const mimic = (name: string, ...without: string[]) => presetFile(MIMIC_IV, name, ...without);
  const mappingOf = (...files: PresetFile[]) => planPreset(MIMIC_IV, files).mapping;
  const fileOf = (tableName: string, names: string) => ({
    tableName,
    fileName: `${tableName}.csv`,
    names: namesIn(names),
  });

  it('closes every id of MIMIC-IV, and labels its run-together names', () => {
    const columns = presetMapping(MIMIC_IV).tables.flatMap((table) => table.columns);
    expect(columns.filter(({ name, closed }) => /_id$|orderid$/.test(name) && !closed)).toEqual([]);
    const runTogether = /[a-z](time|date|num|uom)$|(_|item|order)id$/;
    expect(columns.filter(({ name, label }) => runTogether.test(name) && !label)).toEqual([]);
  });

  it('closes every id of OMOP that is not a concept’s, in tables about patients', () => {
    const open = presetMapping(OMOP)
      .tables.filter(({ roles }) => roles.person)
      .flatMap(({ columns }) => columns)
      .filter(({ name, closed }) => /(?<!concept|definition)_id$/.test(name) && !closed);
    expect(open).toEqual([]);
  });

  it('binds only the concepts whose tables are there', () => {
    const { concepts } = mappingOf(mimic('patients', 'anchor_year', 'dod'));
    expect(concepts.map(({ name }) => name)).toEqual(['sex']);
  });

  it.each([
    ['lactate', '3014111'],
    ['platelets', '3007461'],
    ['white_cell_count', '3010813'],
  ])('finds OMOP’s %s under the concept %s too', (name, id) => {
    expect(OMOP.concepts.find((concept) => concept.name === name)?.expression).toContain(id);
  });

  it('falls back on OMOP’s eras', () => {
    const { concepts } = presetMapping(OMOP, ['condition_era']);
    expect(concepts.find(({ name }) => name === 'diabetes').expression).toMatch(/^condition_era/);
  });

  it('falls back on the time of a test where there is no storetime', () => {
    const [labs] = mappingOf(mimic('labevents', 'storetime')).tables;
    expect(labs.columns.find(({ name }) => name === labs.roles.known).source).toEqual({
      kind: 'firstFilled',
      columns: ['charttime'],
    });
  });

  it('refuses tables whose facts could be seen before they were known', () => {
    expect(() => mappingOf(mimic('diagnoses_icd'))).toThrow(/dischtime in the admissions table/);
    expect(() => mappingOf(mimic('icustays', 'outtime'))).toThrow(/no column named outtime/);
    expect(() => mappingOf(mimic('triage'))).toThrow(/intime in the edstays table/);
    expect(() => planPreset(OMOP, [fileOf('measurement', 'person_id')])).toThrow(
      /no column named measurement_date\./,
    );
    expect(() => planPreset(INSPIRE, [fileOf('labs', 'subject_id')])).toThrow(
      /no column named chart_time\./,
    );
  });

  it('reads the older spellings of a table, or leaves a minor one out', () => {
    const { mapping, warnings } = planPreset(SYNTHEA, [
      fileOf('procedures', 'date patient code'),
      fileOf('payer_transitions', 'patient start_year'),
    ]);
    expect(mapping.tables.map(({ roles }) => roles.time)).toEqual(['start']);
    expect(warnings).toEqual(['payer_transitions.csv was left out, as it has no start_date.']);
  });

  it('closes even an unknown column of a table that does not say whose its rows are', () => {
    const file = fileOf('location', 'location_id village');
    const inferred = [undefined, { format: { type: 'text' } }];
    const [table] = planPreset(OMOP, [{ ...file, inferred }]).mapping.tables;
    expect(table.columns.map(({ closed }) => closed)).toEqual(['identifier', 'identifier']);
  });
});

describe('detecting a layout', () => {
  const detect = (tables: Record<string, string>) =>
    detectPreset(Object.entries(tables).map(([name, list]) => ({ name, columns: namesIn(list) })));

  it.each([
    ['mimic-iv', { edstays: 'subject_id stay_id intime', diagnosis: 'subject_id stay_id' }],
    ['inspire', { operations: 'subject_id orin_time', diagnosis: 'subject_id chart_time' }],
    ['omop', { PERSON: 'PERSON_ID YEAR_OF_BIRTH', Death: 'person_id' }],
    ['omop', { 'cdm.person': 'person_id year_of_birth', cdm_death: 'person_id death_date' }],
    ['synthea', { patients: 'Id BIRTHDATE', conditions: 'START PATIENT ENCOUNTER' }],
    [undefined, { patients: 'subject_id age', admissions: 'subject_id admitted' }],
    [undefined, { patients: 'subject_id dod', labs: 'subject_id value' }],
    [undefined, { patients: 'id gender', conditions: 'patient_id code' }],
    [undefined, { PATIENTS: 'ROW_ID SUBJECT_ID DOD', ADMISSIONS: 'ROW_ID SUBJECT_ID HADM_ID' }],
    [undefined, { constructor: 'constructor', toString: '__proto__' }],
  ])('finds %s (%#)', (layout, tables) => {
    expect(detect(tables)?.preset.layout).toBe(layout);
  });

  it('prefers an exact name, and notices two files of one table', () => {
    const person = 'person_id year_of_birth gender_concept_id';
    expect(detect({ old_person: person, person }).tables.get('person').name).toBe('person');
    expect(detect({ PERSON: person, person }).twins[0]).toBe('person');
  });
});
