import { finished } from 'node:stream/promises';
import { CsvError, Parser, type Options } from 'csv-parse';
import { IMPORT_LIMITS } from '@/lib/dataset/import-limits';
import { Refusal } from '@/lib/refusal';

export interface Row {
  /** Trimmed. */
  cells: string[];
  line: number;
}

const DELIMITERS = [',', ';', '\t', '|'];
const NEWLINE = 0x0a;
const QUOTE = 0x22;
const LINE_END = /\r\n|\n|\r/;
const QUOTING_ADVICE =
  'Put the whole value in double quotes, write each quote inside it twice, and import again.';

/** Hands over rows as they are parsed, which spares a stream event and an info object for each. */
class QuotedTextParser extends Parser {
  constructor(
    options: Options,
    private readonly onRow: (cells: string[], line: number) => void,
  ) {
    super(options);
    // The same error reaches the callback of `write`, or `finished`.
    this.on('error', () => {});
  }

  override push(cells: string[] | null): boolean {
    if (cells === null) return super.push(null);
    this.onRow(cells, this.info.lines);
    return true;
  }
}

/**
 * Turns a CSV file's bytes into rows, leaving out blank ones. Text before the first double quote
 * is simply split, which is several times quicker; csv-parse reads everything from there on.
 */
export class CsvParser {
  private rows: Row[] = [];
  private delimiter: string | undefined;
  private unfinishedLine: Buffer = Buffer.alloc(0);
  private linesSplit = 0;
  private parser: QuotedTextParser | undefined;

  constructor(private readonly fileName: string) {}

  async write(chunk: Buffer): Promise<Row[]> {
    let text = this.delimiter === undefined ? this.begin(chunk) : chunk;
    if (!this.parser) {
      text = Buffer.concat([this.unfinishedLine, text]);
      const end = text.lastIndexOf(NEWLINE) + 1;
      if (end > 0 && !text.includes(QUOTE)) {
        this.split(text.toString('utf8', 0, end));
        this.unfinishedLine = text.subarray(end);
        return this.rows.splice(0);
      }
    }
    const parser = (this.parser ??= this.createParser(text));
    return this.rowsAfter(
      new Promise((resolve, reject) => {
        parser.write(text, (error) => (error ? reject(error) : resolve()));
      }),
    );
  }

  async end(): Promise<Row[]> {
    if (this.parser) return this.rowsAfter(finished(this.parser.end().resume()));
    this.split(`${this.unfinishedLine.toString()}\n`);
    return this.rows.splice(0);
  }

  /** Settles the separator, and drops a byte-order mark and Excel's `sep=;` line. */
  private begin(chunk: Buffer): Buffer {
    const start = chunk.toString();
    const [preamble = '', declared] = /^\uFEFF?(?:sep=([,;\t|])(?:\r\n|\n|\r))?/.exec(start) ?? [];
    this.delimiter = declared ?? detectDelimiter(start);
    this.linesSplit = declared ? 1 : 0;
    return chunk.subarray(Buffer.byteLength(preamble));
  }

  private split(wholeLines: string): void {
    for (const line of wholeLines.split(LINE_END).slice(0, -1)) {
      this.add(line.split(this.delimiter!), ++this.linesSplit);
    }
  }

  private add(cells: string[], line: number): void {
    let isBlank = true;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index]!.trim();
      cells[index] = cell;
      if (cell !== '') isBlank = false;
    }
    if (!isBlank) this.rows.push({ cells, line });
  }

  private createParser(start: Buffer): QuotedTextParser {
    const options: Options = {
      delimiter: this.delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      // Trimming is slow, so it is kept for files that put spaces round their quotes.
      trim: start.includes(`${this.delimiter} "`) || /" +[,;\r\n]/.test(start.toString()),
      relax_column_count: true,
      skip_empty_lines: true,
      max_record_size: IMPORT_LIMITS.rowBytes,
    };
    return new QuotedTextParser(options, (cells, line) => this.add(cells, this.linesSplit + line));
  }

  private async rowsAfter(parsing: Promise<void>): Promise<Row[]> {
    try {
      await parsing;
      return this.rows.splice(0);
    } catch (error) {
      throw error instanceof CsvError ? this.refusalFor(error) : error;
    }
  }

  /** The parser's own messages quote the file, so only its code and position are used. */
  private refusalFor(error: CsvError): Refusal {
    const line = this.linesSplit + Number(error.lines);
    const place = `${this.fileName}, line ${line}, column ${Number(error.index) + 1}`;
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
