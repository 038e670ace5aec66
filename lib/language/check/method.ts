import type { Mapping, Role } from '@/lib/dataset/mapping';
import { expectKind } from './expect';
import { Mistake } from '../mistake';
import { cursorTerm, findField, type CheckPart } from './scope';
import type { NamedArgument, Syntax, SyntaxOf } from '../syntax/syntax';
import { unnamed, type Cursor, type Step, type Term } from '../term';
import type { Type } from '../types';

/** One use of a method, with its arguments counted but not yet checked. */
export interface Call {
  rows: Term;
  cursor: Cursor;
  args: Syntax[];
  named: Map<string, NamedArgument>;
  syntax: SyntaxOf<'method'>;
  check: CheckPart;
  mapping: Mapping;
}

export interface Method {
  usage: string;
  least: number;
  most: number;
  /** The arguments that it takes by name. */
  named?: string[];
  needsTime?: boolean;
  build(call: Call): [Step, Type];
}

/** The column of the row in hand that goes by a role's name. */
export function roleOf({ cursor, syntax }: Call, role: Role): Term | undefined {
  return findField(cursorTerm(cursor, syntax.name.span), role, syntax.name.span);
}

/** What a summary is of: the expression that was given, or else the row's `value`. */
export function valueOf(call: Call, given: Syntax | undefined, example = 'column'): Term {
  const { cursor, check, syntax } = call;
  const value = given ? check(given, cursor) : roleOf(call, 'value');
  if (value) return value;
  throw new Mistake(
    `"${cursor.table.name}" has no value column. Name the one you want: .${syntax.name.text.toLowerCase()}(${example}).`,
    syntax.name.span,
  );
}

/** The value of a term that is written as a number or a duration. NaN if only the data can tell. */
export function fixedAmount(term: Term): number {
  const literal = unnamed(term);
  return literal.kind === 'literal' && typeof literal.value === 'number' ? literal.value : NaN;
}

export function expectLength(term: Term, what: string): Term {
  if (fixedAmount(expectKind(term, 'duration')) < 0) {
    throw new Mistake(`${what} cannot have a negative length. Remove the minus.`, term.span);
  }
  return term;
}
