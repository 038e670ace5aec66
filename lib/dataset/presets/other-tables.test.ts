import { describe, expect, it } from 'vitest';
import { describedBy, isCodebook, readCodebook } from './codebooks';
import { personCandidates, personColumnIn, unmistakablePerson } from './person-column';
import { suggestRoles, withRoles } from './plain-roles';

const tablesOf = (tables: Record<string, string>) =>
  Object.entries(tables).map(([name, list]) => ({ name, columns: list.split(' ') }));

describe('the patient column of linked tables', () => {
  it.each([
    ['SEQN', { demo: 'SEQN RIDAGEYR', bmx: 'seqn BMXWT' }],
    ['patient_id', { patients: 'id sex', labs: 'id patient_id value' }],
    ['mrn', { visits: 'mrn visit_id', labs: 'mrn visit_id', wards: 'ward beds' }],
    [undefined, { visits: 'id date', labs: 'id value' }],
    [undefined, { cases: 'caseid subjectid', labs: 'caseid result' }],
    [undefined, { a: 'mrn patient_id', b: 'mrn patient_id' }],
    [undefined, { a: 'mrn x', b: 'mrn y', c: 'subject_id z' }],
  ])('is %s (%#)', (expected, tables) => {
    expect(unmistakablePerson(tablesOf(tables))).toBe(expected);
  });

  it('is offered only from names that read as ids', () => {
    const tables = tablesOf({ cases: 'caseid subjectid', labs: 'caseid Canary' });
    expect(personCandidates(tables)).toEqual(['subjectid', 'caseid']);
  });

  it('is plain id only in a table of patients', () => {
    const found = tablesOf({ patients: 'ID', wards: 'ID' }).map((table) =>
      personColumnIn(table, 'patient_id'),
    );
    expect(found).toEqual(['ID', undefined]);
  });
});

describe('the roles of a table that no preset knows', () => {
  const tableOf = (list: string) => ({
    roles: {},
    columns: list.split(' ').map((column) => {
      const [name, type = 'time'] = column.split(':');
      return { name, type };
    }),
  });

  it.each([
    [
      'taken test:text result:number units:text',
      { time: 'taken', code: 'test', value: 'result', unit: 'units' },
    ],
    ['admitted discharged dob death_date', { time: 'admitted', end: 'discharged' }],
    ['ordered collected', {}],
    ['birth_date last_seen', {}],
    ['discharge_date', {}],
    ['post_code:text value:text unit:text', {}],
  ])('are plain or absent in %s', (list, roles) => {
    expect(suggestRoles(tableOf(list))).toEqual(roles);
  });

  it('hide a later time until it comes', () => {
    const { columns } = withRoles(tableOf('admitted discharged'), { time: 'admitted' });
    expect(columns.map(({ known }) => known)).toEqual([undefined, 'discharged']);
  });
});

describe('a codebook', () => {
  const read = (...rows: string[]) => readCodebook(rows.map((row) => row.split(',')));

  it.each([
    ['Parameter,Data Source,Description,Unit', true],
    ['admission_type_id,description', true],
    ['id,description', false],
    ['encounter_id,description', false],
    ['patient_id,parameter,description', false],
    ['parameter,value', false],
  ])('is told from data by headings such as %s', (headings, expected) => {
    expect(isCodebook(headings.split(','))).toBe(expected);
  });

  it('may stack several lists of codes', () => {
    const codebook = read(
      'type_id,description',
      '1,Urgent',
      ',',
      'source_id,description',
      '1,Clinic',
    );
    expect(Object.fromEntries(codebook)).toEqual({
      type_id: { valueLabels: { 1: 'Urgent' } },
      source_id: { valueLabels: { 1: 'Clinic' } },
    });
  });

  it('gives a unit to numbers alone, and no labels to a closed column', () => {
    const codebook = read('Variable,Label,Units', 'AGE,Age,years', 'sex,Sex,M/F');
    expect(describedBy(codebook, { name: 'age', type: 'number' }).unit).toBe('years');
    expect(describedBy(codebook, { name: 'sex', type: 'text' }).unit).toBeUndefined();
    const closed = { name: 'bed_id', closed: 'identifier' };
    expect(describedBy(read('bed_id,label', '1,Canary'), closed)).toEqual(closed);
  });
});
