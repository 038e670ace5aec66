import { describe, expect, it } from 'vitest';
import { describeRedcapTable, redcapColumns } from './redcap';
import { isRedcapDictionary, readRedcapDictionary, readRedcapEvents } from './redcap-dictionary';

const lines = (...rows: string[]) => rows.map((row) => row.split(';'));

const DOWNLOADED =
  'Variable / Field Name;Form Name;Field Type;Field Label;Choices, Calculations, OR Slider Labels;Field Note;Text Validation Type OR Show Slider Number;Identifier?';
const FROM_THE_API =
  'field_name;form_name;field_type;field_label;select_choices_or_calculations;field_note;text_validation_type_or_show_slider_number;identifier';
const FIELDS = [
  'record_id;intake;text;Record ID',
  'born;intake;text;Date of birth;;;date_dmy;y',
  'kin;intake;text;Call in an emergency;;;phone',
  'smoker;intake;yesno;Does the patient smoke?',
  'stage;intake;radio;<b>Stage</b>;1, Early, local | 2, <5 nodes | UNK, Unknown',
  'drugs;intake;checkbox;Drugs:;A, Aspirin | -1, None',
  'k;labs;text;Potassium;;mmol/L;number',
  'cr1;labs;text;Creatinine (mg/dL);;;number_1dp',
  'cr2;labs;text;Creatinine (mg/dL);;;number_1dp',
  'other;labs;text;Other finding;;yes/no',
  'story;labs;notes;History',
];
const fields = readRedcapDictionary(lines(DOWNLOADED, ...FIELDS));

describe('a REDCap dictionary', () => {
  const known = redcapColumns({ fields });

  it('reads alike in either style of heading', () => {
    expect(
      [DOWNLOADED, FROM_THE_API, 'field_name;description'].map((line) =>
        isRedcapDictionary(line.split(';')),
      ),
    ).toEqual([true, true, false]);
    expect(readRedcapDictionary(lines(FROM_THE_API, ...FIELDS))).toEqual(fields);
  });

  it('makes choices categories, but keeps yes and no a number', () => {
    expect(known.get('stage')).toMatchObject({
      label: 'stage',
      settled: { type: 'code' },
      valueLabels: { 1: 'Early, local', 2: '<5 nodes', UNK: 'Unknown' },
    });
    expect(known.get('smoker')).toMatchObject({ type: 'number', label: undefined });
    expect(known.get('labs_complete').valueLabels[2]).toBe('Complete');
  });

  it('names a column for each box that can be ticked', () => {
    expect(known.get('drugs___a').label).toBe('drugs: Aspirin');
    expect(known.get('drugs____1').label).toBe('drugs: None');
  });

  it('finds a unit in a label or a note', () => {
    expect(['k', 'cr1', 'other'].map((name) => known.get(name).unit)).toEqual([
      'mmol/L',
      'mg/dL',
      undefined,
    ]);
  });

  it('closes ids, ways to reach somebody, and notes, whatever they hold', () => {
    const closed = ['record_id', 'kin', 'story'].map((name) => known.get(name).settled.closed);
    expect(closed).toEqual(['identifier', 'identifier', 'freeText']);
  });
});

describe('a REDCap export', () => {
  const types = {
    redcap_event_name: 'code',
    born: 'time',
    cr1: 'number',
    cr2: 'number',
    other: 'text',
  };
  const columns = Object.entries(types).map(([name, type]) => ({
    name,
    type,
    source: { kind: 'stored', name },
  }));
  const events = readRedcapEvents([
    lines('arm_num;unique_event_name;form', '1;day_1_arm_1;labs', '2;first_day_arm_2;labs'),
    lines('event_name;arm_num;unique_event_name', 'Day 1;1;day_1_arm_1'),
  ]);
  const table = describeRedcapTable(
    { columns, roles: {} },
    { fields, events, arms: new Map([['1', 'Drug']]) },
  );
  const column = (wanted: string) => table.columns.find(({ name }) => name === wanted);

  it('closes a flagged date and unchecked text, and keeps their types', () => {
    expect(column('born')).toMatchObject({ type: 'time', closed: 'identifier' });
    expect(column('other')).toMatchObject({ type: 'text', closed: 'freeText' });
  });

  it('gives no two columns one label', () => {
    expect(column('cr1')).toMatchObject({ description: 'Creatinine (mg/dL)', unit: 'mg/dL' });
    expect(column('cr1').label).toBeUndefined();
  });

  it('labels events, and adds their arm', () => {
    expect(column('redcap_event_name').valueLabels).toEqual({
      day_1_arm_1: 'Day 1 (Drug)',
      first_day_arm_2: 'first day (Arm 2)',
    });
    expect(column('redcap_arm').source.values).toEqual({ day_1_arm_1: '1', first_day_arm_2: '2' });
  });
});
