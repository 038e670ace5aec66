import type { Concept, Mapping, Table } from '../../dataset/mapping';
import { checkExpression } from '../../language/check/check';
import { libraryScope } from '../../language/check/library';
import { attempt, Mistake } from '../../language/mistake';
import { columnNamed } from '../../language/names';
import { needsOf, type RowFilter } from '../../language/needs';
import type { Scope } from '../../language/check/scope';
import { isClosed } from '../access';
import type { Check } from './check';
import { limitsOf, quantityNamed } from './quantities';

/** A pattern is read as a prefix, so that "ph" would take in phosphate. */
function isExact(filter: RowFilter): boolean {
  return 'filters' in filter ? filter.filters.every(isExact) : filter.kind === 'equals';
}

/** Picked out by an id, the rows could be one patient's, and a finding would be about them. */
function readsClosed(filter: RowFilter, table: Table): boolean {
  if ('filters' in filter) return filter.filters.some((part) => readsClosed(part, table));
  return isClosed(columnNamed(table, filter.column)!, table);
}

/** Picks out a concept's rows by their codes, if it is a set of this table's rows. */
function filterIn(table: Table, { expression }: Concept, scope: Scope): RowFilter | undefined {
  const term = attempt(() => checkExpression(expression, scope));
  if (term instanceof Mistake || term.type.kind !== 'rows') return undefined;
  const { tables } = needsOf([{ term, limited: false }]);
  const filter = tables.length === 1 && tables[0]!.table === table ? tables[0]!.filter : undefined;
  return filter && isExact(filter) && !readsClosed(filter, table) ? filter : undefined;
}

/** A long table mixes many measurements in one column, so each concept's rows are checked apart. */
export function measurementChecks(table: Table, mapping: Mapping): Check[] {
  const column = columnNamed(table, table.roles.value);
  if (column?.type !== 'number' || isClosed(column, table)) return [];
  const scope = libraryScope(mapping);

  return mapping.concepts.flatMap((concept): Check[] => {
    const { kind, name, label, unit, scales } = concept;
    const quantity = kind === 'measurement' ? quantityNamed(name, label) : undefined;
    const limits = quantity && limitsOf(quantity, unit);
    const filter = limits && filterIn(table, concept, scope);
    if (!quantity || !limits || !filter || scales?.[0]?.column !== undefined) return [];
    const measurement = { label, filter, scales };
    const check = { column: column.name, quantity: quantity.name, limits, except: [], measurement };
    return [{ kind: 'implausible', ...check }];
  });
}
