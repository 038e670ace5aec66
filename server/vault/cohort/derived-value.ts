import type { Derivation } from '@/lib/dataset/derivation';

/** Writes SQL for the rest of the row that a value is derived from. */
export interface RowSql {
  column(name: string): string;
  parameter(value: unknown): string;
}

/** SQL for a column that is worked out from others of its own row. */
export function derivedValue(source: Exclude<Derivation, { kind: 'lookup' }>, row: RowSql): string {
  switch (source.kind) {
    case 'prefixed':
      return `(${row.parameter(source.prefix)}::text || ${row.column(source.column)}::text)`;
    case 'firstFilled':
      return `coalesce(${source.columns.map((name) => row.column(name)).join(', ')})`;
    case 'birthDate': {
      // A year that cannot be is unknown; it must not fail the whole query.
      const year = `(${row.column(source.yearColumn)} - ${row.column(source.ageColumn)})`;
      const date = `make_timestamp(${year}::int, 1, 1, 0, 0, 0)`;
      return `(CASE WHEN ${year} BETWEEN 1 AND 9999 THEN ${date} END)`;
    }
  }
}
