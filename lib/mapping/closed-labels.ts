import { isClosed, withoutClosedLabels } from '../catalogue/access';
import type { Mapping } from '../dataset/mapping';
import { nameOf, placesOf } from './parts';

/** An earlier mapping without the labels, which may be names, of columns closed then or since. */
export function withoutLabelsClosedBy(current: Mapping, earlier: Mapping): Mapping {
  const closed = new Set(
    placesOf(current)
      .filter(({ table, column }) => isClosed(column, table))
      .map(nameOf),
  );
  const tables = earlier.tables.map((table) => ({
    ...table,
    columns: table.columns.map((column) =>
      closed.has(nameOf({ table, column })) ? { ...column, valueLabels: undefined } : column,
    ),
  }));
  return withoutClosedLabels({ ...earlier, tables });
}
