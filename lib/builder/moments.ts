// The times that a sentence can name: the index, a time of the entry or a date, and a distance from it.
import type { Column, Table } from '../dataset/mapping';
import type { Syntax } from '../language/syntax/syntax';
import type { Lexicon } from './lexicon';
import {
  call,
  callOf,
  ENTRY,
  ENTRY_END,
  ENTRY_START,
  field,
  INDEX,
  named,
  same,
  span,
  text,
} from './trees';

export interface Moment {
  anchor: Syntax;
  shift?: { operator: '+' | '-'; length: Syntax };
}

export function splitMoment(syntax: Syntax): Moment {
  if (syntax.kind !== 'arithmetic' || syntax.right.kind !== 'duration') return { anchor: syntax };
  const { left, operator, right } = syntax;
  if (operator !== '+' && operator !== '-') return { anchor: syntax };
  return { anchor: left, shift: { operator, length: right } };
}

export function joinMoment({ anchor, shift }: Moment): Syntax {
  if (!shift) return anchor;
  return { kind: 'arithmetic', operator: shift.operator, left: anchor, right: shift.length, span };
}

export function dateOf(day: string): Syntax {
  return call('date', [text(day)]);
}

/** The day that `date("2020-01-31")` names. */
export function dayIn(syntax: Syntax): string | undefined {
  const [day] = callOf(syntax, 'date', 1) ?? [];
  return day?.kind === 'text' && /^\d{4}-\d\d-\d\d$/.test(day.value) ? day.value : undefined;
}

/** A time that is only there to say when something became known. */
export function isBookkeeping({ roles, columns }: Table, column: Column): boolean {
  if (column.name === roles.time || column.name === roles.end) return false;
  const marks = column.name === roles.known || columns.some(({ known }) => known === column.name);
  return marks && column.source.kind !== 'stored';
}

/** The times on offer, but for a date. */
export function anchorsFor(lexicon: Lexicon): Syntax[] {
  const table = lexicon.entryTable;
  if (!table) return [];
  const { time, end } = table.roles;
  const others = table.columns
    .filter((column) => column.type === 'time' && !isBookkeeping(table, column))
    .filter(({ name }) => name !== time && name !== end)
    .map(({ name }) => field(ENTRY, name));
  return [...(lexicon.hasIndex ? [INDEX] : []), ENTRY_START, ENTRY_END, ...others].filter(
    (anchor) => lexicon.term(anchor)?.type.kind === 'time',
  );
}

/** Where follow-up can be cut short. */
export function censorsFor(lexicon: Lexicon): Syntax[] {
  return [named('record_end'), named('death_date'), ENTRY_END].filter(
    (censor) => lexicon.term(censor)?.type.kind === 'time',
  );
}

/** `entry.outtime` and `entry.end` are one time. */
export function isSameTime(a: Syntax, b: Syntax, lexicon: Lexicon): boolean {
  const [first, second] = [lexicon.term(a), lexicon.term(b)];
  if (first?.kind !== 'field' || second?.kind !== 'field') return same(a, b);
  return first.row.kind === 'entry' && second.row.kind === 'entry'
    ? first.column === second.column
    : same(a, b);
}
