import { IMPORT_LIMITS } from '@/lib/dataset/import-limits';
import { Refusal } from '@/lib/refusal';
import { CsvParser, type Row } from './csv-parser';
import { readText, type SourceFile } from './file-bytes';

export interface RowBatch {
  headings: string[];
  /** Each has as many cells as there are headings. */
  rows: Row[];
  fraction: number;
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
  const parser = new CsvParser(file.name);
  for await (const { text, fraction } of readText(file)) {
    yield { rows: await parser.write(text), fraction };
  }
  yield { rows: await parser.end(), fraction: 1 };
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
