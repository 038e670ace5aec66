// What a variable inherits from the columns that it reads.
import type { Column } from '../dataset/mapping';
import { checkHorizon } from '../language/horizon';
import { attempt, Mistake } from '../language/mistake';
import { findPart, partsOf, tableOf, type Term, type TermOf } from '../language/term';

export function fieldsIn(
  term: Term,
  partsToVisit: (part: Term) => Term[] = partsOf,
): TermOf<'field'>[] {
  const fields: TermOf<'field'>[] = [];
  const seen = new Set<Term>();
  function visit(part: Term): void {
    if (seen.has(part)) return;
    seen.add(part);
    if (part.kind === 'field') fields.push(part);
    partsToVisit(part).forEach(visit);
  }
  visit(term);
  return fields;
}

export function columnsRead(term: Term): Column[] {
  return [...new Set(fieldsIn(term).map(({ column }) => column))];
}

function isPlainId(term: Term): boolean {
  if (term.kind !== 'field' || !term.closed || term.column.closed === 'freeText') return false;
  return term.row.kind === 'entry' || term.row.kind === 'cursor';
}

/** `hadm_id == entry.hadm_id` says which rows belong together, and nothing of what the id is. */
function partsBesideLinks(term: Term): Term[] {
  if (term.kind === 'firstPer' && isPlainId(term.key)) return [term.rows];
  const isEquality = term.kind === 'compare' && (term.operator === '==' || term.operator === '!=');
  return isEquality && isPlainId(term.left) && isPlainId(term.right) ? [] : partsOf(term);
}

/**
 * Stricter than a study, where a test of a closed column may be analysed: stored as open columns,
 * enough tests would spell the value out.
 */
export function closureOf(term: Term): Column['closed'] {
  const closed = fieldsIn(term, partsBesideLinks).filter((field) => field.closed);
  if (closed.length === 0) return undefined;
  return closed.every(({ column }) => column.closed === 'freeText') ? 'freeText' : 'identifier';
}

/** A flat table has no horizon, so whatever came after a row's own time has to be marked. */
export function isAfterOutcome(term: Term, index: Term | undefined): boolean {
  const columns = columnsRead(term);
  if (columns.some((column) => column.afterOutcome || column.known !== undefined)) return true;
  return index !== undefined && attempt(() => checkHorizon(term, index)) instanceof Mistake;
}

export function readsTimedRows(term: Term): boolean {
  const isTimed = (part: Term) => part.kind === 'table' && tableOf(part).roles.time !== undefined;
  return findPart(term, isTimed) !== undefined;
}
