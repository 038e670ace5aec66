// The ways in which a sentence can narrow its rows.
import type { Column, Table } from '../dataset/mapping';
import { namesOfRow } from '../language/names';
import { print } from '../language/syntax/print';
import type { Syntax } from '../language/syntax/syntax';
import { tableKeyedBy } from '../language/wording';
import { namesIn } from '../study/forms/comparison';
import type { Lexicon } from './lexicon';
import { isBookkeeping } from './moments';
import { qualityOfColumn, startRelation } from './relations';
import type { Narrowing, Rows, When } from './sentence';
import { BLANK, duration, ENTRY_START, INDEX, named, same } from './trees';

/** The columns that a form may offer. Identifiers and free text are left to the text view. */
export function openColumns(table: Table): Column[] {
  const names = namesOfRow(table);
  return table.columns.filter(
    (column) =>
      !column.closed &&
      column.name !== table.roles.person &&
      !isBookkeeping(table, column) &&
      names.get(column.name) === column,
  );
}

/** By its role where it has one, so that the study can move to another layout. */
export function columnName({ roles }: Table, { name }: Column): string {
  return (['value', 'time', 'end'] as const).find((role) => roles[role] === name) ?? name;
}

/** The ids by which rows belong to something larger than themselves and smaller than a patient. */
export function groupingColumns(table: Table, lexicon: Lexicon): Column[] {
  return table.columns.filter(
    (column) => column.name !== table.roles.person && tableKeyedBy(lexicon.mapping, column),
  );
}

/** Tells one offered window from another. */
export function whenId(when: When): string {
  if (when.kind === 'same') return `same ${when.column}`;
  const isOpen = (when.kind === 'before' || when.kind === 'after') && !when.length;
  return isOpen ? `ever ${when.kind}` : when.kind;
}

/** The windows that suit these rows. Each keeps what it can of the `current` one. */
export function whensFor(table: Table, lexicon: Lexicon, looksAhead: boolean, current?: When) {
  const { entryTable, hasIndex, mapping } = lexicon;
  const { time, end } = table.roles;
  const length = (current && 'length' in current && current.length) || duration('30d');
  const usual = hasIndex ? { from: ENTRY_START, to: INDEX } : { from: BLANK, to: BLANK };
  const { from, to } = current && 'from' in current ? current : usual;
  const hasEdges = hasIndex || !mapping.calendar;
  const shared = groupingColumns(table, lexicon).filter(({ name }) =>
    entryTable?.columns.some((column) => column.name === name),
  );
  const offers: [isOffered: unknown, when: When][] = [
    [time && hasIndex, { kind: 'before', length }],
    [time && hasIndex, { kind: 'before' }],
    [time && hasIndex && looksAhead, { kind: 'after', length }],
    [time && hasIndex && looksAhead, { kind: 'after' }],
    ...shared.map(({ name }): [boolean, When] => [true, { kind: 'same', column: name }]),
    [time && entryTable?.roles.time, { kind: 'earlier' }],
    [time && end && hasIndex, { kind: 'ongoing' }],
    [time && hasEdges, { kind: 'between', from, to }],
    [time && end && hasEdges, { kind: 'overlapping', from, to }],
  ];
  return offers.flatMap(([isOffered, when]) => (isOffered ? [when] : []));
}

export function startNarrowing(rows: Rows, column: string, lexicon: Lexicon): Narrowing {
  const quality = qualityOfColumn(rows.source, named(column), lexicon);
  const relation = startRelation(quality);
  const isTimed = quality.kind === 'time' && lexicon.hasIndex;
  return {
    kind: 'column',
    column: named(column),
    relation: isTimed ? { is: '<=', operand: INDEX } : relation,
  };
}

export function withNarrowing(rows: Rows, narrowing: Narrowing): Rows {
  return { ...rows, narrowings: [...rows.narrowings, narrowing] };
}

export function isOnValue(narrowing: Narrowing): boolean {
  return narrowing.kind === 'column' && print(narrowing.column) === 'value';
}

/** Whether it tests what was measured, or in which unit. */
function isOfMeasurement(narrowing: Narrowing, table: Table): boolean {
  if (narrowing.kind === 'when') return false;
  const names = namesOfRow(table);
  const own = ['value', 'unit'].map((role) => names.get(role)).filter(Boolean);
  const tested = narrowing.kind === 'column' ? narrowing.column : narrowing.syntax;
  return namesIn(print(tested)).some((name) => own.includes(names.get(name)));
}

/** Other rows in the place of these. What the new rows cannot answer is dropped. */
export function withSource(rows: Rows, source: Syntax, lexicon: Lexicon): Rows {
  if (same(source, rows.source)) return rows;
  const [old, table] = [lexicon.tableOf(rows.source), lexicon.tableOf(source)];
  if (!table) return { source, narrowings: [] };
  const offered = whensFor(table, lexicon, true).map(whenId);
  const narrowings = rows.narrowings.filter((narrowing) => {
    // A threshold for one measurement means nothing for another.
    if (table.name === old?.name) return !isOfMeasurement(narrowing, old);
    return narrowing.kind === 'when' && offered.includes(whenId(narrowing.when));
  });
  return { source, narrowings };
}
