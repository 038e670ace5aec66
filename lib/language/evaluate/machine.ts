import type { Table } from '@/lib/dataset/mapping';
import type { RowStore } from './row-store';
import type { ColumnData, TableData } from './table-data';
import type { Cursor, Scalar, Term } from '../term';

/** A row is its place in its table's data, and a set of rows is such places, in order. */
export type Rows = readonly number[];
export type Value = Scalar | Rows;

/** Works out one term for the entry in hand. Null is unknown, for rows too. */
export type Run<Result = Value> = () => Result | null;

export interface Entry {
  person: number;
  /** Its place in the entry's own data. */
  row: number;
  index: number | null;
}

/** What compiled terms read as they run. */
export interface Moment {
  entry: Entry;
  /** Goes up whenever the entry changes. What was worked out at another turn is stale. */
  turn: number;
  /** The entry's index, unless `at` has moved it. The horizon is always the entry's own. */
  index: number | null;
}

/** What the parts of the compiler share. */
export interface Machine {
  moment: Moment;
  /** Whether terms compiled here see only what was known at the entry's index. */
  limited: boolean;
  /** Whether the same rows will be met at many indexes, so that their values are worth keeping. */
  isReplay: boolean;
  /** The checker has proved the type that the caller names. */
  compile<Result extends Value = Value>(term: Term): Run<Result>;
  dataOf(table: Table | 'entry'): TableData;
  storeOf(table: Table): RowStore;
  /** Whether derived rows must say when their values became known, as entries must. */
  recordsKnown: boolean;
  /** Where a method's brackets keep the row that they are looking at. */
  cellOf(cursor: Cursor): { row: number };
}

export function columnOf(data: TableData, name: string): ColumnData {
  const column = data.columns.get(name);
  if (!column) throw new Error('A column that the expression needs was not read');
  return column;
}

export function timesOf(data: TableData, name: string): Float64Array {
  const column = columnOf(data, name);
  if (!(column instanceof Float64Array)) throw new Error('A column used as a time holds text');
  return column;
}
