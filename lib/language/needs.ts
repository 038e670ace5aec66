import type { Table } from '@/lib/dataset/mapping';
import type { CodePattern } from './codes';
import { fieldsBehind } from './check/computed';
import { isDerived } from './derived';
import { isLimited } from './evaluate/evaluate';
import { lineageKey, lineageOf, type Lineage } from './lineage';
import { isColumnOf, partsOf, tableOf, type Branch, type Cursor, type Term } from './term';
import { isTextual } from './types';

/** A test that every row that matters will pass. Others may pass too: the evaluator decides. */
export type RowFilter =
  | { kind: 'all' | 'any'; filters: RowFilter[] }
  | { kind: 'equals'; column: string; values: string[] }
  | { kind: 'matches'; column: string; patterns: CodePattern[] }
  | Lineage;

/** What must be read from one table. */
export interface TableNeed {
  table: Table;
  columns: Set<string>;
  /** Tests that the vault answers for each row, as further columns named by `lineageKey`. */
  lineages?: Lineage[];
  /** Undefined if every row is needed. */
  filter?: RowFilter;
}

export interface Needs {
  tables: TableNeed[];
  entryColumns: Set<string>;
}

export interface Use {
  term: Term;
  /** Whether it sees only what was known at the index. */
  limited: boolean;
}

function textColumnOf(term: Term, cursor: Cursor): string | undefined {
  return isColumnOf(term, cursor) && isTextual(term.type) ? term.column.name : undefined;
}

function equalsFilter(operand: Term, items: Term[], cursor: Cursor): RowFilter | undefined {
  const column = textColumnOf(operand, cursor);
  const values = items.flatMap((item) =>
    item.kind === 'literal' && typeof item.value === 'string' ? [item.value] : [],
  );
  if (column === undefined || values.length < items.length) return undefined;
  return { kind: 'equals', column, values };
}

/** What must hold of a row for the test to be true, where that is simple enough to say. */
function filterOf(test: Term, cursor: Cursor): RowFilter | undefined {
  switch (test.kind) {
    case 'compare':
      if (test.operator !== '==') return undefined;
      return (
        equalsFilter(test.left, [test.right], cursor) ??
        equalsFilter(test.right, [test.left], cursor)
      );
    case 'in':
      return equalsFilter(test.operand, test.items, cursor);
    case 'matches': {
      const column = textColumnOf(test.code, cursor);
      return column === undefined
        ? undefined
        : { kind: 'matches', column, patterns: test.patterns };
    }
    case 'descends':
      return lineageOf(test);
    case 'logic': {
      const filters = test.operands.flatMap((operand) => filterOf(operand, cursor) ?? []);
      if (test.operator === 'and') return filters.length > 0 ? { kind: 'all', filters } : undefined;
      return filters.length === test.operands.length ? { kind: 'any', filters } : undefined;
    }
    default:
      return undefined;
  }
}

/** A filter on a union's columns, as a filter on those of one of its operands. */
function filterOfBranch(filter: RowFilter, union: Table, branch: Branch): RowFilter | undefined {
  if ('filters' in filter) {
    const filters = filter.filters.flatMap((part) => filterOfBranch(part, union, branch) ?? []);
    const isUsable =
      filter.kind === 'all' ? filters.length > 0 : filters.length === filter.filters.length;
    return isUsable ? { ...filter, filters } : undefined;
  }
  const value = branch.values[union.columns.findIndex(({ name }) => name === filter.column)];
  const column = value && textColumnOf(value, branch.cursor);
  return column === undefined ? undefined : { ...filter, column };
}

/** A filter may pass a window, but not `.first_per` or `.eras`: that would change what they give. */
const PASSES_FILTERS = ['window', 'between', 'overlap', 'withValue', 'at'];

const LONG_LIST = 100;

