import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readCell } from './cells';
import { ColumnProfiler } from './column-profile';
import { inferColumn } from './infer-column';

function infer(name: string, cells: string[], fileHasDecimalCommas = false) {
  const profiler = new ColumnProfiler(name);
  for (const cell of cells) profiler.add(cell);
  const { format, closed, notices } = inferColumn(name, profiler.finish(), fileHasDecimalCommas);
  return {
    type: format.type,
    closed,
    notices,
    values: cells.map((cell) => readCell(cell, format)),
  };
}

const many = (count: number, cell: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => cell(index));
const at = (time: string) => Date.parse(`${time}Z`);

describe('numbers', () => {
  it.each([
    [['0,750', '1,250', '2,5'], [0.75, 1.25, 2.5], ['decimalCommas']],
    [['1.250,5', '3'], [1250.5, 3], ['decimalCommas']],
    [['1,250.5', '1,250'], [1250.5, 1250], ['thousandsCommas']],
    [['1.250', '2.50E-01', '−3', '.5'], [1.25, 0.25, -3, 0.5], []],
    [['1', '?', 'NA', '', '.'], [1, null, null, null, null], []],
    [['1', '-', 'Unknown'], [1, null, null], ['placeholders']],
  ])('reads %j', (cells, values, notices) => {
    expect(infer('level', cells)).toMatchObject({ type: 'number', values, notices });
  });

  it.each([
    [['1,250', '2,500', '12'], 'ambiguousNumbers'],
    [['1,5', '2.5'], 'mixed'],
    [['1.2', '<0.1', '3'], 'mixed'],
    [['1', '1e999'], 'mixed'],
    [['12 mg', '5 mg'], 'mixed'],
  ])('keeps %j as text, and says so', (cells, notice) => {
    expect(infer('level', cells)).toMatchObject({ type: 'text', values: cells, notices: [notice] });
  });

  it('does not take 1.250 for a decimal where other columns have decimal commas', () => {
    expect(infer('cost', ['1.250', '12.000'], true).notices).toEqual(['ambiguousNumbers']);
  });

  it('goes by the whole column', () => {
    const cells = many(5000, (index) => `${index}.5`);
    expect(infer('level', cells).type).toBe('number');
    expect(infer('level', [...cells, 'haemolysed']).type).toBe('text');
  });

  it('reads a top-coded age as 90, in an age column alone', () => {
    expect(infer('Age', ['54', '>89'])).toMatchObject({
      values: [54, 90],
      notices: ['topCodedAge'],
    });
    expect(infer('egfr', ['54', '>89']).type).toBe('text');
  });

  it.each([
    ['value', ['0389', '389']],
    ['value', ['9007199254740992', '9007199254740993']],
    ['icd9_code', ['250.00', '250.0']],
    ['diag_1', ['250.83', 'V57']],
  ])('keeps every digit of %s %j', (name, cells) => {
    expect(infer(name, cells)).toMatchObject({ type: 'code', closed: undefined, values: cells });
  });
});

describe('words and dates', () => {
  it('keeps None, Na and a dash among words', () => {
    expect(infer('test', ['None', 'Na', '-', 'NA']).values).toEqual(['None', 'Na', '-', null]);
  });

  it('reads alike the words that look alike', () => {
    const cells = ['Médecine A', 'Me\u0301decine A', 'Médecine\u00a0A', '5 ㎡'];
    expect(new Set(infer('ward', cells).values)).toEqual(new Set(['Médecine A', '5 ㎡']));
  });

  it('reads true and false, and leaves yes and no as categories', () => {
    expect(infer('died', ['TRUE', 'false', '']).values).toEqual([true, false, null]);
    expect(infer('died', ['Yes', 'No']).type).toBe('text');
  });

  it.each([
    [['2024-02-01T08:30:15.5'], '2024-02-01T08:30:15.500'],
    [['2024-02-01 08:30:00+05:00'], '2024-02-01T08:30'],
    [['01/02/2024', '13/02/2024'], '2024-02-01T00:00'],
    [['01/02/2024 12:05 AM', '02/13/2024 1:00 PM'], '2024-01-02T00:05'],
    [['1-Feb-2024', 'March 3, 2024'], '2024-02-01T00:00'],
  ])('reads %j', (cells, first) => {
    expect(infer('seen', cells).values[0]).toBe(at(first));
  });

  it.each([
    [['01/02/2024', '03/04/2024'], 'ambiguousDates'],
    [['13/02/2024', '02/13/2024'], 'unreadableDates'],
    [['2023-02-29', '2023-02-28'], 'unreadableDates'],
    [['13/02/24'], 'unreadableDates'],
  ])('keeps %j as text, and says so', (cells, notice) => {
    expect(infer('seen', cells)).toMatchObject({ type: 'text', notices: [notice] });
  });
});

