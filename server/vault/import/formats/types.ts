import type { ColumnType } from '@/lib/dataset/mapping';

export interface SourceFile {
  path: string;
  /** What messages call it. */
  name: string;
  bytes: number;
  /** Of a workbook. Without it, the first that `sheetsOf` lists is read. */
  sheet?: string;
  /** These two are detected unless they are given. */
  encoding?: string;
  separator?: string;
}

export interface Row {
  /** Trimmed. */
  cells: string[];
  /**
   * A text file's line or a sheet's row, from 1. Where the format names its columns, the names
   * are line 0 and the records count from 1, as their own program shows them.
   */
  line: number;
}

export interface Lines {
  rows: Row[];
  /** How much of the file has been read, from 0 to 1. */
  fraction: number;
}

/** What a file itself says of one of its columns. */
export interface DeclaredColumn {
  description?: string;
  /** Given only where the format settles it. Text may still hold numbers or dates. */
  type?: ColumnType;
  unit?: string;
  /** Keyed by the cell's text. */
  valueLabels?: Record<string, string>;
  /** Cells with this text are missing, by the file's own account. */
  missingCodes?: string[];
}

export type Format = 'csv' | 'xlsx' | 'parquet' | 'spss' | 'stata' | 'sas';

export interface FormatReader {
  readLines(file: SourceFile): AsyncGenerator<Lines>;
  declaredColumns?(file: SourceFile): Promise<DeclaredColumn[]>;
  sheets?(file: SourceFile): Promise<string[]>;
}
