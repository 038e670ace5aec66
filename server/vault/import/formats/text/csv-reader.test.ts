import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { EncodingDoubt } from '..';
import { checkUnpackedSize } from '../refusals';
import { cellsOf, expectRefusal, fileOf, rowsOf } from '../testing/read';
import { detectSeparator } from './separator';

const CLEAN = 'id,ward,unit\nZQ-1,Médecine,µmol/L\nZQ-2,Größe – “CANARY”,°C\n';
const tableOf = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split(','));
const ASCII_START = `id,ward\n${'ZQ-1,surgery and more\n'.repeat(7000)}`;

it.each<[string, string | Buffer]>([
  ['gzipped', gzipSync(CLEAN)],
  ['in two gzip members', Buffer.concat([gzipSync(CLEAN.slice(0, 9)), gzipSync(CLEAN.slice(9))])],
  ['with a byte-order mark and quotes', `\uFEFF${CLEAN.replace(/[^,\n]+/g, '"$&"')}`],
  ['with old Mac line ends', CLEAN.replaceAll('\n', '\r')],
  ['with Excel’s separator line', `sep=#\r\n${CLEAN.replaceAll(',', '#')}`],
  ['as R writes a table', CLEAN.replace(/[^,\n]+/g, '"$&"').replaceAll(',', ' ')],
  ['as Excel’s Unicode text', iconv.encode(CLEAN.replaceAll(',', '\t'), 'utf16', { addBOM: true })],
  ['in UTF-16 with no mark', iconv.encode(CLEAN, 'utf16le')],
  ['in big-endian UTF-16 with no mark', iconv.encode(CLEAN, 'utf16be')],
  ['in UTF-32', iconv.encode(CLEAN, 'utf32le', { addBOM: true })],
  ['in Windows-1252', iconv.encode(CLEAN, 'windows-1252')],
  ['in Windows-1252, gzipped', gzipSync(iconv.encode(CLEAN, 'windows-1252'))],
])('a file %s gives the clean file’s cells', async (_, content) => {
  expect(await cellsOf(content)).toEqual(tableOf(CLEAN));
});

describe('the separator', () => {
  it.each([
    ['id;creatinine\nA;0,750\nB;1,250\nC;2,5\n', ';'],
    ['Ward 3, 2024\nBy age, sex\n\nid;weight, kg\nA;70,5\nB;81,5\nC;66,1\n', ';'],
    ['Audit; draft\nid,age\nA,5\nB,6\n', ','],
    ['id,drugs\nA,x;y\nB,x;z\n', ','],
    ['id,note\nA,"x;y\nz;w;"\nB,"a|b"\n', ','],
    ['Title\nid\tname\nA\tSmith, J\nB\tCole, B\nSource: x, y\n', '\t'],
    ['id|a|b\nA|1,5|2,5\n', '|'],
    ['id^a^b\nA^1,5^2\nB^3^4\n', '^'],
    ['first name\nAda Smith\n', ','],
    ['seen\n08:30:00\n09:00:00\n', ','],
  ])('of %j is %j', (text, separator) => {
    expect(detectSeparator(text)).toBe(separator);
  });

  it('may be named', async () => {
    expect(await cellsOf('a,b,c\td\n', { separator: 'comma' })).toEqual([['a', 'b', 'c\td']]);
    await expectRefusal(cellsOf('a\n', { separator: '::' }), /one character/);
  });
});

describe('the encoding', () => {
  it.each([
    ['windows-1250', 'Łódź,Kraków'],
    ['windows-1250', 'Dvořák,léčba'],
    ['windows-1250', 'nő,férfi'],
    ['windows-1254', 'kadın,erkek'],
    ['windows-1251', 'м,ж'],
    ['windows-1251', 'Хирургия,Терапия'],
    ['windows-1253', 'Άνδρας,Γυναίκα'],
    ['macintosh', 'Médecine,Größe'],
    ['cp850', 'Médecine,Größe'],
    ['euc-kr', '남,여'],
    ['gb18030', '男,女'],
    ['shift_jis', '男性,女性'],
  ])('is asked for, not guessed, for %s: %s', async (encoding, line) => {
    const content = iconv.encode(`a,b\n${line}\n`, encoding);
    const doubt = await cellsOf(content).catch((error) => error);
    expect(doubt).toBeInstanceOf(EncodingDoubt);
    expect(doubt.message).toMatch(/^ward, line 2: .*--encoding/);
    expect(doubt.encodings).toContain(encoding);
    expect((await cellsOf(content, { encoding }))[1]).toEqual(line.split(','));
  });

  it('is found however late the first accent comes', async () => {
    const cells = await cellsOf(Buffer.from(`${ASCII_START}ZQ-2,café`, 'latin1'));
    expect([cells.length, cells.at(-1)]).toEqual([7002, ['ZQ-2', 'café']]);
  });

  it.each([0, 1, 2, 3])('holds where a chunk ends inside a character (%d)', async (shift) => {
    const value = `${'x'.repeat(shift)}${'😀語'.repeat(30_000)}`;
    expect(await cellsOf(`a,b\n1,${value}\n`)).toEqual(tableOf(`a,b\n1,${value}`));
  });

  it('is refused if it is mixed, wrong or unknown', async () => {
    const western = Buffer.from('ZQ-3,Médecine\n', 'latin1');
    const mixed = Buffer.concat([Buffer.from(CLEAN), western]);
    await expectRefusal(cellsOf(mixed), /line 4: .*though other lines are/);
    await expectRefusal(cellsOf(western, { encoding: 'utf8' }), /line 1: the text is not in UTF-8/);
    await expectRefusal(cellsOf(western, { encoding: 'ascii' }), /not in ASCII/);
    await expectRefusal(cellsOf(western, { encoding: 'klingon' }), /no encoding by that name/);
  });
});

it('numbers lines as an editor does', async () => {
  const rows = await rowsOf(fileOf('sep=;\r\nTitle\r\n;;\r\n\r\na;"b\r\nc"\r\n1;2'));
  expect(rows.map(({ line }) => line)).toEqual([2, 5, 7]);
});

it.each<[string | Buffer, RegExp]>([
  [gzipSync(ASCII_START).subarray(0, -6), /damaged or was cut short/],
  [`id,note\nZQ-1,${'CANARY '.repeat(200_000)}\n`, /line 2, column 2: the row is over the limit/],
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), /old Excel workbook \(.xls\)/],
  [gzipSync('PK\x03\x04'), /compressed twice/],
  ['{"id": "ZQ-1"}', /JSON/],
])('refuses what it cannot read (%#)', async (content, message) => {
  await expectRefusal(cellsOf(content), message);
});

it('limits what a file may unpack to', () => {
  const file = { path: '', name: 'ward.csv.gz', bytes: 0 };
  expect(() => checkUnpackedSize(file, 90e6, 1e5)).not.toThrow();
  expect(() => checkUnpackedSize(file, 110e6, 1e5)).toThrow(/500 times its size/);
  expect(() => checkUnpackedSize(file, 101e9, 20e9)).toThrow(/limit of 100 GB/);
});
