import type { CellFormat } from './inference/cells';
import type { Column, Table } from './mapping';

/** Where one stored column comes from in its file, and how its cells are read. */
export interface Field {
  name: string;
  storedAs: string;
  /** Its place in a line, from 0. */
  position: number;
  format: CellFormat;
  /** `person` may never be blank. Both kinds are indexed. */
  key?: 'person' | 'code';
}

/** All that is needed to load one file as one table. */
export interface TablePlan {
  table: Table;
  fields: Field[];
  /** The stored column that no two rows may share. */
  unique?: string;
  warnings: string[];
}

const SYSTEM_COLUMNS = new Set(['tableoid', 'xmin', 'cmin', 'xmax', 'cmax', 'ctid']);

/** A name that PostgreSQL would cut short or reject gives way to the column's place. */
export function storedNameOf(name: string, position: number): string {
  const isPlain = /^[a-z][a-z\d_]{0,62}$/.test(name) && !SYSTEM_COLUMNS.has(name);
  return isPlain ? name : `_column_${position + 1}`;
}

export function columnOf(field: Field, traits: Pick<Column, 'closed' | 'known'>): Column {
  return {
    name: field.name,
    type: field.format.type,
    source: { kind: 'stored', name: field.storedAs },
    ...(traits.closed && { closed: traits.closed }),
    ...(traits.known && { known: traits.known }),
  };
}
