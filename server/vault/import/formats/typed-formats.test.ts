import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, it } from 'vitest';
import { isRefusal } from '@/lib/refusal';
import { hasSharedData, sharedPath } from '@/server/testing/shared-data';
import { declaredColumnsOf, formatOf } from '.';
import { dateStyleOf } from './stata/dates';
import { cellsOf, expectRefusal, fileOf, fixture, rowsOf } from './testing/read';
import { workbookOf } from './testing/zips';

const WARD = [
  ['id', 'level', 'seen', 'taken', 'ward'],
  ['ZQ-1', '0.75', '2024-01-13', '2024-01-13 08:30:00', 'Médecine'],
  ['ZQ-2', '0', '', '2020-06-18 23:59:59', 'CANARY'],
  ['ZQ-3', '', '1959-12-31', '', ''],
];
const SPSS = ['ward.sav', 'ward-uncompressed.sav', 'ward.zsav'];
const STATA = [113, 115, 117, 118, 119].map((release) => `ward-${release}.dta`);
const SAS = ['ward-5.xpt', 'ward-8.xpt'];
const PARQUET = ['ward-snappy.parquet', 'ward-zstd.parquet', 'ward-lz4-int96.parquet'];

async function columnOf(content: Buffer, name: string) {
  const [names, ...rows] = await cellsOf(content);
  const place = names!.indexOf(name);
  const declared = await declaredColumnsOf(fileOf(content));
  return { cells: rows.map((cells) => cells[place]!), ...declared![place] };
}

it.each([...SPSS, ...STATA, ...SAS])('reads %s, gzipped or not', async (name) => {
  const rows = await rowsOf(fileOf(fixture(name)));
  expect(rows.map(({ cells }) => cells.slice(0, 5))).toEqual(WARD);
  expect(rows.map(({ line }) => line)).toEqual([0, 1, 2, 3]);
  expect(await rowsOf(fileOf(gzipSync(fixture(name))))).toEqual(rows);
  expect((await declaredColumnsOf(fileOf(fixture(name))))!.slice(0, 5)).toEqual([
    {},
    { type: 'number', description: 'Creatinine' },
    { type: 'time' },
    { type: 'time' },
    {},
  ]);
});

describe('SPSS', () => {
  it.each(SPSS)('%s has labels, missing codes and ranges, and long strings', async (name) => {
    expect(await columnOf(fixture(name), 'smoker')).toEqual({
      cells: ['1', '9', ''],
      type: 'number',
      valueLabels: { 1: 'Yes', 2: 'No', 9: 'Refused' },
      missingCodes: ['9'],
    });
    expect(await columnOf(fixture(name), 'referring_team')).toEqual({
      cells: ['cardiology', 'unknown', ''],
      valueLabels: { cardiology: 'Heart' },
      missingCodes: ['unknown'],
    });
    const { cells } = await columnOf(fixture(name), 'note');
    expect(cells).toEqual(['é CANARY.'.repeat(60), '', 'short']);
  });
});

describe('Stata', () => {
  it.each(STATA)('%s has labels and special missing values', async (name) => {
    expect(await columnOf(fixture(name), 'smoker')).toEqual({
      cells: ['1', '', '2'],
      type: 'number',
      valueLabels: { 1: 'Yes', 2: 'No' },
    });
  });

  it.each(STATA.slice(2))('%s has long strings', async (name) => {
    const { cells } = await columnOf(fixture(name), 'note');
    expect(cells).toEqual(['é CANARY.'.repeat(300), '', 'short']);
  });

  it('is refused if thousands of labels all point at one long text', async () => {
    const withLabels = (count) => {
      const table = Buffer.concat([Buffer.alloc(8 + count * 8), Buffer.alloc(30_000, 'x')]);
      table.writeInt32LE(count, 0);
      table.writeInt32LE(30_000, 4);
      const heading = Buffer.alloc(4 + 33 + 3);
      heading.writeInt32LE(table.length, 0);
      return Buffer.concat([fixture('ward-115.dta'), heading, table]);
    };
    expect(await cellsOf(withLabels(2))).toHaveLength(WARD.length);
    await expectRefusal(cellsOf(withLabels(5000)), /damaged/);
  });

  it('may be big-endian and in Windows-1252', async () => {
    expect((await cellsOf(fixture('ward-114-big-endian.dta'))).slice(1)).toEqual([
      ['-3', '0.1', '2024-03-01', 'Médecine'],
      ['300', '', '1959-11-01', ''],
    ]);
  });

  it.each([
    ['%dD_m_Y', 1, '1960-01-02'],
    ['%tw', 53, '1961-01-08'],
    ['%-tq', -1, '1959-10-01'],
    ['%tc', 1_893_456_000_000, '2020-01-01'],
    ['%tC', 1_893_456_027_000, '2020-01-01'],
    ['%ty', 2020, undefined],
  ])('reads the date format %s', (format, value, text) => {
    expect(dateStyleOf(format)?.text(value)).toBe(text);
  });
});

