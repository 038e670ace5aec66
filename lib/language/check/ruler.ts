// Checkpoints fall where their author likes, so a closed value that picks among them is measured.
import { isDerived } from '../derived';
import { Mistake } from '../mistake';
import { findPart, partsOf, type Term } from '../term';

const MEASURABLE = ['time', 'number', 'duration'];
const WOULD_MEASURE = 'whose values are never shown, and checkpoints would measure it.';

function holdsCheckpoints(term: Term): boolean {
  if (!('table' in term.type) || !isDerived(term.type.table)) return false;
  return findPart(term, (part) => part.kind === 'checkpoints') !== undefined;
}

/** An age is allowed, as it is anywhere, and so is whether a value is missing. */
function readsClosedAmount(term: Term, seen: Set<Term>): boolean {
  if (seen.has(term)) return false;
  seen.add(term);
  if (term.closed && MEASURABLE.includes(term.type.kind)) return true;
  if (term.kind === 'call' && ['completed_years', 'missing'].includes(term.name)) return false;
  return partsOf(term).some((part) => readsClosedAmount(part, seen));
}

/** A method or an `at`, unless it moves, narrows or scores checkpoints by a closed value. */
export function withoutRuler(term: Term): Term {
  const [rows, ...given] = partsOf(term);
  if (term.kind === 'union' || !rows || !holdsCheckpoints(rows)) return term;
  const seen = new Set<Term>();
  if (!given.some((part) => readsClosedAmount(part, seen))) return term;
  throw new Mistake(
    `This comes from an identifier, ${WOULD_MEASURE} Use another value.`,
    term.span,
  );
}

/** A window reads the index without naming it, so a closed index needs a check of its own. */
export function withoutRulerOfIndex(term: Term): Term {
  function meetsIndex(part: Term): boolean {
    const [rows] = partsOf(part);
    if (!rows || !part.usesIndex || !holdsCheckpoints(rows)) return false;
    return findPart(rows, (each) => each.kind === 'checkpoints' && !each.usesIndex) !== undefined;
  }
  if (!findPart(term, meetsIndex)) return term;
  throw new Mistake(
    `The index comes from an identifier, ${WOULD_MEASURE} Use another index.`,
    term.span,
  );
}
