export const IMPORT_LIMITS = {
  /** PostgreSQL keeps a row's numbers within one 8 KB page. */
  columns: 900,
  nameLength: 200,
  /** An id or a code has to fit in an index. */
  keyLength: 250,
  rowBytes: 1_000_000,
  /** Across all tables, on the built-in database. */
  embeddedRows: 25_000_000,
  /** In one table, on a server: rows are numbered with a 32-bit integer. */
  serverRows: 2_000_000_000,
  /** One uploaded file. */
  uploadBytes: 20_000_000_000,
  /** The files of one upload or one archive. */
  files: 10_000,
  /** A zip archive, or a gzipped file. */
  unpackedBytes: 100_000_000_000,
  /** Real tables pack far less well than this. It applies once `anyRatioBytes` are unpacked. */
  unpackedRatio: 500,
  anyRatioBytes: 100_000_000,
  /** A workbook, unpacked, and the part of it that is held in memory. */
  workbookBytes: 2_000_000_000,
  workbookTextBytes: 200_000_000,
  /** These are held in memory too. */
  parquetGroupBytes: 500_000_000,
  parquetPageValues: 20_000_000,
  stataLongStringBytes: 200_000_000,
} as const;

export function sizeInWords(bytes: number): string {
  if (bytes >= 1e9) return `${Number((bytes / 1e9).toFixed(1))} GB`;
  return `${Math.round(bytes / 1e6)} MB`;
}
