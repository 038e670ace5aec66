import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CsvParser } from './csv-parser';

it('reads back what was written, wherever the chunks and the first quote fall', async () => {
  const cell = fc
    .string({ unit: fc.constantFrom(...'aaaaaaaaaaaa11111é語 ,;"\n'), maxLength: 4 })
    .map((text) => text.trim());
  const rows = fc.array(fc.tuple(fc.constant('id'), cell, cell), { maxLength: 12 });
  const style = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    start: fc.constantFrom('', '\uFEFF'),
    endsInNewline: fc.boolean(),
    chunkBytes: fc.integer({ min: 1, max: 40 }),
  });

  await fc.assert(
    fc.asyncProperty(rows, style, async (table, { delimiter, lineEnd, ...file }) => {
      const quote = (text: string) =>
        /["\n]/.test(text) || text.includes(delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
      const lines = table.map((cells) => cells.map(quote).join(delimiter));
      const body = Buffer.from(lines.join(lineEnd) + (file.endsInNewline ? lineEnd : ''));

      const parser = new CsvParser('a.csv');
      const headings = ['a', 'b', 'c'];
      const read = await parser.write(Buffer.from(file.start + headings.join(delimiter) + lineEnd));
      for (let at = 0; at < body.length; at += file.chunkBytes) {
        read.push(...(await parser.write(body.subarray(at, at + file.chunkBytes))));
      }
      read.push(...(await parser.end()));

      expect(read.map(({ cells }) => cells)).toEqual([headings, ...table]);
      const breaksInCells = table.flat().join('').split('\n').length - 1;
      expect(read.at(-1)!.line).toBe(1 + table.length + breaksInCells);
    }),
    { seed: 1, numRuns: 500 },
  );
});
