import { isFlat, type Mapping, type Table } from '@/lib/dataset/mapping';
import { computedValue } from './computed';
import { derivedKindOf, isDerived } from '../derived';
import { Mistake } from '../mistake';
import { columnNamed, namesOfRow, suggestion } from '../names';
import type { Name, Span, Syntax } from '../syntax/syntax';
import { makeTerm, sourceOf, tableOf, type Cursor, type Term } from '../term';

/** A name that is being looked up. Before a dot, a list of codes cannot be what it means. */
export type Lookup = Name & { beforeDot?: boolean };

/** A named argument, once it is checked. */
export interface Argument {
  name: Name;
  term: Term;
}

/** What names mean in one place. */
export interface Scope {
  mapping: Mapping;
  /** `depth` is how far down the checker already is, for definitions that are checked on demand. */
  find(name: Lookup, depth: number): Term | undefined;
  /** A skill that is called with brackets. Like a function, it is hidden by no other name. */
  callSkill(name: Name, given: Argument[], depth: number): Term | undefined;
  /** Everything that `find` knows, for suggestions. */
  names(): string[];
  /** Set inside a skill, where a dataset's own columns must not hide its names. */
  rowNames?: ReadonlySet<string>;
}

/** Checks a part of the expression in hand, within a method's brackets if given their cursor. */
export type CheckPart = (syntax: Syntax, cursor?: Cursor) => Term;

export function cursorTerm(cursor: Cursor, span: Span): Term {
  const type = { kind: 'row', ...cursor, isEntry: false } as const;
  return makeTerm({ kind: 'cursor', cursor }, type, span);
}

export function findField(row: Term, name: string, span: Span): Term | undefined {
  const { table, scales, computed } = sourceOf(row);
  if (computed && name.toLowerCase() === 'value') return computedValue(row, computed, span);
  // A concept over a wide table says which column holds its value.
  const bound = scales?.[0]?.column;
  const isBound = bound !== undefined && name.toLowerCase() === 'value';
  const column = isBound ? columnNamed(table, bound) : namesOfRow(table).get(name);
  if (!column) return undefined;
  const isConverted =
    scales && column.name === (bound ?? table.roles.value) && column.type === 'number';
  const conversion = isConverted ? { scales, unit: unitField(row, span) } : undefined;
  return makeTerm({ kind: 'field', row, column, conversion }, { kind: column.type }, span);
}

function unitField(row: Term, span: Span): Term | undefined {
  const table = tableOf(row);
  const column = columnNamed(table, table.roles.unit);
  return column && makeTerm({ kind: 'field', row, column }, { kind: column.type }, span);
}

export function requireField(row: Term, name: Name, span: Span): Term {
  const field = findField(row, name.text, span);
  if (field) return field;
  const table = tableOf(row);
  if (derivedKindOf(table) === 'timeToEvent' && name.text.toLowerCase() === 'by_horizon') {
    throw new Mistake('There is no horizon. Give one, as in within: 365d.', name.span);
  }
  const names = namesOfRow(table).names();
  const otherwise = isDerived(table) ? `It has: ${names.join(', ')}.` : 'Check its spelling.';
  const advice = suggestion(name.text, names, otherwise);
  throw new Mistake(`"${table.name}" has no column called "${name.text}". ${advice}`, name.span);
}

/** Inside a method's brackets, the row's own names come first. */
export function withinRow(outer: Scope, cursor: Cursor): Scope {
  return {
    ...outer,
    find(name, depth) {
      if (outer.rowNames?.has(name.text) === false) return outer.find(name, depth);
      return (
        findField(cursorTerm(cursor, name.span), name.text, name.span) ?? outer.find(name, depth)
      );
    },
    names: () => [...namesOfRow(cursor.table).names(), ...outer.names()],
  };
}

export function isWord(name: Name, word: 'entry' | 'index'): boolean {
  return !name.quoted && name.text.toLowerCase() === word;
}

export function isDictionary(table: Table, mapping: Mapping): boolean {
  return table.roles.person === undefined && !isFlat(mapping.layout);
}

export function hasOneRowEach(table: Table, mapping: Mapping): boolean {
  if (isDerived(table)) return false;
  if (table.onePerPerson) return true;
  return table.name === mapping.personTable || table.roles.person === undefined;
}
