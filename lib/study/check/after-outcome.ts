import type { Column, Mapping } from '@/lib/dataset/mapping';
import { lateSourceOf } from '@/lib/language/check/late-columns';
import { findPart, tableOf, type Term } from '@/lib/language/term';

export { lateSourceOf };

function goesByTime(part: Term): boolean {
  if (part.kind === 'pick') return part.which !== 'only';
  return ['window', 'between', 'overlap', 'firstPer'].includes(part.kind);
}

/** A column that a term is made from and that is known only after the outcome, if there is one. */
export function lateColumnIn(term: Term, mapping: Mapping, index?: Term): Column | undefined {
  const behindIndex = index && lateColumnIn(index, mapping);
  function readBy(part: Term): Column | undefined {
    if (part.kind === 'field') return lateSourceOf(mapping, tableOf(part.row), part.column.name);
    if (goesByTime(part)) return lateSourceOf(mapping, tableOf(part), tableOf(part).roles.time);
    // The time up to such an index gives it away. Looking back from it is the horizon's business.
    const isSpanToIndex = part.kind === 'arithmetic' && part.type.kind === 'duration';
    return isSpanToIndex && part.usesIndex ? behindIndex : undefined;
  }
  const part = findPart(term, (each) => readBy(each) !== undefined);
  return part && readBy(part);
}