/** The tables, columns and rows that some terms can possibly read. */
export function needsOf(uses: Use[]): Needs {
  const columns = new Map<Table | 'entry', Set<string>>();
  /** For each table, the filters of each use of it, without repeats. */
  const reads = new Map<Table, Map<string, RowFilter[]>>();
  const lineages = new Map<Table, Map<string, Lineage>>();
  const visited = new Map<Term, Set<string>>();

  // A code list is long, and is one array wherever it is used.
  const longLists = new Map<unknown, number>();
  function keyOf(filters: RowFilter[]): string {
    return JSON.stringify(filters, (field, value: unknown) => {
      if (field !== 'patterns' || (value as CodePattern[]).length <= LONG_LIST) return value;
      if (!longLists.has(value)) longLists.set(value, longLists.size);
      return longLists.get(value);
    });
  }

  function need(from: Table | 'entry', ...names: (string | undefined)[]): void {
    const needed = columns.get(from) ?? new Set();
    for (const name of names) if (name !== undefined) needed.add(name);
    columns.set(from, needed);
  }

  function visitOnce(term: Term, limited: boolean, filters: RowFilter[] = []): void {
    const key = `${limited} ${keyOf(filters)}`;
    const seen = visited.get(term) ?? new Set();
    if (seen.has(key)) return;
    visited.set(term, seen.add(key));
    visit(term, limited, filters);
  }

  /** A derived row records when each of its values became known, in case it is an entry. */
  function visitCopied(value: Term, limited: boolean): void {
    visit(value, limited);
    for (const { row, column } of fieldsBehind(value) ?? []) {
      const table = tableOf(row);
      if (!isDerived(table)) need(table, table.roles.time, table.roles.known, column.known);
    }
  }

  /** `filters` hold for every row of this term that its consumer keeps. */
  function visit(term: Term, limited: boolean, filters: RowFilter[] = []): void {
    switch (term.kind) {
      case 'table': {
        const { table } = term;
        need(table, table.roles.time, limited ? table.roles.known : undefined);
        reads.set(table, (reads.get(table) ?? new Map()).set(keyOf(filters), filters));
        return;
      }
      case 'field': {
        const table = tableOf(term.row);
        const isEntry = term.row.type.kind === 'row' && term.row.type.isEntry;
        need(isEntry ? 'entry' : table, term.column.name, limited ? term.column.known : undefined);
        if (isEntry && limited) need('entry', table.roles.time, table.roles.known);
        return partsOf(term).forEach((part) => visit(part, limited));
      }
      case 'reference':
        return visitOnce(term.definition.term, isLimited(term.definition, limited), filters);
      case 'computed':
        visit(term.row, limited);
        return visitOnce(term.value, limited);
      case 'union':
        return term.sets.forEach((set, place) => {
          const branch = term.branches?.[place];
          if (!branch) return visit(set, limited, filters);
          const own = filters.flatMap(
            (filter) => filterOfBranch(filter, tableOf(term), branch) ?? [],
          );
          visit(set, limited, own);
          for (const value of branch.values) visitCopied(value, limited);
        });
      case 'eras':
        for (const value of [term.time, term.end, term.known]) visitCopied(value, limited);
        return partsOf(term).forEach((part) => visit(part, limited));
      case 'descends': {
        const table = tableOf(term.code.row);
        const lineage = lineageOf(term);
        lineages.set(table, (lineages.get(table) ?? new Map()).set(lineageKey(lineage), lineage));
        return visit(term.code, limited);
      }
      case 'where': {
        const filter = filterOf(term.test, term.cursor);
        visit(term.rows, limited, filter ? [filter, ...filters] : filters);
        return visit(term.test, limited);
      }
      default: {
        const passes = PASSES_FILTERS.includes(term.kind);
        partsOf(term).forEach((part, place) =>
          visit(part, limited, passes && place === 0 ? filters : []),
        );
      }
    }
  }

  for (const { term, limited } of uses) visit(term, limited);
  return {
    entryColumns: columns.get('entry') ?? new Set(),
    tables: [...reads].map(([table, ways]) => ({
      table,
      columns: columns.get(table)!,
      ...(lineages.has(table) && { lineages: [...lineages.get(table)!.values()] }),
      filter: eitherOf([...ways.values()]),
    })),
  };
}

/** Past this, a query would gain little and could exceed the database's limit on parameters. */
const MOST_FILTERS = 2000;

function sizeOf(filter: RowFilter): number {
  return 'filters' in filter ? filter.filters.reduce((size, part) => size + sizeOf(part), 0) : 1;
}

function eitherOf(ways: RowFilter[][]): RowFilter | undefined {
  if (ways.some((filters) => filters.length === 0)) return undefined;
  const either: RowFilter = {
    kind: 'any',
    filters: ways.map((filters) => ({ kind: 'all', filters })),
  };
  return sizeOf(either) <= MOST_FILTERS ? either : undefined;
}
