import type { FormatReader, SourceFile } from '../types';
import { CsvParser } from './csv-parser';
import { readText } from './read-text';
import { detectSeparator, separatorNamed } from './separator';

const START_LENGTH = 50_000;
const EXCEL_SEPARATOR_LINE = /^"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])/i;

export const csvReader: FormatReader = {
  async *readLines(file) {
    let parser: CsvParser | undefined;
    let start = '';
    for await (const { text, fraction } of readText(file)) {
      if (parser) {
        yield { rows: parser.write(text), fraction };
        continue;
      }
      start += text;
      if (start.length < START_LENGTH) continue;
      parser = parserFor(file, start);
      yield { rows: parser.write(withoutSeparatorLine(start)), fraction };
    }
    if (parser) {
      yield { rows: parser.end(), fraction: 1 };
      return;
    }
    parser = parserFor(file, start);
    yield { rows: [...parser.write(withoutSeparatorLine(start)), ...parser.end()], fraction: 1 };
  },
};

function parserFor({ name, separator }: SourceFile, start: string): CsvParser {
  if (separator) return new CsvParser(name, separatorNamed(separator));
  return new CsvParser(name, EXCEL_SEPARATOR_LINE.exec(start)?.[1] ?? detectSeparator(start));
}

/** Its line end stays, so that lines keep their numbers. */
function withoutSeparatorLine(start: string): string {
  return start.replace(EXCEL_SEPARATOR_LINE, '');
}
