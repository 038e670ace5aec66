import { columnsReadBy } from '../../dataset/derivation';
import type { Column, Mapping, Table } from '../../dataset/mapping';
import { namesOfRow } from '../../language/names';
import { hasOneRowEach, isDictionary } from '../../language/check/scope';
import { labelsOfColumn } from '../../language/value-labels';
import { sentenceCase } from '../../present/format';
import { lateSourceOf } from '../check/after-outcome';
import { quoteName, type Subject } from './comparison';
import { freeName, type Definition } from './edit';
import { labelOf } from '../spec';

export interface VariableOffer extends Definition {
  group: string;
  subject: Subject;
}

/** A year or a count of minutes that is only there to make a time. */
function partsOfTimes({ columns }: Table): string[] {
  return columns.flatMap(({ type, source }) => {
    if (type !== 'time' || source.kind === 'stored') return [];
    const age = 'ageColumn' in source ? source.ageColumn : undefined;
    return columnsReadBy(source).filter((name) => name !== age);
  });
}

function analysableColumns(table: Table): Column[] {
  const names = namesOfRow(table);
  const hidden = [table.roles.person, ...partsOfTimes(table)];
  return table.columns.filter((column) => {
    const { name, type, closed } = column;
    return !closed && type !== 'time' && !hidden.includes(name) && names.get(name) === column;
  });
}

function subjectOf(column: Column, expression: string): Subject {
  const { name, type, unit } = column;
  const labels = labelsOfColumn(column);
  const words = column.label ? sentenceCase(column.label) : labelOf({ labels: {} }, name);
  const isPlain = (type === 'number' || type === 'boolean') && !labels?.areCategories;
  return {
    label: unit && !words.includes(`(${unit})`) ? `${words} (${unit})` : words,
    expression,
    kind: isPlain ? type : 'category',
  };
}

function offerOf(mapping: Mapping, table: Table, column: Column, expression: string) {
  const afterOutcome = lateSourceOf(mapping, table, column.name) !== undefined;
  return { subject: subjectOf(column, expression), afterOutcome };
}

/** The entry's columns, which a study uses by their own names. */
export function entryColumnOffers(mapping: Mapping, table: Table, group: string): VariableOffer[] {
  return analysableColumns(table).map((column) => ({
    group,
    name: column.name,
    ...offerOf(mapping, table, column, quoteName(column.name)),
  }));
}

/** The columns of the other tables that have one row for each patient, under names not yet `taken`. */
export function patientColumnOffers(mapping: Mapping, entry: Table | undefined, taken: string[]) {
  const used = new Set(taken.map((name) => name.toLowerCase()));
  const tables = mapping.tables.filter(
    (table) => table !== entry && !isDictionary(table, mapping) && hasOneRowEach(table, mapping),
  );
  return tables.flatMap((table) =>
    analysableColumns(table).map((column): VariableOffer => {
      const expression = `${quoteName(table.name)}.${quoteName(column.name)}`;
      const name = freeName(`${table.name}_${column.name}`.slice(0, 190), used);
      used.add(name.toLowerCase());
      const offer = offerOf(mapping, table, column, expression);
      const { label } = offer.subject;
      return { group: `Columns of ${table.name}`, name, label, expression, ...offer };
    }),
  );
}
