import { describe, expect, it } from 'vitest';
import { OMOP } from '../dataset/presets/omop';
import { presetMapping } from '../dataset/presets/testing';
import { checkStudy } from '../study/check/check';
import { studySpecSchema } from '../study/spec';
import { mimicMapping } from '../study/testing/mimic-mapping';
import { bestFit, changeTo, savedCodesOf } from './fit-list';
import { codeListTables } from './list-tables';
import { chosenFrom, patternOf, placeSelection, reopen, withEntry, withList } from './selection';
import { describeSource } from './source';

const MIMIC = mimicMapping();
const CDM = presetMapping(OMOP);
const tableOf = (mapping, name) => mapping.tables.find((table) => table.name === name);

function ticked(mapping, table, ...entries) {
  let selection;
  for (const entry of entries)
    selection = withEntry(selection, tableOf(mapping, table), entry, mapping);
  return selection;
}

/** A study whose entry is the selection, which must pass the checker. */
function studyOf(mapping, selection) {
  const blank = studySpecSchema.parse({});
  const { name, list, source } = placeSelection(blank, mapping, selection);
  const cohort = { entry: source.expression };
  const spec = studySpecSchema.parse({ ...withList(blank, name, list), cohort });
  expect(checkStudy(spec, mapping).problems).toEqual([]);
  return { spec, name, list, source };
}

const AMYLOIDOSIS = { code: 'E85', system: 'icd10', name: 'Amyloidosis', under: 20 };

describe('picked codes', () => {
  it('keep their system and their reach', () => {
    const selection = ticked(MIMIC, 'diagnoses_icd', AMYLOIDOSIS, {
      code: '27730',
      system: 'icd9',
    });
    selection.codes[1].under = false;
    const { list, source } = studyOf(MIMIC, selection);
    expect(list.codes).toEqual(['icd10:E85*', 'icd9:27730']);
    expect(source).toMatchObject({ label: 'amyloidosis or 1 other code', kind: 'condition' });
  });

  it('are called by their codes if they have no names', () => {
    const groups = [
      { code: '428', system: 'icd9' },
      { code: 'I50', system: 'icd10' },
    ];
    const { list } = studyOf(MIMIC, ticked(MIMIC, 'diagnoses_icd', ...groups));
    expect(list.label).toBe('ICD-9 428 or ICD-10 I50');
  });

  it('skip a measurement’s blanks, but not an infusion’s', () => {
    const entry = { code: '50912', name: 'Creatinine', units: [{ value: 'mg/dL', name: 'mg/dL' }] };
    const selection = { ...ticked(MIMIC, 'labevents', entry), onlyUnit: 'mg/dL', unit: 'mg/dL' };
    expect(studyOf(MIMIC, selection).source).toEqual({
      expression: 'labevents.codes(creatinine_codes).where(not missing(value) and unit == "mg/dL")',
      label: 'creatinine',
      kind: 'measurement',
      unit: 'mg/dL',
    });
    const infusion = ticked(MIMIC, 'inputevents', { code: '221906', name: 'Norepinephrine' });
    expect(studyOf(MIMIC, infusion).source.expression).not.toContain('missing');
  });

  it('take an OMOP concept’s descendants', () => {
    const { source, list } = studyOf(
      CDM,
      ticked(CDM, 'drug_exposure', { code: '1118084', name: 'celecoxib' }),
    );
    expect([source.expression, list.codes]).toEqual([
      'drug_exposure.descendants(celecoxib_codes)',
      ['1118084'],
    ]);
  });

  it.each([
    [MIMIC, ticked(MIMIC, 'diagnoses_icd', AMYLOIDOSIS)],
    [MIMIC, { ...ticked(MIMIC, 'prescriptions', { code: 'Insulin: "fast"' }), label: 'Mine' }],
    [CDM, { ...ticked(CDM, 'measurement', { code: '3016723', units: [] }), onlyUnit: '8840' }],
  ])('reopen as they were picked (%#)', (mapping, selection) => {
    const { spec, name, source } = studyOf(mapping, selection);
    expect(reopen(source.expression, spec, mapping)).toEqual({ name, selection });
  });

  it('never change another sentence that uses the same list', () => {
    const { spec, name, source } = studyOf(MIMIC, ticked(MIMIC, 'diagnoses_icd', AMYLOIDOSIS));
    const edited = ticked(MIMIC, 'diagnoses_icd', { ...AMYLOIDOSIS, code: 'E851' });
    expect(placeSelection(spec, MIMIC, edited, name).name).toBe(name);
    const twice = { ...spec, variables: { again: `${source.expression}.exists()` } };
    expect(placeSelection(twice, MIMIC, edited, name).name).not.toBe(name);
  });

  it('cannot be a name with a star in it, which would match others', () => {
    expect(patternOf({ code: '*NF* Ertapenem', under: false })).toBeUndefined();
  });

  it('are listed for the protocol, if the study uses them', () => {
    const { spec } = studyOf(MIMIC, ticked(MIMIC, 'diagnoses_icd', AMYLOIDOSIS));
    const tables = codeListTables(withList(spec, 'spare', { codes: ['1'] }));
    const lines = tables.flatMap(({ rows }) =>
      rows.map(({ cells }) => cells.map(([{ text }]) => text)),
    );
    expect(lines).toEqual([['ICD-10', 'E85', 'Amyloidosis', 'This and everything under it']]);
  });
});

