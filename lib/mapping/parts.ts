// Finding and replacing the parts of a mapping. Nothing here changes its argument.
import type { Column, ColumnType, Mapping, Table } from '../dataset/mapping';

export function tableNamed(mapping: Mapping, name: string | undefined): Table | undefined {
  return mapping.tables.find((table) => table.name === name);
}

export function withTable(mapping: Mapping, table: Table): Mapping {
  const tables = mapping.tables.map((other) => (other.name === table.name ? table : other));
  return { ...mapping, tables };
}

export function withColumn(table: Table, column: Column): Table {
  const columns = table.columns.map((other) => (other.name === column.name ? column : other));
  return { ...table, columns };
}

/** The type that a column was loaded as, whatever it has been corrected to. */
export function storedTypeOf({ source, type }: Column): ColumnType {
  return (source.kind === 'stored' && source.storedType) || type;
}

export function withType(column: Column, type: ColumnType): Column {
  if (column.source.kind !== 'stored') return { ...column, type };
  const storedType = storedTypeOf(column);
  const source = { ...column.source, storedType: storedType === type ? undefined : storedType };
  return { ...column, type, source: withoutBlanks(source) };
}

function isBlank(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.keys(value).length === 0;
  return value === undefined || value === null || value === '' || value === false;
}

/** A mapping says "none" in one way only, by leaving the field out, so that equal ones compare equal. */
export function withoutBlanks<Part extends object>(part: Part): Part {
  return Object.fromEntries(Object.entries(part).filter(([, value]) => !isBlank(value))) as Part;
}

/** JSON in which the order of an object's keys does not matter. */
export function canonical(value: unknown): string {
  return JSON.stringify(value ?? null, (_, part: unknown) => {
    if (typeof part !== 'object' || part === null || Array.isArray(part)) return part;
    return Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

export function isSame(first: unknown, second: unknown): boolean {
  return canonical(first) === canonical(second);
}

export function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => (key === 'kind' ? [] : textsIn(part)));
}

export interface Place {
  table: Table;
  column: Column;
}

/**
 * The columns that a derived one may be worked out from. It takes every name that the derivation
 * mentions, so it may give too many, but a new kind of derivation cannot make it give too few.
 */
export function inputsOf(mapping: Mapping, { table, column }: Place): Place[] {
  if (column.source.kind === 'stored') return [];
  const names = new Set(textsIn(column.source));
  return mapping.tables
    .filter((other) => other.name === table.name || names.has(other.name))
    .flatMap((other) =>
      other.columns
        .filter((input) => names.has(input.name) && input !== column)
        .map((input) => ({ table: other, column: input })),
    );
}

export function placesOf(mapping: Mapping): Place[] {
  return mapping.tables.flatMap((table) => table.columns.map((column) => ({ table, column })));
}

export function nameOf({ table, column }: Place): string {
  return `${table.name}.${column.name}`;
}

/** Each column of `after`, with what it was in `before`. */
export function pairedColumns(before: Mapping, after: Mapping): (Place & { was: Column })[] {
  return after.tables.flatMap((table) => {
    const earlier = new Map(tableNamed(before, table.name)?.columns.map((was) => [was.name, was]));
    return table.columns.flatMap((column) => {
      const was = earlier.get(column.name);
      return was ? [{ table, column, was }] : [];
    });
  });
}
