import { describe, expect, it } from 'vitest';
import { changesNeedingReason, describeChanges } from './changes';
import { checkMapping, problemsOf } from './check';
import { fromPortable, toPortable, withColumnEdit } from './portable';
import { portableMappingSchema } from './schema';
import { changed, CLINIC } from './testing/clinic';

const WEIGHT = { table: 'people', column: 'weight' };

describe('the checker', () => {
  it('passes a sound mapping', () => {
    expect(problemsOf(CLINIC)).toEqual([]);
  });

  it.each([
    ['another stored table', (m) => (m.tables[0].storedAs = 'pg_authid'), /where they are stored/],
    ['another stored column', (m) => (m.tables[0].columns[1].source.name = 'mrn'), /are stored/],
    ['a false stored type', (m) => (m.tables[0].columns[1].type = 'number'), /are stored/],
    ['a new table', (m) => m.tables.push({ ...m.tables[0], name: 'more' }), /cannot add/],
    ['a role with no column', (m) => (m.tables[1].roles.time = 'when'), /no such column/],
    ['a role of the wrong type', (m) => (m.tables[1].roles.value = 'test'), /must be a number/],
    ['an open id', (m) => delete m.tables[1].columns[0].closed, /must stay closed/],
    [
      'ids that mean missing',
      (m) => (m.tables[1].columns[0].missingCodes = ['0']),
      /no code of it/,
    ],
    ['an end with no time', (m) => delete m.tables[2].roles.time, /before its end/],
    ['words for a number', (m) => (m.tables[1].columns[3].missingCodes = ['n/a']), /be a number/],
    ['no patients’ ids', (m) => delete m.tables[0].roles.person, /people lists the patients/],
    ['a misspelt concept', (m) => (m.concepts[0].expression = 'lab.count()'), /Did you mean/],
    ['a measurement of one value', (m) => (m.concepts[0].expression = '1'), /must give rows/],
    ['a concept named as a table', (m) => (m.concepts[0].name = 'Labs'), /would hide it/],
    ['a repeated concept', (m) => m.concepts.push({ ...m.concepts[0] }), /same name/],
    ['a role that a concept needs', (m) => delete m.tables[1].roles.code, /concept creatinine/],
  ])('refuses %s', (_, change, problem) => {
    expect(checkMapping(changed(change), CLINIC).join(' ')).toMatch(problem);
  });

  it('does not hold an old fault against a new change', () => {
    const odd = changed((m) => (m.tables[1].roles.value = 'test'));
    expect(checkMapping(withColumnEdit(odd, WEIGHT, { unit: 'kg' }), odd)).toEqual([]);
  });

  it('keeps the type of a column that another is worked out from', () => {
    const source = { kind: 'prefixed', prefix: 'kg', column: 'weight' };
    const derived = changed((m) => m.tables[0].columns.push({ name: 'tag', type: 'text', source }));
    expect(checkMapping(withColumnEdit(derived, WEIGHT, { type: 'number' }), derived)).toEqual([
      'people.tag is worked out from people.weight, whose type must therefore stay.',
    ]);
  });
});

describe('an edit', () => {
  it('remembers the stored type until the type is put back', () => {
    const number = withColumnEdit(CLINIC, WEIGHT, { type: 'number' });
    const time = withColumnEdit(number, WEIGHT, { type: 'time' });
    expect(time.tables[0].columns[3].source).toMatchObject({ storedType: 'text' });
    expect(checkMapping(time, number)).toEqual([]);
    expect(withColumnEdit(time, WEIGHT, { type: 'text' })).toStrictEqual(CLINIC);
  });

  it('clears what is blank, and leaves what is absent', () => {
    const set = withColumnEdit(CLINIC, WEIGHT, { unit: 'kg', closed: 'freeText', label: 'mass' });
    const cleared = withColumnEdit(set, WEIGHT, { unit: '', closed: null, label: undefined });
    expect(cleared).toStrictEqual(withColumnEdit(CLINIC, WEIGHT, { label: 'mass' }));
  });

  it('is described in words', () => {
    const edit = { type: 'number', unit: 'kg', missingCodes: ['999'] };
    const next = changed((m) => (m.calendar = 'shifted'), withColumnEdit(CLINIC, WEIGHT, edit));
    expect(describeChanges(CLINIC, next)).toEqual([
      'The calendar is dates shifted for each patient, not real dates.',
      'people.weight is a number, not text.',
      'In people.weight, these mean missing: 999.',
      'The unit of people.weight is kg.',
    ]);
  });

  it('needs a reason to open a column, or to count patients differently', () => {
    const closed = withColumnEdit(CLINIC, WEIGHT, { closed: 'freeText' });
    const unlinked = changed((m) => delete m.tables[2].roles.person);
    expect(changesNeedingReason(CLINIC, closed)).toEqual([]);
    expect(changesNeedingReason(closed, CLINIC)).toEqual([expect.stringMatching(/is opened/)]);
    expect(changesNeedingReason(CLINIC, unlinked)).toEqual([expect.stringMatching(/no longer/)]);
    expect(changesNeedingReason(unlinked, CLINIC)).toEqual([]);
  });
});

describe('the portable form', () => {
  it('gives the same mapping back', () => {
    const mapping = withColumnEdit(CLINIC, WEIGHT, { type: 'number', afterOutcome: true });
    const portable = portableMappingSchema.parse(toPortable(mapping));
    expect(fromPortable(CLINIC, portable)).toStrictEqual(mapping);
  });

  it('has no place for where rows are stored', () => {
    const portable = toPortable(CLINIC);
    expect(JSON.stringify(portable)).not.toMatch(/stored|source/);
    portable.tables[0].storedAs = 'other';
    expect(portableMappingSchema.safeParse(portable).success).toBe(false);
  });
});
