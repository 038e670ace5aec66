import { columnsReadBy } from '@/lib/dataset/derivation';
import type { Column, Mapping, Table } from '@/lib/dataset/mapping';
import { columnNamed } from '../names';

/** The column itself, or the one that it is derived from, if that is known only after the outcome. */
export function lateSourceOf(
  mapping: Mapping,
  table: Table | undefined,
  name: string | undefined,
): Column | undefined {
  const column = table && columnNamed(table, name);
  if (!column || column.afterOutcome) return column;
  const { source } = column;
  if (source.kind === 'stored') return undefined;
  const found = columnsReadBy(source).map((other) => lateSourceOf(mapping, table, other));
  if (source.kind === 'lookup') {
    const other = mapping.tables.find((candidate) => candidate.name === source.table);
    found.push(lateSourceOf(mapping, other, source.column));
  }
  return found.find(Boolean);
}
