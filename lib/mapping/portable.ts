import { withoutClosedLabels } from '../catalogue/access';
import type { Column, Mapping, Table } from '../dataset/mapping';
import { columnNamed } from '../language/names';
import { Refusal } from '../refusal';
import { tableNamed, withColumn, withoutBlanks, withTable, withType } from './parts';
import type { ColumnEdit, PortableColumn, PortableMapping, PortableTable } from './schema';

/** Every field that may be set, those that are not set included. */
export function settingsOfColumn(column: PortableColumn) {
  const { type, label, description, unit, closed, afterOutcome, known } = column;
  const { missingCodes, valueLabels } = column;
  return { type, label, description, unit, closed, afterOutcome, known, missingCodes, valueLabels };
}

function portableTable(table: Table): PortableTable {
  const { name, noun, description, roles, key, onePerPerson } = table;
  const columns = table.columns.map((column) =>
    withoutBlanks({ name: column.name, ...settingsOfColumn(column) }),
  );
  return { ...withoutBlanks({ name, noun, description, key, onePerPerson }), roles, columns };
}

export function toPortable(mapping: Mapping): PortableMapping {
  const { calendar, personTable, tables, concepts } = withoutClosedLabels(mapping);
  return {
    ...withoutBlanks({ calendar, personTable }),
    tables: tables.map(portableTable),
    concepts,
  };
}

export function editedColumn(column: Column, { type, ...fields }: ColumnEdit): Column {
  const { afterOutcome, closed, missingCodes, ...edited } = { ...column, ...fields };
  return withoutBlanks({
    ...withType(edited, type ?? column.type),
    closed: closed ?? undefined,
    afterOutcome: afterOutcome || undefined,
    missingCodes: [...new Set(missingCodes)],
  });
}

export function withColumnEdit(
  mapping: Mapping,
  place: { table: string; column: string },
  edit: ColumnEdit,
): Mapping {
  const table = tableNamed(mapping, place.table);
  const column = table && columnNamed(table, place.column);
  if (!column) {
    throw new Refusal(`The dataset has no column ${place.table}.${place.column}.`, 'notFound');
  }
  const given = Object.entries(edit).filter(([, value]) => value !== undefined);
  return withTable(mapping, withColumn(table, editedColumn(column, Object.fromEntries(given))));
}

function fittedTable(table: Table, portable: PortableTable): Table {
  const given = new Map(portable.columns.map((column) => [column.name, column]));
  const { noun, description, key, onePerPerson } = portable;
  return {
    ...withoutBlanks({ ...table, noun, description, key, onePerPerson: onePerPerson || undefined }),
    roles: withoutBlanks(portable.roles),
    columns: table.columns.map((column) => {
      const settings = given.get(column.name);
      if (!settings) return column;
      // A closed column's labels may be names, so they never travel, and their absence says nothing.
      const { valueLabels } = column.closed || settings.closed ? column : settings;
      return editedColumn(column, { ...settingsOfColumn(settings), valueLabels });
    }),
  };
}

/** Lays settings over a dataset's own tables and columns, by name. Those not named stay as they are. */
export function fromPortable(current: Mapping, portable: PortableMapping): Mapping {
  const given = new Map(portable.tables.map((table) => [table.name, table]));
  const { calendar, personTable } = portable;
  return {
    ...withoutBlanks({ ...current, calendar, personTable }),
    tables: current.tables.map((table) => {
      const settings = given.get(table.name);
      return settings ? fittedTable(table, settings) : table;
    }),
    // A blank name or expression stays, for the check to refuse.
    concepts: portable.concepts.map((concept) => ({
      ...withoutBlanks(concept),
      name: concept.name,
      expression: concept.expression,
    })),
  };
}
