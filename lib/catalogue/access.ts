import type { Column, Mapping, Table } from '../dataset/mapping';
import type { Threshold } from '../disclosure/policy';
import { isDictionary } from '../language/check/scope';

export const NO_PATIENT_COLUMN =
  'This table has no column of patient ids, so its patients cannot be counted and nothing is worked out from its rows.';

export const NO_CALENDAR = {
  shifted: 'Each patient’s dates were shifted, so they are not calendar dates.',
  relative: 'Times count from each patient’s own starting point, so they are not calendar dates.',
};

/** A table with no patient's id may be a dictionary, or patients' rows that are not mapped yet. */
export function mayReadTable(table: Table, mapping: Mapping, { access }: Threshold): boolean {
  return access === 'open' || !isDictionary(table, mapping);
}

export function isClosed(column: Column, table: Table): boolean {
  return column.closed !== undefined || column.name === table.roles.person;
}

/** Statistics packages can make labels out of the rows, so a closed column's may be people's names. */
export function withoutClosedLabels(mapping: Mapping): Mapping {
  const tables = mapping.tables.map((table) => ({
    ...table,
    columns: table.columns.map((column) =>
      isClosed(column, table) ? { ...column, valueLabels: undefined } : column,
    ),
  }));
  return { ...mapping, tables };
}

/** Why a column gives its missing share and no more, if that is so. */
export function whyUnread(column: Column, table: Table, mapping: Mapping): string | undefined {
  if (column.closed === 'freeText') return 'Free text is never shown.';
  if (isClosed(column, table)) return 'Identifiers are never shown.';
  return column.type === 'time' && mapping.calendar ? NO_CALENDAR[mapping.calendar] : undefined;
}
