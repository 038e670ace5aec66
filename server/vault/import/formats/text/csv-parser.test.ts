import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CsvParser } from './csv-parser';

function read(text: string, separator = ',', chunkLength = text.length) {
  const parser = new CsvParser('a.csv', separator);
  const rows = [];
  for (let at = 0; at < text.length; at += chunkLength) {
    rows.push(...parser.write(text.slice(at, at + chunkLength)));
  }
  return [...rows, ...parser.end()];
}

it('reads back what was written, with its lines, wherever the chunks fall', () => {
  const cell = fc
    .string({ unit: fc.constantFrom(...'aaaaaaaa111é語 ,;"\n'), maxLength: 4 })
    .map((text) => text.trim());
  const rows = fc.array(fc.tuple(fc.constant('id'), cell, cell), { maxLength: 12 });
  const style = fc.record({
    separator: fc.constantFrom(',', ';', '\t'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    endsInNewline: fc.boolean(),
    chunkLength: fc.integer({ min: 1, max: 40 }),
  });

  fc.assert(
    fc.property(rows, style, (table, { separator, lineEnd, endsInNewline, chunkLength }) => {
      const quote = (text: string) =>
        /["\n]/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text;
      const lines = table.map((cells) => cells.map(quote).join(separator));
      const text = (lines.join('\n') + (endsInNewline ? '\n' : '')).replaceAll('\n', lineEnd);

      const expected = table.map((cells, place) => ({
        cells,
        line: ['', ...lines.slice(0, place)].join('\n').split('\n').length,
      }));
      expect(read(text, separator, chunkLength)).toEqual(expected);
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('agrees with csv-parse on any text that csv-parse takes', () => {
  const unit = fc.constantFrom('a', 'b', ' ', ',', ',', '\n', '"', '""', '"a,"', '"\n"');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 10 }), (text) => {
      let expected: string[][];
      try {
        expected = parse(text, { relax_column_count: true });
      } catch {
        return;
      }
      const trimmed = expected.map((cells) => cells.map((cell) => cell.trim()));
      expect(read(text).map(({ cells }) => cells)).toEqual(trimmed.filter((row) => row.join('')));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

it.each([
  [`a,5'10",b`, ['a', `5'10"`, 'b']],
  ['a,"Mini" stroke,b', ['a', '"Mini" stroke', 'b']],
  ['a, "b,c" ,d', ['a', 'b,c', 'd']],
  ['a,b\n\x1a', ['a', 'b']],
])('reads %j', (text, cells) => {
  expect(read(text)).toEqual([{ cells, line: 1 }]);
});

it.each([
  ['a\nb,"c,d"e\n', /line 2, column 2: a double quote is out of place/],
  ['a\nb,"c\nd,"e"\n', /line 2, column 2: a double quote is out of place/],
  ['a\nb,"5\\" tall, thin"\n', /line 2, column 2: a double quote is out of place/],
  ['"a\nb"\nc,"d\ne\n', /line 3, column 2: the file ends inside a quote/],
  ['a\n\nb\0\n', /line 3: there is a NUL/],
])('refuses %j', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
