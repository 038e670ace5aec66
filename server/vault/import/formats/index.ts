import { detectFormat } from './detect-format';
import { explain } from './refusals';
import { csvReader } from './text/csv-reader';
import type { DeclaredColumn, Format, FormatReader, Lines, SourceFile } from './types';

export { EncodingDoubt } from './text/encoding-doubt';
export type { DeclaredColumn, Format, Lines, Row, SourceFile } from './types';
export { unpackArchive } from './unpack-archive';

/** Loaded when needed, so that a thread that reads CSV does not pay for the rest. */
const READERS: Record<Format, () => Promise<FormatReader>> = {
  csv: async () => csvReader,
  xlsx: async () => (await import('./xlsx/xlsx-reader')).xlsxReader,
  parquet: async () => (await import('./parquet/parquet-reader')).parquetReader,
  spss: async () => (await import('./spss/spss-reader')).spssReader,
  stata: async () => (await import('./stata/stata-reader')).stataReader,
  sas: async () => (await import('./sas/sas-reader')).sasReader,
};

/**
 * Every line that is not blank, as trimmed text. Lines may be ragged, and titles are included.
 * A format that names its columns gives the names and then every record, blank or not.
 */
export async function* readLines(file: SourceFile): AsyncGenerator<Lines> {
  const reader = await readerOf(file);
  try {
    yield* reader.readLines(file);
  } catch (error) {
    throw explain(file, error);
  }
}

export function formatOf(file: SourceFile): Promise<Format> {
  return explained(file, detectFormat(file));
}

/** A workbook's sheets that hold cells, hidden ones last. Empty for any other file. */
export async function sheetsOf(file: SourceFile): Promise<string[]> {
  const { sheets } = await readerOf(file);
  return sheets ? explained(file, sheets(file)) : [];
}

/** One for each column, by position. Null for text files and workbooks, which declare nothing. */
export async function declaredColumnsOf(file: SourceFile): Promise<DeclaredColumn[] | null> {
  const { declaredColumns } = await readerOf(file);
  return declaredColumns ? explained(file, declaredColumns(file)) : null;
}

async function readerOf(file: SourceFile): Promise<FormatReader> {
  return READERS[await formatOf(file)]();
}

function explained<T>(file: SourceFile, reading: Promise<T>): Promise<T> {
  return reading.catch((error) => Promise.reject(explain(file, error)));
}