describe('SAS transport', () => {
  it('has special missing values, and from version 8 long names and labels', async () => {
    expect((await columnOf(fixture('ward-5.xpt'), 'smoker')).cells).toEqual(['1', '', '-2']);
    expect(await columnOf(fixture('ward-8.xpt'), 'cigarettes_a_day')).toMatchObject({
      cells: ['20', '', '0'],
      description: 'Cigarettes smoked on a usual day in the year before admission',
    });
  });

  it('is refused if it holds two data sets', async () => {
    const one = fixture('ward-5.xpt');
    await expectRefusal(cellsOf(Buffer.concat([one, one.subarray(240)])), /more than one/);
  });
});

describe('Parquet', () => {
  it.each(PARQUET)('%s keeps every digit', async (name) => {
    const [names, ...rows] = await cellsOf(fixture(name));
    const columns = names!.map((column, place) => [column, rows.map((cells) => cells[place])]);
    expect(Object.fromEntries(columns)).toEqual({
      id: ['9007199254740993', '-9223372036854775808', ''],
      mrn: ['12345678901234567890123', '7', ''],
      dose: ['1.25', '-0.005', ''],
      level: ['0.1', '', ''],
      seen: ['2024-01-13', '1959-12-31', ''],
      taken: ['2024-01-13 08:30:00', '1969-12-31 23:59:59.999', ''],
      round: ['08:30:00', '00:00:00', ''],
      died: ['true', 'false', ''],
      ward: ['Médecine', 'CANARY', ''],
    });
    const declared = await declaredColumnsOf(fileOf(fixture(name)));
    expect(declared!.map(({ type }) => type).join()).toBe(',,number,number,time,time,,boolean,');
  });

  it('is refused for a nested column, by name', async () => {
    const file = parquetWriteBuffer({
      columnData: [{ name: 'codes', data: [{ first: 'CANARY' }] }],
      schema: [
        { name: 'root', num_children: 1 },
        { name: 'codes', num_children: 1, repetition_type: 'OPTIONAL' },
        { name: 'first', type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'OPTIONAL' },
      ],
    });
    await expectRefusal(cellsOf(Buffer.from(file)), /column codes: it holds lists, records/);
  });
});

describe('a damaged file', () => {
  const rows = '<row><c t="s"><v>0</v></c></row><row><c><v>1</v></c></row>';
  const contentOf = async (name: string) =>
    name === 'a workbook'
      ? workbookOf({ sheets: { a: rows }, strings: '<si><t>CANARY</t></si>' })
      : fixture(name);

  it.each([...SPSS, 'ward-115.dta', 'ward-118.dta', ...SAS, ...PARQUET, 'a workbook'])(
    '%s is refused, or gives all of its rows',
    async (name) => {
      const content = await contentOf(name);
      const file = fileOf(content);
      const expected = (await rowsOf(file)).length;
      // The first bytes are spared, or the file would be taken for one in another format.
      const place = fc.noBias(fc.integer({ min: 24, max: content.length - 1 }));
      const bytes = fc.uint8Array({ minLength: 1, maxLength: 4 });
      const damaged = fc.oneof(
        place.map((end) => content.subarray(0, end)),
        fc.tuple(place, bytes).map(([at, junk]) => {
          const copy = Buffer.from(content);
          Buffer.from(junk).copy(copy, at);
          return copy;
        }),
      );
      for (const sample of fc.sample(damaged, { seed: 1, numRuns: 60 })) {
        // Version 5 has no count of rows, so it looks whole if it is cut just before them.
        const isOnlyHeaders = name === 'ward-5.xpt' && sample.length % 80 === 0;
        if (isOnlyHeaders && sample.length < content.length) continue;
        writeFileSync(file.path, sample);
        const read = await rowsOf({ ...file, bytes: sample.length }).catch((error) => error);
        if (isRefusal(read)) expect(read.message).not.toMatch(/ZQ-|CANARY/);
        else expect(read).toHaveLength(expected);
      }
    },
  );
});

describe.skipIf(!hasSharedData)('public data', () => {
  const shared = (path: string) => readFileSync(sharedPath('data', path));
  const countOf = (cells: string[], value: string) => cells.filter((cell) => cell === value).length;

  it('has the published counts', async () => {
    const trial = shared('awkward/stata/indo_rct_pep.dta');
    const { cells: outcomes } = await columnOf(trial, 'outcome');
    expect([outcomes.length, countOf(outcomes, '1')]).toEqual([602, 79]);

    const heart = shared('awkward/spss/electric.sav');
    expect(countOf((await columnOf(heart, 'VITAL10')).cells, '1')).toBe(61);
    expect((await columnOf(heart, 'DAYOFWK')).missingCodes).toEqual(['9']);
  });

  it('has zeros where NHANES has them', async () => {
    const survey = shared('nhanes/DEMO_C.XPT.gz');
    expect(await formatOf(fileOf(survey))).toBe('sas');
    const { cells: ages } = await columnOf(survey, 'RIDAGEYR');
    expect(ages).toHaveLength(10_122);
    expect(ages).toContain('0');
    expect(ages.every((age) => /^\d\d?$/.test(age))).toBe(true);
  });
});
