import { buffer } from 'node:stream/consumers';
import * as docx from 'docx';
import { strToU8, zipSync } from 'fflate';
import PdfDocument from 'pdfkit';
import { describe, expect, it } from 'vitest';
import { excerptOf } from '@/lib/guidelines/excerpt';
import { linesOf } from '@/lib/guidelines/guideline';
import { fontFamilies, LATIN } from '../export/fonts';
import { readApart } from './read-apart';
import { readGuidelineFile } from './read-file';

async function read(bytes, name = 'file') {
  const { text, ...rest } = await readGuidelineFile(Buffer.from(await bytes), name);
  return { lines: linesOf(text), ...rest };
}

function pdf(draw, options = {}) {
  const document = new PdfDocument({ font: fontFamilies()[LATIN].normal, ...options });
  draw(document);
  document.end();
  return buffer(document);
}

const word = (...children) => docx.Packer.toBuffer(new docx.Document({ sections: [{ children }] }));
const paragraph = (...children) => new docx.Paragraph({ children });
const run = (text, more = {}) => new docx.TextRun({ text, ...more });
const picture = (document) => document.rect(50, 50, 200, 200).fill();

describe('a Word file', () => {
  it('is read as it would be seen', async () => {
    const change = { id: 1, author: 'A', date: '2020-01-01T00:00:00Z' };
    const cell = (text) => new docx.TableCell({ children: [paragraph(run(text))] });
    const file = word(
      paragraph(
        run('Platelets '),
        new docx.SymbolRun({ char: 'F0A3', symbolfont: 'Symbol' }),
        run(' 50 ×10'),
        run('9', { superScript: true }),
        run('/L'),
      ),
      paragraph(
        run('Lactate > '),
        run('hidden', { vanish: true }),
        run('struck', { doubleStrike: true }),
        new docx.DeletedTextRun({ text: '4', ...change }),
        new docx.InsertedTextRun({ text: '2', ...change }),
      ),
      new docx.Table({
        rows: [new docx.TableRow({ children: [cell('Stage 1'), cell('1.5 times')] })],
      }),
    );
    expect(await read(file)).toEqual({
      format: 'docx',
      lines: ['Platelets ≤ 50 ×10^9/L', 'Lactate > 2', 'Stage 1 | 1.5 times'],
      warnings: [expect.stringContaining('tracked changes')],
    });
  });
});

describe('a PDF', () => {
  it('keeps its signs and raised figures, and names the pages with no text', async () => {
    const file = pdf((document) => {
      document.fontSize(12).text('Lactate ≥ 2 mmol/L is raised in adults.', 50, 50);
      document.text('Platelets under 50 ×10', 50, 80);
      const end = 50 + document.widthOfString('Platelets under 50 ×10');
      document.fontSize(7).text('9', end, 80);
      picture(document.addPage());
    });
    const { lines, warnings } = await read(file);
    expect(lines).toEqual(['Lactate ≥ 2 mmol/L is raised in adults.', 'Platelets under 50 ×10^9']);
    expect(warnings[0]).toMatch(/^Page 2 had little or no text/);
  });
});

it('reads text in UTF-8, UTF-16 and Windows’ own encoding', async () => {
  for (const bytes of [
    Buffer.from('\uFEFF38 °C'),
    Buffer.from('\uFEFF38 °C', 'utf16le'),
    Buffer.from('38 °C', 'latin1'),
  ]) {
    expect(await read(bytes, 'a.md')).toMatchObject({ format: 'markdown', lines: ['38 °C'] });
  }
});

it.each([
  ['a scan', () => pdf(picture), /probably a scan/],
  ['a PDF with a password', () => pdf(picture, { userPassword: 'secret' }), /has a password/],
  ['half a PDF', async () => (await pdf(picture)).subarray(0, 200), /PDF is damaged/],
  [
    'a long PDF',
    () => pdf((each) => Array.from({ length: 400 }, () => each.addPage())),
    /400 pages/,
  ],
  ['half a Word file', async () => (await word(paragraph(run('A')))).subarray(0, 900), /damaged/],
  ['broken XML', () => zipSync({ 'word/document.xml': strToU8('<a><b></a>') }), /damaged/],
  ['a spreadsheet', () => zipSync({ 'xl/workbook.xml': strToU8('<a/>') }), /not a Word document/],
  ['an old Word file', () => Buffer.from('d0cf11e0a1b11ae1', 'hex'), /old Word file/],
  ['a picture', () => Buffer.from('89504e470d0a1a0a0000000d', 'hex'), /cannot be read/],
  ['nothing', () => '', /empty/],
  ['blank lines', () => ' \n\n', /no words/],
  ['too many lines', () => 'a\n'.repeat(20_001), /20,000 lines/],
])('refuses %s', async (_, make, message) => {
  await expect(read(make())).rejects.toMatchObject({
    name: 'Refusal',
    message: expect.stringMatching(message),
  });
});

it('reads in a thread, which passes refusals on and is stopped at its deadline', async () => {
  const file = await pdf((document) => document.text('Lactate above 2 is raised in adults.'));
  expect((await readApart(file, 'a.pdf')).text).toContain('Lactate above 2');
  await expect(readApart(Buffer.from('Words'), 'a.pdf')).rejects.toThrow('damaged');
  await expect(readApart(file, 'a.pdf', 1)).rejects.toThrow('too much time');
});

it('divides a long paragraph at its sentences, and loses no word', () => {
  const text = `${'Give 0.5 mL, e.g. by mouth. '.repeat(20)}${'word '.repeat(100)}${'x'.repeat(700)}`;
  const lines = linesOf(text);
  expect(lines[0]).toBe('Give 0.5 mL, e.g. by mouth.');
  expect(Math.max(...lines.map(({ length }) => length))).toBe(300);
  expect(lines.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
});

it('shows a model the lines around what was asked, when there is no room for all', () => {
  const lines = Array.from({ length: 900 }, (_, place) => (place === 700 ? 'Lactate' : 'Padding'));
  expect(excerptOf(lines, { focus: 'lactate', room: 46 })).toEqual({
    text: '…\n700| Padding\n701| Lactate\n702| Padding',
    shown: 3,
  });
});
