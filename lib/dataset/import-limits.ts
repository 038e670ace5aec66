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
} as const;
