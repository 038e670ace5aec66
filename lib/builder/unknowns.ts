import { print } from '../language/syntax/print';
import type { Syntax } from '../language/syntax/syntax';
import { amountOf } from './amounts';
import { dayIn, splitMoment } from './moments';
import { operandsOf } from './relations';
import type { Check, Test, ValueOf } from './sentence';
import { ENTRY_START, INDEX, isBlank, isNumber, same } from './trees';
import { writeValue } from './write';

/** Written out, or a set distance from the index or from the start of the entry. */
function isFixed(syntax: Syntax): boolean {
  const { anchor } = splitMoment(syntax);
  if (isNumber(anchor) || isBlank(anchor) || dayIn(anchor) !== undefined) return true;
  if (['text', 'duration', 'boolean'].includes(anchor.kind)) return true;
  return same(anchor, INDEX) || same(anchor, ENTRY_START);
}

const HIDDEN_EDGES = /\b(between|overlapping|checkpoints)\(/i;

/** A window with an unknown edge, such as the end of a stay that goes on, is unknown, not empty. */
function hasFixedEdges({ rows, at }: ValueOf<'summary'>): boolean {
  const edges = rows.narrowings.flatMap((each) => {
    if (each.kind !== 'when') return [];
    if ('from' in each.when) return [each.when.from, each.when.to];
    return ('length' in each.when && each.when.length) || [];
  });
  return [...edges, at ?? INDEX].every(isFixed) && !HIDDEN_EDGES.test(print(rows.source));
}

const hasFixedOperands = ({ relation }: Check) => operandsOf(relation).every(isFixed);

function isSettled(check: Check): boolean {
  const { value, relation } = check;
  if (relation.is === 'recorded' || relation.is === 'missing') return true;
  if (value.kind !== 'summary' || !/^(exists|count)/.test(value.summary.method)) return false;
  return hasFixedEdges(value) && hasFixedOperands(check);
}

/** Whether a blank or a lack of rows can leave a test without an answer, given an index. */
export function mayBeUnknown(test: Test): boolean {
  if (test.kind === 'check') return !isSettled(test);
  // "It is known, and it is above 2" has an answer either way, as has "it is unknown, or above 2".
  const guard = test.mode === 'all' || test.mode === 'notAll' ? 'recorded' : 'missing';
  const guarded = test.parts.flatMap((part) =>
    part.kind === 'check' && part.relation.is === guard ? [writeValue(part.value)] : [],
  );
  const isGuarded = (part: Test) =>
    part.kind === 'check' &&
    hasFixedOperands(part) &&
    guarded.some((value) => same(value, writeValue(part.value)));
  return test.parts.some((part) => mayBeUnknown(part) && !isGuarded(part));
}

export function countsRows(test: Test): boolean {
  return test.kind === 'check' ? amountOf(test) !== undefined : test.parts.some(countsRows);
}
