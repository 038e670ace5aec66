import type { Table } from '@/lib/dataset/mapping';
import { derivedKindOf, isDerived } from './derived';
import { Mistake } from './mistake';
import { partsOf, type Cursor, type Definition, type Step } from './step';
import type { Span } from './syntax/syntax';
import type { RowSource, Type } from './types';

export * from './step';

/** Steps from the top of an expression to the bottom of the definitions that it uses. */
export const MAX_DEPTH = 300;

/** Levels of work that is repeated, for each row or at another index. Each multiplies the time. */
export const MAX_NESTING = 6;

/** Rows from one use of `checkpoints`: over 200 days, hour by hour. */
export const MAX_CHECKPOINTS = 5000;

/** A checked expression: every name is resolved and every part has a type. */
export type Term = Step & {
  type: Type;
  span: Span;
  /** Its value flows from a closed column, so it may be tested but never analysed. */
  closed: boolean;
  usesIndex: boolean;
  /** The enclosing methods whose row it reads. */
  cursors: Cursor[];
  depth: number;
  /** The levels of repeated work inside it. */
  nesting: number;
};
export type TermOf<Kind extends Term['kind']> = Extract<Term, { kind: Kind }>;

/** A time as it was recorded, with no arithmetic done on it. */
export function isPlainTime(term: Term): boolean {
  const time = unnamed(term);
  return time.kind === 'field' ? !isDerived(tableOf(time.row)) : time.kind === 'index';
}

/** Whether a step goes through rows, and so is worth remembering. */
export function readsRows(step: Step): boolean {
  return 'rows' in step || ['table', 'union', 'checkpoints', 'timeToEvent'].includes(step.kind);
}

/** Whether a step only compares its parts, so that their values do not flow into its own. */
export function isTest(step: Step): boolean {
  if (step.kind === 'call') return step.name === 'missing';
  return ['compare', 'in', 'matches', 'descends', 'distinct'].includes(step.kind);
}

function isClosed(step: Step, type: Type): boolean {
  if (step.kind === 'field') {
    const { column, row } = step;
    if (column.closed !== undefined || tableOf(row).roles.person === column.name) return true;
    // Days counted from a closed time would measure it.
    const isDays = derivedKindOf(tableOf(row)) === 'timeToEvent' && column.type === 'number';
    return isDays && findPart(row, (part) => part.kind === 'at' && part.time.closed) !== undefined;
  }
  if (isTest(step)) return false;
  if (type.kind === 'rows' || type.kind === 'row') return false;
  if (step.kind === 'at') return step.value.closed || (step.time.closed && step.value.usesIndex);
  // An age says little of a date of birth. Arithmetic first could turn any closed value into years.
  if (step.kind === 'call' && step.name === 'completed_years') {
    return step.args.some((arg) => arg.closed && !isPlainTime(arg));
  }
  return partsOf(step).some((part) => part.closed);
}

function usesIndex(step: Step, parts: Term[]): boolean {
  if (step.kind === 'index' || step.kind === 'window' || step.kind === 'timeToEvent') return true;
  if (step.kind === 'at') return step.time.usesIndex;
  return parts.some((part) => part.usesIndex);
}

function cursorsOf(step: Step, parts: Term[]): Cursor[] {
  if (step.kind === 'cursor') return [step.cursor];
  const isOwn = (cursor: Cursor) =>
    step.kind === 'union'
      ? step.branches?.some((branch) => branch.cursor === cursor)
      : 'cursor' in step && step.cursor === cursor;
  const cursors: Cursor[] = [];
  for (const part of parts) {
    for (const cursor of part.cursors) {
      if (!isOwn(cursor) && !cursors.includes(cursor)) cursors.push(cursor);
    }
  }
  return cursors;
}

/** Nothing for a part that the evaluator works out once for an entry, and then remembers. */
function nestingRedone(part: Term): number {
  const isRemembered = part.kind === 'reference' || readsRows(part);
  return isRemembered && !part.usesIndex && part.cursors.length === 0 ? 0 : part.nesting;
}

/** The part that a step works out afresh: what is in a method's brackets, or what `at` moves. */
function repeatedPart(step: Step): Term | undefined {
  if (step.kind === 'overlap' || step.kind === 'eras') return undefined;
  if (step.kind !== 'at') return 'cursor' in step ? partsOf(step)[1] : undefined;
  // A move to a row's time belongs to that method's level, and a run of moves is one move.
  return step.time.cursors.length > 0 || step.value.kind === 'at' ? undefined : step.value;
}

