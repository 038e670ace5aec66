import type { Column, Table } from '@/lib/dataset/mapping';
import { fieldsBehind } from '../check/computed';
import { isDerived } from '../derived';
import { lineageKey, lineageOf } from '../lineage';
import { columnOf, timesOf, type Machine, type Rows, type Run } from './machine';
import { rescale } from './scales';
import type { ColumnData, TableData } from './table-data';
import { tableOf, type Scalar, type Term, type TermOf } from '../term';
import { knownTimes, VisibleRows, type RowTest } from './visible-rows';

// Every value enters an expression through this file, and every row through `VisibleRows`. So the
// horizon is held in those two places and no other.

/** Gives the time of one of a table's rows, or NaN if it has none. */
export function timeReader(table: Table, machine: Machine): (row: number) => number {
  if (isDerived(table)) {
    const store = machine.storeOf(table);
    const column = table.columns.findIndex(({ name }) => name === table.roles.time);
    return (row) => (store.valueAt(row, column) as number | null) ?? NaN;
  }
  const times = timesOf(machine.dataOf(table), table.roles.time!);
  return (row) => times[row]!;
}

export function compileTable(term: TermOf<'table'>, machine: Machine, test?: RowTest): Run<Rows> {
  const rows = new VisibleRows(term.table, machine, test ? [test] : []);
  return () => rows.all();
}

function readerOf(column: Column, data: ColumnData): (row: number) => Scalar {
  if (!(data instanceof Float64Array)) {
    const { levels, codes } = data;
    return (row) => (codes[row]! < 0 ? null : levels[codes[row]!]!);
  }
  if (column.type === 'boolean') return (row) => (Number.isNaN(data[row]) ? null : data[row] === 1);
  return (row) => (Number.isNaN(data[row]) ? null : data[row]!);
}

/** The entry exists even if it was recorded after its index, so its row is hidden column by column. */
function entryKnownTimes(table: Table, column: Column, data: TableData) {
  const { time, person } = table.roles;
  if (isDerived(table)) return undefined;
  if (column.name === person || column.closed === 'identifier') return undefined;
  const times = column.name === time ? timesOf(data, time) : knownTimes(table, data);
  return times && ((row: number) => times[row]!);
}

/** When a value of some row would become visible, were that row the entry. Infinity is never. */
export function knownReader(value: Term, machine: Machine): (row: number) => number {
  const fields = machine.recordsKnown ? fieldsBehind(value) : undefined;
  if (!fields) return () => Infinity;
  const readers = fields.flatMap(({ row, column }): ((row: number) => number)[] => {
    const table = tableOf(row);
    if (isDerived(table)) {
      const store = machine.storeOf(table);
      return [(place) => store.knownAt(place, table.columns.indexOf(column))];
    }
    const data = machine.dataOf(table);
    const ofRow = entryKnownTimes(table, column, data);
    const ofColumn = column.known ? timesOf(data, column.known) : undefined;
    return [...(ofRow ? [ofRow] : []), ...(ofColumn ? [(place: number) => ofColumn[place]!] : [])];
  });
  return (row) => {
    const latest = Math.max(...readers.map((read) => read(row)));
    return Number.isNaN(latest) ? Infinity : latest;
  };
}

/** The last answer of each computation, which may read the value before it many times over. */
const lastComputed = new WeakMap<Run, { turn: number; row: number; value: number | null }>();

export function compileComputed(term: TermOf<'computed'>, machine: Machine): Run<number> {
  const { moment } = machine;
  const placeOf = machine.compile<number>(term.row);
  const valueOf = machine.compile<number>(term.value);
  const cell = machine.cellOf(term.cursor);
  const last = lastComputed.get(valueOf) ?? { turn: -1, row: 0, value: null };
  lastComputed.set(valueOf, last);
  return () => {
    const row = placeOf();
    if (row === null) return null;
    if (last.turn !== moment.turn || last.row !== row) {
      cell.row = row;
      last.value = valueOf();
      last.turn = moment.turn;
      last.row = row;
    }
    return last.value;
  };
}

export function compileField(field: TermOf<'field'>, machine: Machine): Run {
  const valueOf = compileStored(field, machine);
  if (!field.conversion) return valueOf;
  const { scales, unit } = field.conversion;
  const unitOf = unit ? machine.compile<Scalar>(unit) : () => null;
  return () => {
    const value = valueOf();
    if (typeof value !== 'number') return null;
    return rescale(value, unitOf()?.toString() ?? null, scales);
  };
}

/** The vault has answered for each row. A code that the horizon hides gives no answer. */
export function compileDescent(term: TermOf<'descends'>, machine: Machine): Run<boolean> {
  const { code } = term;
  const codeOf = machine.compile(code);
  const placeOf = machine.compile<number>(code.row);
  const answers = timesOf(machine.dataOf(tableOf(code.row)), lineageKey(lineageOf(term)));
  return () => (codeOf() === null ? null : answers[placeOf()!] === 1);
}

function compileStored({ row, column }: TermOf<'field'>, machine: Machine): Run {
  const { moment, limited } = machine;
  const table = tableOf(row);
  const isEntry = row.type.kind === 'row' && row.type.isEntry;
  const placeOf = machine.compile<number>(row);
  if (isDerived(table) && !isEntry) {
    // These rows were made from what could be seen, so there is nothing more to hide.
    const store = machine.storeOf(table);
    const position = table.columns.indexOf(column);
    return () => {
      const place = placeOf();
      return place === null ? null : store.valueAt(place, position);
    };
  }
  const data = machine.dataOf(isEntry ? 'entry' : table);
  const read = readerOf(column, columnOf(data, column.name));
  const rowKnownAt = limited && isEntry ? entryKnownTimes(table, column, data) : undefined;
  const columnKnownAt = limited && column.known ? timesOf(data, column.known) : undefined;
  if (!rowKnownAt && !columnKnownAt && row.kind === 'cursor') {
    const cell = machine.cellOf(row.cursor);
    return () => read(cell.row);
  }

  return () => {
    const place = placeOf();
    if (place === null) return null;
    // A blank time or index is NaN, which fails both tests and so hides the value.
    const horizon = moment.entry.index ?? NaN;
    if (rowKnownAt && !(rowKnownAt(place) <= horizon)) return null;
    if (columnKnownAt && !(columnKnownAt[place]! <= horizon)) return null;
    return read(place);
  };
}
