// What a criterion looked at, read from its expression, so that no author has to list it.
import { isLimited } from '../language/evaluate/evaluate';
import type { Use } from '../language/needs';
import { findPart, makeTerm, partsOf, readsRows, type Term } from '../language/term';
import { isScalar } from '../language/types';

/** Puts a part back under the `at`s that it stood in. */
type Move = (term: Term) => Term;

function moved(outer: Move, time: Term): Move {
  return (value) => outer(makeTerm({ kind: 'at', value, time }, value.type, value.span));
}

/** The sets of rows, and the single rows, that a test's value was worked out from. */
export function rowsBehind(test: Term, seesHorizon = false): Use[] {
  const found: Use[] = [];
  function visit(term: Term, limited: boolean, move: Move, seen: Set<Term>): void {
    if (seen.has(term) || term.cursors.length > 0) return;
    seen.add(term);
    if (term.kind === 'reference') {
      const { definition } = term;
      if (definition.origin === 'concept') return;
      return visit(definition.term, isLimited(definition, limited), move, seen);
    }
    if (term.kind === 'at') {
      visit(term.time, limited, move, seen);
      return visit(term.value, limited, moved(move, term.time), new Set());
    }
    for (const part of partsOf(term)) {
      const isRead =
        part.type.kind === 'rows' && term.type.kind !== 'rows' && part.cursors.length === 0;
      if (isRead && term.kind !== 'pick') found.push({ term: move(part), limited });
      else if (isRead && term.kind === 'pick' && term.which !== 'only')
        found.push({ term: move(term), limited });
      visit(part, limited, move, seen);
    }
  }
  visit(test, seesHorizon, (term) => term, new Set());
  return found;
}

/** What a test read that is not a set of rows: an age, a date of death, a column of the entry. */
export function factsBehind(term: Term): Term[] {
  if (term.kind === 'at') return [];
  if (term.kind === 'reference' && ['variable', 'outcome'].includes(term.definition.origin)) {
    return isFact(term) ? [term] : factsBehind(term.definition.term);
  }
  if (term.kind === 'reference') return isFact(term) ? [term] : [];
  const isOfEntry = term.kind === 'field' && term.row.kind === 'entry' && term.type.kind !== 'time';
  if (isOfEntry) return isFact(term) ? [term] : [];
  return partsOf(term).flatMap(factsBehind);
}

function isFact(term: Term): boolean {
  const isPlain = isScalar(term.type) && !term.closed && term.cursors.length === 0;
  return isPlain && rowsBehind(term).length === 0;
}

function isOfRecord(term: Term): boolean {
  return findPart(term, (part) => readsRows(part) || part.kind === 'entry') !== undefined;
}

/** The comparisons in a test, each with those of its sides that come from the record. */
export function stepsOf(test: Term): { test: Term; sides: Term[] }[] {
  if (test.kind === 'logic') return test.operands.flatMap(stepsOf);
  const sides = test.kind === 'compare' ? [test.left, test.right] : [];
  return [{ test, sides: sides.filter((side) => !side.closed && isOfRecord(side)) }];
}
