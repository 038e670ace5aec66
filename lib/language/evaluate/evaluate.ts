import type { Table } from '@/lib/dataset/mapping';
import { compileCheckpoints, compileEras, compileUnion } from './derived';
import { compileCall } from './functions';
import {
  compileArithmetic,
  compileComparison,
  compileLogic,
  compileMatch,
  compileMembership,
} from './operators';
import { compileComputed, compileDescent, compileField, compileTable } from './reading';
import {
  compileAggregate,
  compileDistinct,
  compileExists,
  compileFirstPer,
  compileOverlap,
  compilePick,
  compileWhere,
} from './rows';
import { compileSeries } from './series';
import { compileTimeToEvent } from './time-to-event';
import { compileWindow, compileWindowEnd } from './windows';
import type { Entry, Machine, Moment, Rows, Run, Value } from './machine';
import { Cover, remembered } from './remembering';
import { RowStore } from './row-store';
import type { TableData } from './table-data';
import { readsRows, type Cursor, type Definition, type Term, type TermOf } from '../term';

export interface Records {
  tables: ReadonlyMap<string, TableData>;
  /** The rows that entries are, apart from the rest of their table. */
  entry?: TableData;
  /** False when the study has no index, and so no horizon. */
  hasHorizon: boolean;
  isReplay?: boolean;
  /** Terms whose values are already known for each entry, and so are not worked out again. */
  given?: ReadonlyMap<Term, Evaluate>;
}

/** A variable is limited to the horizon wherever it is used, and an outcome never is. */
export function isLimited({ origin }: Definition, whereUsed: boolean): boolean {
  return origin === 'variable' || (origin !== 'outcome' && whereUsed);
}

export type Evaluate = (entry: Entry) => Value;

/** Compiles terms to closures over one set of records. They share the work of common definitions. */
export function createCompiler(records: Records): (term: Term, limited: boolean) => Evaluate {
  return createEvaluator(records, false).compile;
}

/** With a compiler comes the store of each derived table, whose rows last until the next entry. */
export function createEvaluator(records: Records, recordsKnown: boolean) {
  const moment: Moment = { entry: { person: 0, row: 0, index: null }, turn: 0, index: null };
  const stores = new Map<Table, RowStore>();
  function storeOf(table: Table): RowStore {
    if (!stores.has(table)) stores.set(table, new RowStore(table, moment));
    return stores.get(table)!;
  }

  const whole = createMachine(false);
  const known = records.hasHorizon ? createMachine(true) : whole;

  function createMachine(limited: boolean): Machine {
    const compiled = new Map<Term, Run>();
    const cells = new Map<Cursor, { row: number }>();
    const machine: Machine = {
      moment,
      limited,
      isReplay: records.isReplay ?? false,
      storeOf,
      recordsKnown,
      compile<Result extends Value>(term: Term) {
        if (!compiled.has(term)) compiled.set(term, compileTerm(term, machine));
        return compiled.get(term) as Run<Result>;
      },
      dataOf(table) {
        const data = table === 'entry' ? records.entry : records.tables.get(table.name);
        if (!data) throw new Error('A table that the expression needs was not read');
        return data;
      },
      cellOf(cursor) {
        if (!cells.has(cursor)) cells.set(cursor, { row: 0 });
        return cells.get(cursor)!;
      },
    };
    return machine;
  }

  const shared = new Map<Run, Run>();
  const cover = new Cover();

  function compileReference(term: TermOf<'reference'>, machine: Machine): Run {
    const { definition } = term;
    const { compile: compileMeaning } = isLimited(definition, machine.limited) ? known : whole;
    // A skill may be given a column of the row in hand.
    if (term.cursors.length > 0) return compileMeaning(definition.term);
    cover.spreadFrom(term);
    const run = compileMeaning(definition.term);
    if (definition.term.kind === 'reference' || definition.term.kind === 'literal') return run;
    if (!shared.has(run)) shared.set(run, remembered(run, term, moment));
    return shared.get(run)!;
  }

  function compileTerm(term: Term, machine: Machine): Run {
    const given = records.given?.get(term);
    if (given) return () => given(moment.entry);
    if (term.kind === 'reference') return compileReference(term, machine);
    // Rows that do not depend on an enclosing row are worked out once, not once for each such row.
    if (!readsRows(term) || term.cursors.length > 0 || cover.has(term)) {
      return compileStep(term, machine);
    }
    cover.spreadFrom(term);
    return remembered(compileStep(term, machine), term, moment);
  }

  function compile(term: Term, limited: boolean): Evaluate {
    cover.count(term);
    const run = (limited ? known : whole).compile(term);
    return (entry) => {
      if (entry !== moment.entry) moment.turn++;
      moment.entry = entry;
      moment.index = entry.index;
      return run();
    };
  }

  const hasOverflowed = () => [...stores.values()].some((store) => store.hasOverflowed);
  return { compile, storeOf, hasOverflowed };
}

function mapped<Input extends Value>(run: Run<Input>, change: (input: Input) => Value): Run {
  return () => {
    const input = run();
    return input === null ? null : change(input);
  };
}

function compileStep(term: Exclude<Term, { kind: 'reference' }>, machine: Machine): Run {
  const { moment, compile } = machine;
  switch (term.kind) {
    case 'literal':
      return () => term.value;
    case 'list':
    case 'codeList':
      throw new Error('The checker spreads lists into the tests that use them');
    case 'index':
      return () => moment.index;
    case 'entry':
      return () => moment.entry.row;
    case 'cursor': {
      const cell = machine.cellOf(term.cursor);
      return () => cell.row;
    }
    case 'table':
      return compileTable(term, machine);
    case 'field':
      return compileField(term, machine);
    case 'computed':
      return compileComputed(term, machine);
    case 'not':
      return mapped(compile<boolean>(term.operand), (truth) => !truth);
    case 'negate':
      return mapped(compile<number>(term.operand), (number) => 0 - number);
    case 'logic':
      return compileLogic(term, machine);
    case 'compare':
      return compileComparison(term, machine);
    case 'in':
      return compileMembership(term, machine);
    case 'matches':
      return compileMatch(term, machine);
    case 'descends':
      return compileDescent(term, machine);
    case 'arithmetic':
      return compileArithmetic(term, machine);
    case 'at': {
      const value = compile(term.value);
      return mapped(compile<number>(term.time), (time) => {
        const { index } = moment;
        moment.index = time;
        const result = value();
        moment.index = index;
        return result;
      });
    }
    case 'call':
      return compileCall(term, machine);
    case 'where':
      return compileWhere(term, machine);
    case 'window':
    case 'between':
      return compileWindow(term, machine);
    case 'overlap':
      return compileOverlap(term, machine);
    case 'firstPer':
      return compileFirstPer(term, machine);
    case 'pick':
      return compileWindowEnd(term, machine) ?? compilePick(term, machine);
    case 'exists':
      return compileExists(term, machine);
    case 'count':
      return mapped(compile<Rows>(term.rows), (rows) => rows.length);
    case 'distinct':
      return compileDistinct(term, machine);
    case 'withValue':
      return compile(term.rows);
    case 'union':
      return compileUnion(term, machine);
    case 'eras':
      return compileEras(term, machine);
    case 'checkpoints':
      return compileCheckpoints(term, machine);
    case 'timeToEvent':
      return compileTimeToEvent(term, machine);
    case 'series':
      return compileSeries(term, machine);
    case 'aggregate':
      return compileAggregate(term, machine);
  }
}
