import { addDecimals, asDecimal } from '../decimal';
import { isDerived } from '../derived';
import { finite } from './operators';
import { compileTable, timeReader } from './reading';
import type { Machine, Rows, Run, Value } from './machine';
import {
  findPart,
  tableOf,
  type AggregateName,
  type Cursor,
  type Term,
  type TermOf,
} from '../term';
import type { RowTest } from './visible-rows';

type Times = (row: number) => number;

export function timesOfRows(rows: Term, machine: Machine): Times {
  return timeReader(tableOf(rows), machine);
}

/** How many rows, which are in time order, come before `limit`, or up to it. Blanks come last. */
export function countBefore(rows: Rows, times: Times, limit: number, inclusive: boolean): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const time = times(rows[middle]!);
    if (inclusive ? time <= limit : time < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * An end that is blank, or that the horizon hides, is open. One before its row's start, as a date
 * alone may be, is taken to be the start.
 */
export function compileOverlap(term: TermOf<'overlap'>, machine: Machine): Run<Rows> {
  const rowsOf = machine.compile<Rows>(term.rows);
  const times = timesOfRows(term.rows, machine);
  const fromOf = machine.compile<number>(term.from);
  const toOf = machine.compile<number>(term.to);
  const endOf = machine.compile<number>(term.end);
  const cell = machine.cellOf(term.cursor);
  return () => {
    const rows = rowsOf();
    const from = fromOf();
    const to = toOf();
    if (rows === null || from === null || to === null) return null;
    const started = from > to ? 0 : countBefore(rows, times, to, true);
    const kept: number[] = [];
    for (let place = 0; place < started; place++) {
      cell.row = rows[place]!;
      if (Math.max(endOf() ?? Infinity, times(cell.row)) >= from) kept.push(cell.row);
    }
    return kept;
  };
}

/** Whether a term reads only what its own stored row held from the first, whoever asks and when. */
function isOfRowAlone(term: Term, cursor: Cursor): boolean {
  if (isDerived(cursor.table) || term.usesIndex) return false;
  const looksElsewhere = (part: Term) =>
    ['table', 'entry', 'index', 'checkpoints'].includes(part.kind) ||
    (part.kind === 'field' && part.column.known !== undefined);
  return term.cursors.every((each) => each === cursor) && !findPart(term, looksElsewhere);
}

export function compileTest(term: TermOf<'where'>, machine: Machine): RowTest {
  const test = machine.compile<boolean>(term.test);
  const cell = machine.cellOf(term.cursor);
  const passes = (row: number) => {
    cell.row = row;
    return test() === true;
  };
  return { passes, isOfRowAlone: isOfRowAlone(term.test, term.cursor) };
}

export function compileWhere(term: TermOf<'where'>, machine: Machine): Run<Rows> {
  const test = compileTest(term, machine);
  // One loop and one array, unless this is done again and again over the same rows.
  const isOnce = !term.usesIndex && term.cursors.length === 0;
  if (isOnce && term.rows.kind === 'table') return compileTable(term.rows, machine, test);
  const rowsOf = machine.compile<Rows>(term.rows);
  return () => rowsOf()?.filter(test.passes) ?? null;
}

/** Straight after `.where`, it stops at the first row that passes. */
export function compileExists({ rows }: TermOf<'exists'>, machine: Machine): Run<boolean> {
  const isFiltered = rows.kind === 'where';
  const rowsOf = machine.compile<Rows>(isFiltered ? rows.rows : rows);
  const passes = isFiltered ? compileTest(rows, machine).passes : () => true;
  return () => rowsOf()?.some(passes) ?? null;
}

export function compileDistinct(term: TermOf<'distinct'>, machine: Machine): Run<number> {
  const rowsOf = machine.compile<Rows>(term.rows);
  const keyOf = machine.compile(term.key);
  const cell = machine.cellOf(term.cursor);
  return () => {
    const rows = rowsOf();
    if (rows === null) return null;
    const seen = new Set<Value>();
    for (const row of rows) {
      cell.row = row;
      const key = keyOf();
      if (key !== null) seen.add(typeof key === 'number' ? asDecimal(key) : key);
    }
    return seen.size;
  };
}

export function compileFirstPer(term: TermOf<'firstPer'>, machine: Machine): Run<Rows> {
  const rowsOf = machine.compile<Rows>(term.rows);
  const keyOf = machine.compile(term.key);
  const cell = machine.cellOf(term.cursor);
  const times = timesOfRows(term.rows, machine);
  return () => {
    const seen = new Set<Value>();
    const isFirst = (row: number) => {
      cell.row = row;
      const key = keyOf();
      if (key === null || Number.isNaN(times(row)) || seen.has(key)) return false;
      seen.add(key);
      return true;
    };
    return rowsOf()?.filter(isFirst) ?? null;
  };
}

export function compilePick(
  { rows: source, which, place = 1 }: TermOf<'pick'>,
  machine: Machine,
): Run<number> {
  const rowsOf = machine.compile<Rows>(source);
  if (which === 'only') return () => rowsOf()?.[0] ?? null;
  const times = timesOfRows(source, machine);
  return () => {
    const rows = rowsOf() ?? [];
    let timed = rows.length;
    while (timed > 0 && Number.isNaN(times(rows[timed - 1]!))) timed--;
    if (timed < place) return null;
    return rows[which === 'last' ? timed - 1 : place - 1]!;
  };
}

function combined(name: AggregateName, a: number, b: number): number {
  if (name === 'min') return Math.min(a, b);
  return name === 'max' ? Math.max(a, b) : addDecimals(a, b);
}

/** Every value is finite, so this one can stand for a row that has not been met. */
const NOT_MET = Infinity;

/** Each row's value, or NaN. A replay meets the same rows at many checkpoints, so it keeps them. */
function compileRowValue({ value, cursor }: TermOf<'aggregate'>, machine: Machine) {
  const valueOf = machine.compile<number>(value);
  const cell = machine.cellOf(cursor);
  const canKeep = machine.isReplay && isOfRowAlone(value, cursor);
  const count = canKeep ? machine.dataOf(cursor.table).starts.at(-1)! : 0;
  const kept = new Float64Array(count).fill(NOT_MET);
  return (row: number): number => {
    if (canKeep && kept[row] !== NOT_MET) return kept[row]!;
    cell.row = row;
    const found = valueOf() ?? NaN;
    if (canKeep) kept[row] = found;
    return found;
  };
}

export function compileAggregate(term: TermOf<'aggregate'>, machine: Machine): Run<number> {
  const rowsOf = machine.compile<Rows>(term.rows);
  const valueAt = compileRowValue(term, machine);
  const { name } = term;
  return () => {
    const rows = rowsOf();
    if (rows === null) return null;
    let result = 0;
    let count = 0;
    for (let place = 0; place < rows.length; place++) {
      const value = valueAt(rows[place]!);
      if (!Number.isNaN(value)) result = count++ === 0 ? value : combined(name, result, value);
    }
    if (count === 0) return null;
    return finite(name === 'mean' ? result / count : result);
  };
}
