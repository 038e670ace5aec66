import type { Column, Concept, Mapping, Table } from '../dataset/mapping';
import type { Place } from './dates';

/** Without case, accents or underscores, so that "heart rate" finds `Heart_Rate`. */
function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replaceAll('_', ' ');
}

function matcher(query: string) {
  const words = fold(query).split(/\s+/).filter(Boolean);
  return (...texts: (string | undefined)[]) => {
    const text = fold(texts.join('\n'));
    return words.every((word) => text.includes(word));
  };
}

function textsOf(column: Column, table: Table) {
  const { name, label, description, unit, valueLabels = {} } = column;
  return [`${table.name}.${name}`, label, description, unit, Object.values(valueLabels).join('\n')];
}

/**
 * The columns and concepts that hold every word of a query. It reads the mapping, never a row.
 * Columns found by their own name or label come first.
 */
export function searchDictionary(
  mapping: Mapping,
  query: string,
): { columns: Place[]; concepts: Concept[] } {
  const matches = matcher(query);
  const rankOf = ({ column }: Place) => {
    if (fold(column.name) === fold(query.trim())) return 0;
    return matches(column.name, column.label) ? 1 : 2;
  };
  return {
    columns: mapping.tables
      .flatMap((table) => table.columns.map((column) => ({ table, column })))
      .filter(({ table, column }) => matches(...textsOf(column, table)))
      .sort((a, b) => rankOf(a) - rankOf(b)),
    concepts: mapping.concepts.filter(({ name, label, kind, unit, expression }) =>
      matches(name, label, kind, unit, expression),
    ),
  };
}
