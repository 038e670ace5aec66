import { describe, expect, it } from 'vitest';
import { carryCorrections } from './carry-over';
import { describeChanges } from './changes';
import { checkMapping } from './check';
import { withoutLabelsClosedBy } from './closed-labels';
import { readMappingFile, writeMappingFile } from './file';
import { tableWithOtherIds } from './people';
import { withColumnEdit } from './portable';
import { changed, CLINIC } from './testing/clinic';

const WEIGHT = { table: 'people', column: 'weight' };
const detected = changed((m) => {
  m.concepts = [];
  m.tables[1].roles = { person: 'mrn' };
  delete m.personTable;
});
const corrected = withColumnEdit(CLINIC, WEIGHT, { type: 'number', missingCodes: ['999'] });

describe('a mapping file', () => {
  const text = writeMappingFile(corrected);
  const edited = (change) => JSON.stringify(changed(change, JSON.parse(text)));

  it('fits another import, whose own storage is kept', () => {
    const other = changed((m) => (m.tables[0].storedAs = 'people_2'), detected);
    const { mapping, notes } = readMappingFile(`\uFEFF${text}`, other);
    expect(mapping).toEqual(changed((m) => (m.tables[0].storedAs = 'people_2'), corrected));
    expect([...notes, ...checkMapping(mapping, other)]).toEqual([]);
  });

  it('says what does not fit, and leaves it out', () => {
    const other = changed((m) => (m.tables[1].columns[2].name = 'analyte'), detected);
    expect(readMappingFile(text, other)).toMatchObject({
      mapping: { concepts: [] },
      notes: [
        'In the file but not in this dataset: labs.test.',
        'Not in the file, and left as they are: labs.analyte.',
        'labs has no column test to be its code.',
        expect.stringContaining('The concept creatinine is left out.'),
      ],
    });
  });

  it('leaves behind the labels of a closed column, which may be names', () => {
    const labelled = withColumnEdit(CLINIC, WEIGHT, {
      closed: 'identifier',
      valueLabels: { 1: 'CANARY' },
    });
    expect(writeMappingFile(labelled)).not.toContain('CANARY');
    expect(readMappingFile(writeMappingFile(labelled), labelled).mapping).toEqual(labelled);
  });

  it('fits a flat file of another name', () => {
    const flat = (name) =>
      changed((m) => {
        Object.assign(m, { layout: 'flat', concepts: [], personTable: undefined });
        m.tables = [{ ...m.tables[0], name, storedAs: name }];
      });
    const described = withColumnEdit(flat('people'), WEIGHT, { unit: 'kg' });
    const { mapping } = readMappingFile(writeMappingFile(described), flat('june'));
    expect(describeChanges(flat('june'), mapping)).toEqual(['The unit of june.weight is kg.']);
  });

  it.each([
    ['patients’ rows', 'id,name\nZQ-1,CANARY', /not valid JSON/],
    ['other JSON', '{"CANARY": 1}', /not a mapping/],
    ['a later format', edited((f) => (f.formatVersion = 2)), /in format 2/],
    ['another layout', edited((f) => (f.layout = 'omop')), /another layout/],
    ['other tables', edited((f) => (f.tables = [])), /names none/],
    ['a stored table', edited((f) => (f.tables[0].storedAs = 'User')), /storedAs/],
    ['a source', edited((f) => (f.tables[0].columns[1].source = {})), /source/],
    ['too much', ' '.repeat(3_000_001), /at most 3 MB/],
  ])('refuses %s', (_, content, cause) => {
    expect(() => readMappingFile(content, detected)).toThrow(cause);
    expect(() => readMappingFile(content, detected)).not.toThrow(/CANARY/);
  });
});

it('strips from an earlier mapping the labels of a column that was closed since', () => {
  const earlier = withColumnEdit(CLINIC, WEIGHT, { valueLabels: { 1: 'CANARY' } });
  const current = withColumnEdit(earlier, WEIGHT, { closed: 'identifier' });
  expect(JSON.stringify(withoutLabelsClosedBy(earlier, earlier))).toContain('CANARY');
  expect(JSON.stringify(withoutLabelsClosedBy(current, earlier))).not.toContain('CANARY');
});

describe('a new version', () => {
  it('takes over the corrections', () => {
    expect(carryCorrections({ detected, corrected }, detected)).toEqual({
      mapping: corrected,
      notes: [],
    });
  });

  it('keeps what its own import found, where nobody corrected that', () => {
    const fresh = withColumnEdit(
      detected,
      { table: 'visits', column: 'ward' },
      { closed: 'freeText' },
    );
    const { mapping } = carryCorrections({ detected, corrected }, fresh);
    expect(mapping.tables[2].columns[3].closed).toBe('freeText');
  });

  it('keeps closed a column that its import did not notice', () => {
    const closed = withColumnEdit(CLINIC, WEIGHT, { closed: 'identifier' });
    expect(carryCorrections({ detected: closed, corrected: closed }, CLINIC).mapping).toEqual(
      closed,
    );
  });

  it('repeats an opening, unless it is told not to', () => {
    const closed = withColumnEdit(CLINIC, WEIGHT, { closed: 'identifier' });
    const precedent = { detected: closed, corrected: CLINIC };
    expect(carryCorrections(precedent, closed).mapping).toEqual(CLINIC);
    expect(carryCorrections({ ...precedent, withoutOpenings: true }, closed).mapping).toEqual(
      closed,
    );
  });

  it('is noticed when it goes by other ids', () => {
    const other = changed((m) => (m.tables[2].roles.person = 'ward'));
    expect(tableWithOtherIds(CLINIC, other)?.name).toBe('visits');
    expect(tableWithOtherIds(CLINIC, corrected)).toBeUndefined();
  });

  it('needs no conversion where the column now loads as the right type', () => {
    const fresh = changed((m) => (m.tables[0].columns[3].type = 'number'), detected);
    const { mapping } = carryCorrections({ detected, corrected }, fresh);
    expect(mapping.tables[0].columns[3].source).toEqual({ kind: 'stored', name: 'weight' });
  });

  it('takes all that still fits, and names the rest', () => {
    const fresh = changed((m) => m.tables[1].columns.splice(2, 1), detected);
    const { mapping, notes } = carryCorrections({ detected, corrected }, fresh);
    expect(mapping.tables[0]).toEqual(corrected.tables[0]);
    expect(mapping.tables[1].roles).toEqual({
      person: 'mrn',
      time: 'taken',
      value: 'result',
      unit: 'units',
    });
    expect(notes).toEqual([
      expect.stringMatching(/^A role in labs was not carried over.*no such column/),
      expect.stringMatching(/^The concept creatinine was not carried over/),
    ]);
  });

  it('drops a claim about patients that its rows contradict', () => {
    const { mapping, notes } = carryCorrections({ detected, corrected }, detected, 'It repeats.');
    expect(mapping.personTable).toBeUndefined();
    expect(notes).toEqual([expect.stringMatching(/lists the patients.*It repeats/)]);
  });
});