describe('closed columns', () => {
  it.each([
    ['PatientID', ['1', '2', '2']],
    ['encounter_id', many(300, (index) => `${index * 3}`)],
    ['MRN', ['12345']],
    ['NHS number', ['9434765919']],
    ['Surname', ['Okafor', 'Okafor']],
    ['FIRST', ['Ada', 'Ben']],
    ['home address', ['1 High Street']],
    ['x', ['none', 'a@example.org']],
    ['x', ['999-76-6866']],
    ['x', ['(415) 555-1212']],
    ['x', many(30, (index) => `ZQ-${index}`)],
    ['x', many(30, (index) => `${81_000_000 + index * 7}`)],
    ['x', many(30, (index) => `${index + 1}`)],
  ])('closes %s as an identifier', (name, cells) => {
    expect(infer(name, cells).closed).toBe('identifier');
  });

  it.each(['dob', 'D.O.B.', 'Date of birth', 'birth_datetime', 'BirthDT', 'BRTHDTC', 'born'])(
    'closes the dates in %s, which can still be compared as times',
    (name) => {
      expect(infer(name, ['13/02/1951', '01/03/1960'])).toMatchObject({
        type: 'time',
        closed: 'identifier',
        values: [at('1951-02-13T00:00'), at('1960-03-01T00:00')],
        notices: ['dayFirst', 'birthDates'],
      });
    },
  );

  it.each([
    ['comments', ['fine']],
    ['x', many(5, (index) => `She was seen on the ward on day ${index}`)],
  ])('closes %s as free text', (name, cells) => {
    expect(infer(name, cells).closed).toBe('freeText');
  });

  it.each([
    ['admission_type_id', ['1', '2', '6'], 'number'],
    ['number_inpatient', many(300, (index) => `${index % 9}`), 'number'],
    ['cost', many(300, (index) => `${1000 + index * 37}`), 'number'],
    ['born', ['UK', 'Abroad'], 'text'],
    ['admitted', ['2024-01-13'], 'time'],
    ['has_phone', many(10, (index) => `${index % 2}`), 'number'],
    ['drug_name', many(300, (index) => `drug ${index % 40}`), 'text'],
    ['medical_specialty', many(300, (index) => `Surgery-Type${index % 70}`), 'text'],
  ])('leaves %s open', (name, cells, type) => {
    expect(infer(name, cells)).toMatchObject({ type, closed: undefined });
  });
});

it('chooses a format that every cell of the column fits', () => {
  const cell = fc.oneof(
    fc.constantFrom('', 'NA', '-', '>89', 'true', '1,250', '1.250', '0,5', '007', '1e5'),
    fc.constantFrom('2024-01-02', '01/02/2024', '13/01/2024', '01/13/2024', '31/02/2024'),
    fc.string({ unit: fc.constantFrom(...'019,.-e'), maxLength: 6 }),
  );
  const name = fc.constantFrom('age', 'level', 'icd_code', 'site_id');
  fc.assert(
    fc.property(name, fc.array(cell, { maxLength: 4 }), (heading, cells) => {
      expect(infer(heading, cells).values).not.toContain(undefined);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
