import { finished } from 'node:stream/promises';
import { CsvError, Parser } from 'csv-parse';
import { IMPORT_LIMITS } from '@/lib/dataset/import-limits';
import { Refusal } from '@/lib/refusal';
import { readText, type SourceFile } from './file-bytes';

export interface Row {
  /** Trimmed, and as many as there are headings. */
  cells: string[];
  line: number;
}

export interface RowBatch {
  headings: string[];
  rows: Row[];
  fraction: number;
}

const DELIMITERS = [',', ';', '\t', '|'];
const QUOTING_ADVICE =
  'Put the whole value in double quotes, write each quote inside it twice, and import again.';

/** Collects rows as they are parsed, which spares a stream event and an info object for each. */
class RowParser extends Parser {
  rows: Row[] = [];

  override push(cells: string[] | null): boolean {
    if (cells === null) return super.push(null);
    let isBlank = true;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index]!.trim();
      cells[index] = cell;
      if (cell !== '') isBlank = false;
    }
    if (!isBlank) this.rows.push({ cells, line: this.info.lines });
    return true;
  }
}

/** Streams a CSV file. Its refusals give a column's place, as the headings could be a patient. */
export async function* readRows(file: SourceFile): AsyncGenerator<RowBatch> {
  let headings: string[] | undefined;
  for await (const { rows, fraction } of parseRows(file)) {
    headings ??= rows.shift()?.cells;
    if (!headings) continue;
    if (headings.length > IMPORT_LIMITS.columns) {
      throw new Refusal(
        `${file.name} has more than ${IMPORT_LIMITS.columns} columns. Keep those that the study needs, and import again.`,
        'limit',
      );
    }
    for (const row of rows) checkRow(file, headings, row);
    yield { headings, rows, fraction };
  }
  if (!headings) throw new Refusal(`${file.name} is empty. Check that it is the right file.`);
}

export async function readHeadings(file: SourceFile): Promise<string[]> {
  for await (const { headings } of readRows(file)) return headings;
  throw new Error('A file with no headings was not refused');
}

async function* parseRows(file: SourceFile): AsyncGenerator<Omit<RowBatch, 'headings'>> {
  let parser: RowParser | undefined;
  try {
    for await (const { text, fraction } of readText(file)) {
      const current = (parser ??= createParser(text.toString()));
      await new Promise<void>((resolve, reject) => {
        current.write(text, (error) => (error ? reject(error) : resolve()));
      });
      yield { rows: current.rows.splice(0), fraction };
    }
    if (!parser) return;
    await finished(parser.end().resume());
    yield { rows: parser.rows, fraction: 1 };
  } catch (error) {
    throw error instanceof CsvError ? refusalFor(file, error) : error;
  } finally {
    parser?.destroy();
  }
}

function createParser(start: string): RowParser {
  // Excel reads and writes a first line that names the separator.
  const declared = /^\uFEFF?sep=([,;\t|])[\r\n]/i.exec(start)?.[1];
  const parser = new RowParser({
    bom: true,
    delimiter: declared ?? detectDelimiter(start),
    from_line: declared ? 2 : 1,
    record_delimiter: ['\r\n', '\n', '\r'],
    ltrim: /[,;] +"/.test(start),
    relax_column_count: true,
    skip_empty_lines: true,
    max_record_size: IMPORT_LIMITS.rowBytes,
  });
  // The same error reaches the callback of `write`, or `finished`.
  parser.on('error', () => {});
  return parser;
}

/** The separator that splits the most opening lines as it splits the first, into the most parts. */
function detectDelimiter(start: string): string {
  const lines = start
    .replace(/"[^"]*"/g, '_')
    .split(/[\r\n]+/, 50)
    .filter((line) => line.trim() !== '');
  const scored = DELIMITERS.map((delimiter) => {
    const counts = lines.map((line) => line.split(delimiter).length);
    const [parts = 1] = counts;
    const agreeing = parts > 1 ? counts.filter((count) => count === parts).length : 0;
    return { delimiter, agreeing, parts, seen: counts.filter((count) => count > 1).length };
  });
  scored.sort((a, b) => b.agreeing - a.agreeing || b.parts - a.parts || b.seen - a.seen);
  return scored[0]!.delimiter;
}

function checkRow(file: SourceFile, headings: string[], { cells, line }: Row): void {
  if (cells.length > headings.length) {
    throw new Refusal(
      `${file.name}, line ${line}: there are too many fields for the column names in the first line. Put double quotes round any value that holds the separator, remove any title above the names, and import again.`,
    );
  }
  if (cells.length < headings.length) {
    throw new Refusal(
      `${file.name}, line ${line}: there are too few fields, with nothing for column ${cells.length + 1}. Complete or remove the line, and import again.`,
    );
  }
  if (cells[0] === headings[0] && cells.every((cell, index) => cell === headings[index])) {
    throw new Refusal(
      `${file.name}, line ${line}: this repeats the first line. The column names belong in the first line and nowhere else. Correct that and import again.`,
    );
  }
}

/** The parser's own messages quote the file, so only its code and position are used. */
function refusalFor(file: SourceFile, error: CsvError): Refusal {
  const place = `${file.name}, line ${Number(error.lines)}, column ${Number(error.index) + 1}`;
  if (error.code === 'CSV_MAX_RECORD_SIZE') {
    return new Refusal(
      `${place}: the row is over the limit of ${IMPORT_LIMITS.rowBytes / 1e6} MB. Look for a quote that is never closed, or shorten the text, and import again.`,
      'limit',
    );
  }
  if (error.code === 'CSV_QUOTE_NOT_CLOSED') {
    return new Refusal(
      `${place}: the file ends inside a quote that was opened here or earlier. ${QUOTING_ADVICE}`,
    );
  }
  return new Refusal(`${place}: a double quote is out of place. ${QUOTING_ADVICE}`);
}
