import { findPart, isPlainTime, isTest, partsOf, type Term } from '../term';
import { isScalar } from '../types';

const known = new WeakMap<Term, boolean>();

/**
 * Whether the index itself flows into a value, as in `index - x`, and does not merely place a window.
 * Skills are checked with no study in view, so a closed index is followed through them here.
 */
export function measuresIndex(term: Term): boolean {
  if (!term.usesIndex) return false;
  if (!known.has(term)) known.set(term, flows(term));
  return known.get(term)!;
}

function flows(term: Term): boolean {
  if (term.kind === 'index' || term.kind === 'timeToEvent') return true;
  if (isTest(term) || term.type.kind === 'boolean') return false;
  if (!isScalar(term.type)) {
    const isCounted = (part: Term) => part.kind === 'checkpoints' || part.kind === 'timeToEvent';
    return findPart(term, isCounted) !== undefined;
  }
  if (term.kind === 'at') return measuresIndex(term.time) && measuresIndex(term.value);
  if (term.kind === 'call' && term.name === 'completed_years') {
    return term.args.some((arg) => measuresIndex(arg) && !isPlainTime(arg));
  }
  return partsOf(term).some(measuresIndex);
}
