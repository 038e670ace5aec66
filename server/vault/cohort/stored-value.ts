import pg from 'pg';
import type { NativeType } from '@/lib/attachment/attachment';
import type { Column, ColumnType } from '@/lib/dataset/mapping';
import { converted, isOneOf, when } from './convert';

/** A column of an attached table, as it is there. */
export interface Native {
  sql: string;
  type: NativeType;
}

const INTEGER_BITS: Partial<Record<NativeType, number>> = { int2: 16, int4: 32, int8: 64 };
const WHOLE_NUMBER = /^(0|-?[1-9]\d*)$/;
const DECIMAL = /^-?\d{1,200}(\.\d{1,200})?$/;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

export function isInteger(type: NativeType): boolean {
  return type in INTEGER_BITS;
}

/** A column that is stored as `from`, with its missing codes taken out and its type corrected. */
export function storedValue(sql: string, from: ColumnType, column: Column): string {
  const { type, missingCodes = [] } = column;
  const value = converted(sql, from, type);
  if (missingCodes.length === 0) return value;
  // A code may be spelt as it was stored or as it now reads: "99.0" in text is the number 99.
  const tests = new Set([isOneOf(sql, from, missingCodes), isOneOf(value, type, missingCodes)]);
  return when(`(${[...tests].join(' OR ')}) IS NOT TRUE`, value);
}

/** The same for an attached column. Infinite and absurd values are missing. */
export function attachedValue(native: Native, column: Column, timeZone: string): string {
  const [sql, type] = asImported(native, column.type, timeZone);
  return storedValue(sql, type, column);
}

function asImported(
  { sql, type }: Native,
  wanted: ColumnType,
  timeZone: string,
): [sql: string, type: ColumnType] {
  const text = (value: string): [string, ColumnType] => [`(${value} COLLATE "C")`, 'text'];
  const time = (value: string): [string, ColumnType] => [
    when(`${sql} >= '0001-01-03' AND ${sql} < '10000-01-01'`, value),
    'time',
  ];
  switch (type) {
    case 'int2':
    case 'int4':
    case 'int8':
      // A double would drop the last digits of a long id.
      return wanted === 'number' ? [`${sql}::float8`, 'number'] : text(`${sql}::text`);
    case 'numeric': {
      if (wanted !== 'number') return text(when(`${sql} <> 'NaN'`, `trim_scale(${sql})::text`));
      const small = `WHEN abs(${sql}) < 1e-300 THEN 0`;
      return [`(CASE ${small} WHEN abs(${sql}) < 1e300 THEN ${sql}::float8 END)`, 'number'];
    }
    case 'float4':
      // By way of its digits, or 1.1 would read as 1.100000023.
      return [when(`abs(${sql}) < 'Infinity'`, `${sql}::text::float8`), 'number'];
    case 'float8':
      return [when(`abs(${sql}) < 'Infinity'`, sql), 'number'];
    case 'date':
    case 'timestamp':
      return time(`${sql}::timestamp`);
    case 'timestamptz':
      return time(`${sql} AT TIME ZONE ${pg.escapeLiteral(timeZone)}`);
    case 'bool':
      return [sql, 'boolean'];
    default:
      return text(`nullif(${sql}::text, '')`);
  }
}

/**
 * The values, among some codes, that this column could hold, and the type in which its own index
 * can look them up. Undefined if it has to be compared as text.
 */
export function asNative({ type }: Native, codes: string[]) {
  const bits = INTEGER_BITS[type];
  const only = (fits: (code: string) => boolean) => ({ type, values: codes.filter(fits) });
  if (bits !== undefined) {
    const isInRange = (number: bigint) => BigInt.asIntN(bits, number) === number;
    return only((code) => WHOLE_NUMBER.test(code) && isInRange(BigInt(code)));
  }
  if (type === 'numeric') return only((code) => DECIMAL.test(code));
  if (type === 'uuid') return only((code) => UUID.test(code));
  if (type === 'text' || type === 'bpchar') return only(() => true);
  return undefined;
}

/** Whether two attached columns can be compared as they stand, so that an index can be used. */
export function areComparable(a: Native, b: Native): boolean {
  return (isInteger(a.type) && isInteger(b.type)) || (a.type === b.type && a.type !== 'enum');
}

/** Sorts the same whatever the database's collation, or the order of an enum's labels. */
export function sortKey({ sql, type }: Native): string {
  return ['text', 'bpchar', 'enum'].includes(type) ? `${sql}::text COLLATE "C"` : sql;
}
