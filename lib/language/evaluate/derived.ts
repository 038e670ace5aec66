import { isDerived } from '../derived';
import { knownReader } from './reading';
import { timesOfRows } from './rows';
import type { Machine, Rows, Run } from './machine';
import {
  MAX_CHECKPOINTS,
  tableOf,
  type Branch,
  type Scalar,
  type Term,
  type TermOf,
} from '../term';

function allKnown<Item>(items: (Item | null)[]): Item[] | null {
  return items.includes(null) ? null : (items as Item[]);
}

/** Under the horizon, those that come later do not exist. Too many are unknown, never cut short. */
export function compileCheckpoints(term: TermOf<'checkpoints'>, machine: Machine): Run<Rows> {
  const fromOf = machine.compile<number>(term.from);
  const toOf = machine.compile<number>(term.to);
  const everyOf = machine.compile<number>(term.every);
  return () => {
    const [from, to, every] = [fromOf(), toOf(), everyOf()];
    const horizon = machine.limited ? machine.moment.entry.index : Infinity;
    if (from === null || to === null || every === null || horizon === null || every <= 0)
      return null;
    const count = Math.floor((Math.min(to, horizon) - from) / every) + 1;
    if (count > MAX_CHECKPOINTS) return null;
    const times: number[] = [];
    for (let step = 0; step < count; step++) times.push(from + step * every);
    return times;
  };
}

/** Numbers derived tables, so that the rows of two are never taken for each other. */
const tableNumbers = new WeakMap<object, number>();
let tablesNumbered = 0;

function originReader(set: Term, machine: Machine): (row: number) => string {
  const table = tableOf(set);
  if (!isDerived(table)) return (row) => `${row} of ${table.name}`;
  if (!tableNumbers.has(table)) tableNumbers.set(table, ++tablesNumbered);
  const number = tableNumbers.get(table);
  const store = machine.storeOf(table);
  return (row) => store.originAt(row) ?? `${row} made by ${number}`;
}

function compileBranch(union: Term, set: Term, branch: Branch, position: number, machine: Machine) {
  const store = machine.storeOf(tableOf(union));
  const cell = machine.cellOf(branch.cursor);
  const values = branch.values.map((value) => machine.compile<Scalar>(value));
  const known = branch.values.map((value) => knownReader(value, machine));
  function copy(row: number, origin: string): number | null {
    return store.add(`${machine.limited} ${position} ${row}`, () => {
      cell.row = row;
      return {
        values: values.map((valueOf) => valueOf()),
        known: machine.recordsKnown ? known.map((knownAt) => knownAt(row)) : undefined,
        origin,
      };
    });
  }
  return { originOf: originReader(set, machine), copy };
}

/** Each row once, in time order. Ties go by source order within a table, and then by operand. */
export function compileUnion(term: TermOf<'union'>, machine: Machine): Run<Rows> {
  const sets = term.sets.map((set) => machine.compile<Rows>(set));
  const setsOf = () => allKnown(sets.map((rowsOf) => rowsOf()));
  if (!term.branches) {
    return () => {
      const all = setsOf();
      return all && [...new Set(all.flat())].sort((a, b) => a - b);
    };
  }
  const branches = term.branches.map((branch, position) =>
    compileBranch(term, term.sets[position]!, branch, position, machine),
  );
  const timeOf = tableOf(term).roles.time === undefined ? () => 0 : timesOfRows(term, machine);
  const orderOf = (row: number) => (Number.isNaN(timeOf(row)) ? Number.MAX_VALUE : timeOf(row));
  return () => {
    const all = setsOf();
    if (all === null) return null;
    const copies = new Map<string, number | null>();
    branches.forEach(({ originOf, copy }, position) => {
      for (const row of all[position]!) {
        const origin = originOf(row);
        if (!copies.has(origin)) copies.set(origin, copy(row, origin));
      }
    });
    return allKnown([...copies.values()])?.sort((a, b) => orderOf(a) - orderOf(b)) ?? null;
  };
}

interface Era {
  time: number;
  /** Infinity while it is open. */
  end: number;
  count: number;
  startKnown: number;
  restKnown: number;
}

/** Ends are read through the horizon, so one that is not yet known leaves its era open. */
export function compileEras(term: TermOf<'eras'>, machine: Machine): Run<Rows> {
  const rowsOf = machine.compile<Rows>(term.rows);
  const timeOf = machine.compile<number>(term.time);
  const endOf = machine.compile<number>(term.end);
  const gapOf = term.gap ? machine.compile<number>(term.gap) : () => 0;
  const timeKnown = knownReader(term.time, machine);
  const endKnown = knownReader(term.end, machine);
  const rowKnown = knownReader(term.known, machine);
  const cell = machine.cellOf(term.cursor);
  const store = machine.storeOf(tableOf(term));

  function merge(rows: Rows, gap: number): Era[] {
    const eras: Era[] = [];
    for (const row of rows) {
      cell.row = row;
      const time = timeOf();
      if (time === null) continue;
      let era = eras.at(-1);
      if (!era || time - era.end > gap) {
        era = { time, end: time, count: 0, startKnown: timeKnown(row), restKnown: -Infinity };
        eras.push(era);
      }
      era.end = Math.max(era.end, time, endOf() ?? Infinity);
      era.count++;
      // Nobody knows that an era is over until its gap has passed with no further row.
      era.restKnown = Math.max(era.restKnown, era.end + gap, endKnown(row), rowKnown(row));
    }
    return eras;
  }

  function keep({ time, end, count, startKnown, restKnown }: Era): number | null {
    return store.add(`${time} ${end} ${count}`, () => ({
      values: [time, end === Infinity ? null : end, count],
      known: [startKnown, restKnown, restKnown],
    }));
  }

  return () => {
    const rows = rowsOf();
    const gap = gapOf();
    return rows === null || gap === null || gap < 0 ? null : allKnown(merge(rows, gap).map(keep));
  };
}
