import type { Table } from '@/lib/dataset/mapping';
import { Refusal } from '@/lib/refusal';
import { isDerived, knownColumnOf } from '../derived';
import { createEvaluator } from './evaluate';
import type { Rows } from './machine';
import { numberColumn, textColumn, type ColumnData, type TableData } from './table-data';
import { tableOf, unnamed, type Scalar, type Term } from '../term';
import { isTextual } from '../types';

/** A batch's entries, person by person and then in time order. */
export interface Entries {
  person: Int32Array;
  /** Each entry's place in `data`. */
  row: Int32Array;
  /** The entry's stored table as it was given, or else the derived rows with all their columns. */
  data: TableData;
}

function columnsOf(table: Table, values: Scalar[][], known: number[][]): Map<string, ColumnData> {
  const columns = new Map<string, ColumnData>();
  table.columns.forEach(({ name, type }, place) => {
    const cells = values[place]!;
    const isText = isTextual({ kind: type });
    columns.set(name, isText ? textColumn(cells as (string | null)[]) : numberColumn(cells));
    columns.set(knownColumnOf(name), Float64Array.from(known[place]!));
  });
  return columns;
}

/** Works out the cohort's entry for a batch: `collect` each person in turn, and then `finish`. */
export function entryCollector(term: Term, tables: ReadonlyMap<string, TableData>) {
  const table = tableOf(term);
  const { compile, storeOf, hasOverflowed } = createEvaluator({ tables, hasHorizon: false }, true);
  const rowsOf = compile(term, false);
  const store = isDerived(table) ? storeOf(table) : undefined;
  const values = table.columns.map((): Scalar[] => []);
  const known = table.columns.map((): number[] => []);
  const starts = [0];
  const people: number[] = [];
  const rows: number[] = [];

  function collect(person: number): void {
    const found = rowsOf({ person, row: 0, index: null }) as number | Rows | null;
    for (const row of typeof found === 'number' ? [found] : (found ?? [])) {
      people.push(person);
      rows.push(store ? rows.length : row);
      for (let column = 0; store && column < values.length; column++) {
        values[column]!.push(store.valueAt(row, column));
        known[column]!.push(store.knownAt(row, column));
      }
    }
    starts.push(rows.length);
  }

  function finish(): Entries {
    // An unknown entry is no entry, so the patient would leave the cohort unremarked.
    if (hasOverflowed()) {
      throw new Refusal(
        'The cohort’s entry joins or merges over a million rows of one patient. Narrow those rows before they are joined or merged.',
        'limit',
      );
    }
    const data = store
      ? { starts: new Int32Array(starts), columns: columnsOf(table, values, known) }
      : tables.get(table.name)!;
    return { person: new Int32Array(people), row: new Int32Array(rows), data };
  }

  return { collect, finish };
}

/**
 * The stored tables in one of which a person must have a row to have an entry. Undefined if anyone
 * may have one, as with checkpoints.
 */
export function entryTablesOf(entry: Term): Table[] | undefined {
  const tables = new Set<Table>();
  const waiting = new Set([unnamed(entry)]);
  for (const term of waiting) {
    if (term.type.kind === 'null') continue;
    if (!isDerived(tableOf(term))) tables.add(tableOf(term));
    else if (term.kind === 'union') term.sets.forEach((set) => waiting.add(unnamed(set)));
    else if (term.kind === 'at') waiting.add(unnamed(term.value));
    else if ('rows' in term) waiting.add(unnamed(term.rows));
    else return undefined;
  }
  return [...tables];
}
