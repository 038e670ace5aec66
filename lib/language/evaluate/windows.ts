import { compileTest, countBefore, timesOfRows } from './rows';
import { timesOf, type Machine, type Rows, type Run } from './machine';
import type { Term, TermOf } from '../term';
import { VisibleRows } from './visible-rows';

type Window = TermOf<'window' | 'between'>;

interface Edges {
  from: Run<number>;
  to: Run<number>;
  includesFrom: boolean;
}

function edgesOf(term: Window, machine: Machine): Edges {
  if (term.kind === 'between') {
    const [from, to] = [machine.compile<number>(term.from), machine.compile<number>(term.to)];
    return { from, to, includesFrom: true };
  }
  const { moment } = machine;
  const lengthOf = term.length ? machine.compile<number>(term.length) : () => Infinity;
  const direction = term.side === 'before' ? -1 : 1;
  const near = () => moment.index;
  const far = () => {
    const { index } = moment;
    const length = lengthOf();
    return index === null || length === null ? null : index + direction * length;
  };
  return term.side === 'before'
    ? { from: far, to: near, includesFrom: true }
    : { from: near, to: far, includesFrom: false };
}

/** A stored table and its filters, if that is all that `rows` is, and they are the same at any index. */
function asFilteredTable(
  rows: Term,
  filters: TermOf<'where'>[] = [],
): { table: TermOf<'table'>; filters: TermOf<'where'>[] } | undefined {
  if (rows.usesIndex || rows.cursors.length > 0) return undefined;
  if (rows.kind === 'table') return { table: rows, filters };
  if (rows.kind === 'where') return asFilteredTable(rows.rows, [rows, ...filters]);
  if (rows.kind === 'withValue') return asFilteredTable(rows.rows, filters);
  const isConcept = rows.kind === 'reference' && rows.definition.origin === 'concept';
  return isConcept ? asFilteredTable(rows.definition.term, filters) : undefined;
}

function asStored({ rows: source }: Window, machine: Machine, { includesFrom }: Edges) {
  const filtered = asFilteredTable(source);
  if (!filtered) return undefined;
  const { table } = filtered.table;
  const tests = filtered.filters.map((filter) => compileTest(filter, machine));
  const times = timesOf(machine.dataOf(table), table.roles.time!);
  return { rows: new VisibleRows(table, machine, tests), ruler: { times, includesFrom } };
}

/** With an unknown edge nobody can say which rows are inside, so the answer is unknown, not empty. */
function between<Result>(
  edges: Edges,
  find: (from: number, to: number) => Result | null,
): Run<Result> {
  return () => {
    const from = edges.from();
    const to = edges.to();
    return from === null || to === null ? null : find(from, to);
  };
}

export function compileWindow(term: Window, machine: Machine): Run<Rows> {
  const edges = edgesOf(term, machine);
  const stored = asStored(term, machine, edges);
  if (stored) return between(edges, (from, to) => stored.rows.within(stored.ruler, from, to));

  const rowsOf = machine.compile<Rows>(term.rows);
  const times = timesOfRows(term.rows, machine);
  return between(edges, (from, to) => {
    const rows = rowsOf();
    if (rows === null) return null;
    return rows.slice(
      countBefore(rows, times, from, !edges.includesFrom),
      countBefore(rows, times, to, true),
    );
  });
}

/** The first or last row of a window on a stored table, found without listing the others. */
export function compileWindowEnd(
  { rows: window, which }: TermOf<'pick'>,
  machine: Machine,
): Run<number> | undefined {
  if (window.kind !== 'window' && window.kind !== 'between') return undefined;
  if (which !== 'first' && which !== 'last') return undefined;
  const edges = edgesOf(window, machine);
  const stored = asStored(window, machine, edges);
  if (!stored) return undefined;
  const { rows, ruler } = stored;
  return which === 'first'
    ? between(edges, (from, to) => rows.first(ruler, from, to))
    : between(edges, (from, to) => rows.last(ruler, from, to));
}
