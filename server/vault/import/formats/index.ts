import type { WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { CsvParser } from '../csv-parser';
import { readText } from '../file-bytes';
import type { DeclaredColumn, Format, Lines, SourceFile } from './types';

export { EncodingDoubt } from './encoding-doubt';
export type { DeclaredColumn, Format, Lines, Row, SourceFile } from './types';

/** Every line that is not blank, as trimmed text. Lines may be ragged, and titles are included. */
export async function* readLines(file: SourceFile): AsyncGenerator<Lines> {
  const parser = new CsvParser(file.name);
  for await (const { text, fraction } of readText(file)) {
    yield { rows: await parser.write(text), fraction };
  }
  yield { rows: await parser.end(), fraction: 1 };
}

export const formatOf: (file: SourceFile) => Promise<Format> = async () => 'csv';

/** A workbook's sheets that hold cells, hidden ones last. Empty for any other file. */
export const sheetsOf: (file: SourceFile) => Promise<string[]> = async () => [];

/** One for each column, by position. Null for text files and workbooks, which declare nothing. */
export const declaredColumnsOf: (file: SourceFile) => Promise<DeclaredColumn[] | null> = async () =>
  null;

/** Unpacks a zip archive into `folder`, which is made here and which the caller removes. */
export const unpackArchive: (
  file: SourceFile,
  folder: string,
  control?: WorkControl,
) => Promise<void> = async (file) => {
  throw new Refusal(`${file.name} is a zip archive. Unpack it, and import what is inside.`);
};