it.each([
  ['icu_stay', 'ICU stay'],
  ['ADMISSIONS', 'admission'],
  ['diagnoses_icd.codes("E11*", "250")', 'diagnosis coded E11*, 250'],
  ['creatinine.before(48h)', undefined],
  ['labevents.codes("1").where(value > 2)', undefined],
  ['sex', undefined],
  ['d_items', undefined],
  ['(', undefined],
])('labels %s', (expression, label) => {
  expect(describeSource(expression, MIMIC)?.label).toBe(label);
});

describe('a saved list', () => {
  const saved = (...patterns) => ({
    id: 'a',
    revision: 1,
    name: 'Mine',
    codes: patterns.map((each) => chosenFrom(each)),
  });
  const indexed = (mapping, table, ...patterns) => ({
    table: tableOf(mapping, table),
    index: {
      entries: saved(...patterns).codes.map(({ code, system }) => ({ code, system, patients: 20 })),
    },
  });
  const diagnoses = indexed(MIMIC, 'diagnoses_icd', 'icd10:I5023', 'icd9:3995');
  const procedures = indexed(MIMIC, 'procedures_icd', 'icd9:3995', 'icd9:3893');
  const fitted = (list) => bestFit(list, [procedures, diagnoses], MIMIC);

  it('goes to the table of its system, though another has the same number', () => {
    expect(fitted(saved('icd9:3995')).selection.table.name).toBe('diagnoses_icd');
    const { table, codes } = fitted(saved('icd9proc:39.95')).selection;
    expect([table.name, codes.map(patternOf)]).toEqual(['procedures_icd', ['icd9:39.95']]);
  });

  it('says what it leaves out', () => {
    expect(fitted(saved('icd9:3995', 'icd10:I50', 'V45', 'icd10pcs:5A1D')).notes).toEqual([
      'It is used without 1 code of other systems.',
      'It takes I50 exactly, and not the longer codes under it.',
      'Codes with no system match in ICD-10 and ICD-9 alike.',
    ]);
  });

  it('is refused where its reach cannot be kept', () => {
    const place = indexed(CDM, 'drug_exposure', '1');
    expect(bestFit(saved('omop:1*', 'omop:2*'), [place], CDM).refusal).toBeUndefined();
    expect(bestFit(saved('omop:1*', 'omop:2'), [place], CDM).refusal).toContain('one or the other');
  });

  it('is compared with the study’s copy by what it matches', () => {
    const first = saved('icd10:I50*', 'icd9:428*');
    const { spec, name } = studyOf(MIMIC, fitted(first).selection);
    expect(savedCodesOf(spec, MIMIC, name)).toEqual(first.codes);
    const change = (list) => changeTo(spec, MIMIC, name, { ...list, revision: 2 }, diagnoses);
    expect(change(saved('icd9:428*', 'icd10:i50*'))).toBeUndefined();
    expect(change(saved('icd10:I50*', 'icd10:I11.0'))).toMatchObject({
      added: [{ code: 'I11.0' }],
      removed: [{ code: '428' }],
      updated: { codes: ['icd10:I50*', 'icd10:I11.0'], source: { revision: 2 } },
    });
  });
});