function nestingOf(step: Step): number {
  // What a skill or concept does inside is its author's business, and the study cannot simplify it.
  if (step.kind === 'computed') return nestingRedone(step.row);
  if (step.kind === 'reference' && ['skill', 'concept'].includes(step.definition.origin)) {
    return Math.max(0, ...[...(step.definition.arguments?.values() ?? [])].map(nestingRedone));
  }
  const repeated = repeatedPart(step);
  return Math.max(repeated ? 1 + nestingRedone(repeated) : 0, ...partsOf(step).map(nestingRedone));
}

export function tooDeep(span: Span): Mistake {
  return new Mistake(
    `This is more than ${MAX_DEPTH} steps deep, counting the definitions it uses. Simplify it.`,
    span,
  );
}

export function makeTerm(step: Step, type: Type, span: Span): Term {
  const parts = partsOf(step);
  const depth = 1 + parts.reduce((deepest, part) => Math.max(deepest, part.depth), 0);
  if (depth > MAX_DEPTH) throw tooDeep(span);
  const nesting = nestingOf(step);
  if (nesting > MAX_NESTING) {
    throw new Mistake(
      `This nests "at" and tests of each row more than ${MAX_NESTING} deep, counting the definitions it uses, and would take too long. Simplify it.`,
      span,
    );
  }
  // Quicker than a spread, with steps of so many shapes.
  return Object.assign({}, step, {
    type,
    span,
    closed: isClosed(step, type),
    usesIndex: usesIndex(step, parts),
    cursors: cursorsOf(step, parts),
    depth,
    nesting,
  });
}

export function referenceTo(definition: Definition, span: Span): Term {
  const { name, scales, term } = definition;
  const step = { kind: 'reference', definition } as const;
  if (!scales?.length) return makeTerm(step, term.type, span);
  if (
    !('table' in term.type) ||
    term.type.scales ||
    term.type.computed ||
    isDerived(term.type.table)
  ) {
    throw new Mistake(
      `"${name}" converts units, so it must be defined as a table's own rows. Ask an admin to correct the mapping.`,
      span,
    );
  }
  return makeTerm(step, { ...term.type, scales }, span);
}

/** What a term stands for, once names are looked through. */
export function unnamed(term: Term): Term {
  return term.kind === 'reference' ? unnamed(term.definition.term) : term;
}

export function sourceOf({ type }: Term): RowSource {
  if ('table' in type) return { table: type.table, scales: type.scales, computed: type.computed };
  throw new Error('Only rows have a table');
}

export function tableOf(term: Term): Table {
  return sourceOf(term).table;
}

/** The first part, here or in a definition that it uses, which passes the test. */
export function findPart(
  term: Term,
  test: (part: Term) => boolean,
  seen = new Set<Term>(),
): Term | undefined {
  if (seen.has(term)) return undefined;
  seen.add(term);
  if (test(term)) return term;
  for (const part of partsOf(term)) {
    const found = findPart(part, test, seen);
    if (found) return found;
  }
  return undefined;
}

export function isColumnOf(term: Term, cursor: Cursor | undefined): term is TermOf<'field'> {
  return term.kind === 'field' && term.row.kind === 'cursor' && term.row.cursor === cursor;
}

/** Whether a field is what its row calls `value`. */
export function isValueField(term: Term): boolean {
  if (term.kind !== 'field') return term.kind === 'computed';
  const { table, scales, computed } = sourceOf(term.row);
  return !computed && term.column.name === (scales?.[0]?.column ?? table.roles.value);
}

/** Whether a summary is of its own rows' `value`. */
export function isOwnValue({ value, cursor }: TermOf<'aggregate' | 'series'>): boolean {
  const row = 'row' in value ? value.row : undefined;
  return isValueField(value) && row?.kind === 'cursor' && row.cursor === cursor;
}

/** The tests that must all be true for this one to be. */
export function conjunctsOf(test: Term): Term[] {
  return test.kind === 'logic' && test.operator === 'and'
    ? test.operands.flatMap(conjunctsOf)
    : [test];
}
