import { patternsMatching } from '@/lib/language/codes';
import { lineageKey } from '@/lib/language/lineage';
import { columnOf } from '@/lib/language/evaluate/machine';
import type { RowFilter, TableNeed } from '@/lib/language/needs';
import { reordered, type TableData } from '@/lib/language/evaluate/table-data';

/** Past this, a query would gain little and could exceed the database's limit on parameters. */
const MOST_TESTS = 2000;

function sizeOf(filter: RowFilter): number {
  return 'filters' in filter ? filter.filters.reduce((size, part) => size + sizeOf(part), 0) : 1;
}

function alternativesOf(filter: RowFilter): RowFilter[] {
  const isWrapper = 'filters' in filter && (filter.kind === 'any' || filter.filters.length === 1);
  return isWrapper ? filter.filters.flatMap(alternativesOf) : [filter];
}

/** Lists of one column become one list, which the database can look up in an index. */
function eitherOf(filters: RowFilter[]): RowFilter | undefined {
  const merged = new Map<string, RowFilter>();
  for (const filter of filters.flatMap(alternativesOf)) {
    const isList = filter.kind === 'equals' || filter.kind === 'matches';
    const key = JSON.stringify(isList ? [filter.kind, filter.column] : filter);
    const other = merged.get(key);
    if (filter.kind === 'equals' && other?.kind === 'equals') {
      merged.set(key, { ...filter, values: [...new Set([...other.values, ...filter.values])] });
    } else if (filter.kind === 'matches' && other?.kind === 'matches') {
      merged.set(key, { ...filter, patterns: [...other.patterns, ...filter.patterns] });
    } else {
      merged.set(key, filter);
    }
  }
  const either: RowFilter = { kind: 'any', filters: [...merged.values()] };
  return sizeOf(either) <= MOST_TESTS ? either : undefined;
}

export type Wants = Pick<TableNeed, 'columns' | 'lineages'>;

export function allWants(wants: Wants[]): Wants {
  const lineages = wants.flatMap(({ lineages = [] }) => lineages);
  return {
    columns: new Set(wants.flatMap(({ columns }) => [...columns])),
    lineages: [...new Map(lineages.map((lineage) => [lineageKey(lineage), lineage])).values()],
  };
}

/** What they are called in a table's data. */
export function namesOf({ columns, lineages = [] }: Wants): string[] {
  return [...columns, ...lineages.map(lineageKey)];
}

/** One read of a table that serves every one of these needs of it. */
export function combinedNeed(needs: TableNeed[]): TableNeed {
  const filters = needs.flatMap(({ filter }) => filter ?? []);
  return {
    table: needs[0]!.table,
    ...allWants(needs),
    filter: filters.length === needs.length ? eitherOf(filters) : undefined,
  };
}

function levelTest(data: TableData, name: string, test: (level: string) => boolean) {
  const column = columnOf(data, name);
  if (column instanceof Float64Array) throw new Error('A filter tests a column that is not text');
  const { levels, codes } = column;
  const passes = Uint8Array.from(levels, (level) => Number(test(level)));
  return (row: number) => codes[row]! >= 0 && passes[codes[row]!] === 1;
}

function testOf(filter: RowFilter, data: TableData): (row: number) => boolean {
  switch (filter.kind) {
    case 'all':
    case 'any': {
      const tests = filter.filters.map((part) => testOf(part, data));
      if (tests.length === 1) return tests[0]!;
      const decisive = filter.kind === 'any';
      return (row) => {
        for (const test of tests) if (test(row) === decisive) return decisive;
        return !decisive;
      };
    }
    case 'equals': {
      const values = new Set(filter.values);
      return levelTest(data, filter.column, (level) => values.has(level));
    }
    case 'matches': {
      const { column, patterns } = filter;
      return levelTest(data, column, (level) => patternsMatching(patterns, level).length > 0);
    }
    case 'descends': {
      const answers = columnOf(data, lineageKey(filter)) as Float64Array;
      return (row) => answers[row] === 1;
    }
  }
}

/** One need's own rows and columns, out of a read that may have served others too. */
export function narrowed(data: TableData, need: TableNeed): TableData {
  const columns = namesOf(need).map((name) => [name, columnOf(data, name)] as const);
  if (!need.filter) return { starts: data.starts, columns: new Map(columns) };

  const passes = testOf(need.filter, data);
  const starts = new Int32Array(data.starts.length);
  const rows = new Int32Array(data.starts.at(-1)!);
  let count = 0;
  for (let person = 1, row = 0; person < starts.length; person++) {
    for (const end = data.starts[person]!; row < end; row++) if (passes(row)) rows[count++] = row;
    starts[person] = count;
  }
  if (count === rows.length) return { starts, columns: new Map(columns) };
  const kept = rows.subarray(0, count);
  return {
    starts,
    columns: new Map(columns.map(([name, column]) => [name, reordered(column, kept)])),
  };
}
