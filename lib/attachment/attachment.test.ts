import { describe, expect, it } from 'vitest';
import { checkChoice, chooseTables } from './choose';
import { profileOf, traitsOf } from './columns';
import { addressSchema } from './connection';
import { decodeIdList, readIdList } from './opt-outs';
import { planAttachment } from './plan';

/** Columns are written `name:type`. */
function table(name: string, written: string) {
  const columns = written.split(' ').map((column) => {
    const [name, typeName] = column.split(':');
    return { name, typeName, type: typeName === 'jsonb' ? undefined : typeName };
  });
  return { name, columns, primaryKey: [] };
}

describe('a list of ids', () => {
  it('is read as a spreadsheet saves it, with every digit', () => {
    const text = '\uFEFFPatient ID\r\n"007",\r\n\r\n 9007199254740993 \r\n007\r\n';
    expect(readIdList(text)).toEqual(['007', '9007199254740993']);
    expect(readIdList('key2\nA', ['KEY2'])).toEqual(['A']);
    expect(readIdList('MRN 12\nMRN 13')).toHaveLength(2);
    expect(readIdList(decodeIdList(Buffer.from('\uFEFFA1\nB2', 'utf16le')))).toEqual(['A1', 'B2']);
  });

  it.each([
    ['A1\nCANARY,2020-01-01', 'Line 2 has more than one column'],
    ['A1\n\n1.23457E+11', 'Line 3 is an id that a spreadsheet has rounded'],
    ['CANARY\u200B', 'Line 1 holds an invisible'],
    ['patient_id\n', 'holds no ids'],
  ])('is refused by its line, and never quoted: %j', (text, cause) => {
    expect(() => readIdList(text)).toThrow(cause);
    expect(() => readIdList(text)).not.toThrow(/CANARY|23457/);
  });
});

describe('a host', () => {
  const isHost = (host) => addressSchema.shape.host.safeParse(host).success;

  it('is a name or an address, and never a path or a URL that holds a password', () => {
    expect(['db.example.org', '192.0.2.1', '2001:db8::1'].every(isHost)).toBe(true);
    expect(['/folder', 'postgresql://a:b@c/d', 'db:5432', ''].some(isHost)).toBe(false);
  });
});

describe('a plan', () => {
  const people = table('Patients', 'PatientID:int8 Born:date Extra:jsonb');
  const labs = table('Lab Results', 'patientid:int8 Taken:timestamptz Value:numeric');
  const wards = table('wards', 'ward:text');

  it('links tables in any letter case, and closes those that it cannot link', () => {
    const choice = chooseTables([people, labs, wards]);
    const { mapping, warnings } = planAttachment(choice, (_, name) => profileOf(name, ['1', '1']));
    expect(mapping.tables.map(({ name, storedAs, roles }) => [name, storedAs, roles])).toEqual([
      ['patients', 'Patients', { person: 'PatientID' }],
      ['lab_results', 'Lab Results', { person: 'patientid', time: 'Taken', value: 'Value' }],
      ['wards', 'wards', {}],
    ]);
    expect(mapping.tables[0].columns[1].closed).toBe('identifier');
    expect(mapping.tables[2].columns[0].closed).toBe('identifier');
    expect(warnings.join()).toContain('Patients.Extra (jsonb)');
  });

  it('asks for what it cannot tell', () => {
    expect(() => checkChoice(chooseTables([labs, wards]))).toThrow('not plain which column');
    expect(() => chooseTables([labs], ['lab results'])).toThrow('no table or view');
    expect(chooseTables([people, labs], ['Patients']).layout).toBe('flat');
  });

  it('never retypes text from a sample, and closes what the sample does not show', () => {
    const dose = { name: 'dose', type: 'text' };
    expect(traitsOf(dose, profileOf('dose', ['1', '2']))).toEqual({ type: 'text' });
    expect(traitsOf(dose, profileOf('dose', [null])).closed).toBe('freeText');
  });
});
