import type { Column, Mapping, Table } from '@/lib/dataset/mapping';

/** The table of this name, if it has all of these columns. */
export function tableWith(tables: Table[], name: string, ...columns: string[]): Table | undefined {
  const table = tables.find((candidate) => candidate.name === name);
  const has = (wanted: string) => table?.columns.some((column) => column.name === wanted);
  return columns.every(has) ? table : undefined;
}

/** Adds value labels to the open columns that `labelsOf` has some for. Those already there win. */
export function withValueLabels(
  mapping: Mapping,
  labelsOf: (column: Column, table: Table) => Record<string, string> | undefined,
): Mapping {
  const tables = mapping.tables.map((table) => ({
    ...table,
    columns: table.columns.map((column) => {
      const labels = column.closed ? {} : (labelsOf(column, table) ?? {});
      if (Object.keys(labels).length === 0) return column;
      return { ...column, valueLabels: { ...labels, ...column.valueLabels } };
    }),
  }));
  return { ...mapping, tables };
}
