// What a variable inherits from the columns that it reads.
import type { Column, Mapping } from '../dataset/mapping';
import { checkHorizon } from '../language/check/horizon';
import { attempt, Mistake } from '../language/mistake';
import { findPart, isPlainTime, partsOf, tableOf, unnamed } from '../language/term';
import type { Term, TermOf } from '../language/term';
import { lateColumnIn } from '../study/check/after-outcome';

function partsWithin(term: Term, partsToVisit: (part: Term) => Term[]): Term[] {
  const seen = new Set<Term>();
  function visit(part: Term): void {
    if (seen.has(part)) return;
    seen.add(part);
    partsToVisit(part).forEach(visit);
  }
  visit(term);
  return [...seen];
}

export function fieldsIn(term: Term): TermOf<'field'>[] {
  return partsWithin(term, partsOf).filter((part) => part.kind === 'field');
}

export function columnsRead(term: Term): Column[] {
  return [...new Set(fieldsIn(term).map(({ column }) => column))];
}

function isPlainId(term: Term): boolean {
  if (term.kind !== 'field' || !term.closed || term.column.closed === 'freeText') return false;
  return term.row.kind === 'entry' || term.row.kind === 'cursor';
}

/** An age at a recorded time says little of a date of birth, so only its rows are looked into. */
function partsOfAge(term: Term): Term[] | undefined {
  const isAge =
    term.kind === 'call' && term.name === 'completed_years' && term.args.every(isPlainTime);
  return isAge ? term.args.map(unnamed).flatMap(partsOf) : undefined;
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
  // Moved to a date of the recipe's choosing, ages would find a birthday by halving.
  const isMoved = findPart(term, (part) => part.kind === 'at' && !isPlainTime(part.time));
  const closed = partsWithin(
    term,
    (part) => (!isMoved && partsOfAge(part)) || partsBesideLinks(part),
  ).filter((part) => part.closed && (part.kind === 'field' || part.kind === 'index'));
  if (closed.length === 0) return term.closed ? 'identifier' : undefined;
  const isFreeText = (part: Term) => part.kind === 'field' && part.column.closed === 'freeText';
  return closed.every(isFreeText) ? 'freeText' : 'identifier';
}

/** A flat table has no horizon, so whatever came after a row's own time has to be marked. */
export function isAfterOutcome(term: Term, mapping: Mapping, index: Term | undefined): boolean {
  if (lateColumnIn(term, mapping, index)) return true;
  if (columnsRead(term).some(({ known }) => known !== undefined)) return true;
  return index !== undefined && attempt(() => checkHorizon(term, index)) instanceof Mistake;
}

export function readsTimedRows(term: Term): boolean {
  const isTimed = (part: Term) => part.kind === 'table' && tableOf(part).roles.time !== undefined;
  return findPart(term, isTimed) !== undefined;
}
