import type { Span } from '../syntax/syntax';
import { findPart, makeTerm, type Computation, type Step, type Term, type TermOf } from '../term';

const NUMBER = { kind: 'number' } as const;

/**
 * A computation's value, written over the entry. The entry's row is kept apart from its table and
 * is hidden column by column, so a cursor cannot stand for it.
 */
function overEntry(
  { cursor, value }: Computation,
  entry: Term,
  done = new Map<Term, Term>(),
): Term {
  const isOwnRow = (row: Term) => row.kind === 'cursor' && row.cursor === cursor;

  function rewritten(term: Term): Term {
    if (isOwnRow(term)) return entry;
    if (!term.cursors.includes(cursor)) return term;
    if (!done.has(term)) done.set(term, makeTerm(stepOf(term), term.type, term.span));
    return done.get(term)!;
  }

  function stepOf(term: Term): Step {
    if (term.kind === 'computed' && isOwnRow(term.row)) {
      return { ...term, row: entry, value: overEntry(term, entry, done) };
    }
    if (term.kind === 'reference') {
      return { ...term, definition: { ...term.definition, term: rewritten(term.definition.term) } };
    }
    if (term.kind === 'field' && term.conversion?.unit) {
      const conversion = { ...term.conversion, unit: rewritten(term.conversion.unit) };
      return { ...term, row: rewritten(term.row), conversion };
    }
    const fields = Object.entries(term).map(([name, field]) => [name, within(field)]);
    return Object.fromEntries(fields) as Step;
  }

  function within(field: unknown): unknown {
    if (Array.isArray(field)) return field.map(within);
    const isTerm = typeof field === 'object' && field !== null && 'usesIndex' in field;
    return isTerm ? rewritten(field as Term) : field;
  }

  return rewritten(value);
}

/** The `value` of a row that has been through `.with_value`. */
export function computedValue(row: Term, computation: Computation, span: Span): Term {
  const isEntry = row.type.kind === 'row' && row.type.isEntry;
  const value = isEntry ? overEntry(computation, row) : computation.value;
  return makeTerm({ kind: 'computed', row, cursor: computation.cursor, value }, NUMBER, span);
}

/** The columns of its own row that a row's value is made from. Undefined if it reads other rows too. */
export function fieldsBehind(value: Term): TermOf<'field'>[] | undefined {
  const fields: TermOf<'field'>[] = [];
  const other = findPart(value, (part) => {
    if (part.kind === 'field') fields.push(part);
    return part.kind === 'table' || part.kind === 'checkpoints' || part.kind === 'timeToEvent';
  });
  return other ? undefined : fields;
}
