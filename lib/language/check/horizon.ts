import { fixedAmount } from './method';
import { Mistake } from '../mistake';
import { isColumnOf, partsOf, unnamed, type Cursor, type Term } from '../term';

/** Milliseconds after the horizon, or NaN where only the data can tell. */
type Offset = number;

/** A time as one of the entry's columns, or the index, and a fixed distance from it. */
function anchored(term: Term): { anchor: string; shift: number } | undefined {
  const time = unnamed(term);
  if (time.kind === 'index') return { anchor: 'index', shift: 0 };
  if (time.kind === 'field' && time.row.kind === 'entry') {
    return { anchor: `entry.${time.column.name}`, shift: 0 };
  }
  if (time.kind !== 'arithmetic') return undefined;
  const timeFirst = time.left.type.kind === 'time';
  const base = anchored(timeFirst ? time.left : time.right);
  const length = fixedAmount(timeFirst ? time.right : time.left);
  return base && { ...base, shift: base.shift + (time.operator === '-' ? -length : length) };
}

/** How far one time is after another, or NaN where only the data can tell. */
export function fixedDistance(from: Term, to: Term): number {
  const [start, end] = [anchored(from), anchored(to)];
  if (start && end?.anchor === start.anchor) return end.shift - start.shift;
  return fixedAmount(to) - fixedAmount(from);
}

function isTimeOf(term: Term, cursor: Cursor): boolean {
  return isColumnOf(term, cursor) && cursor.table.roles.time === term.column.name;
}

/**
 * Throws if some window in the term lies wholly after the index, whatever the data. Under the
 * horizon it would always be empty, and would pass for "never happened".
 */
export function checkHorizon(term: Term, studyIndex: Term): void {
  const horizon = anchored(studyIndex);
  const cleared = new Map<Term, Set<Offset>>();

  function offsetOf(time: Term, index: Offset): Offset {
    const place = anchored(time);
    if (place?.anchor === 'index') return index + place.shift;
    return place && place.anchor === horizon?.anchor ? place.shift - horizon.shift : NaN;
  }

  function asksForLater(test: Term, cursor: Cursor, index: Offset): boolean {
    if (test.kind === 'logic') {
      const answers = test.operands.map((operand) => asksForLater(operand, cursor, index));
      return test.operator === 'and' ? answers.includes(true) : !answers.includes(false);
    }
    if (test.kind !== 'compare' || test.operator === '!=') return false;
    const [earlier, later] = test.operator.startsWith('<')
      ? [test.left, test.right]
      : [test.right, test.left];
    if (!isTimeOf(later, cursor)) return false;
    const bound = offsetOf(earlier, index);
    return test.operator.endsWith('=') ? bound > 0 : bound >= 0;
  }

  function isFuture(part: Term, index: Offset): boolean {
    if (part.kind === 'reference') return index >= 0 && part.definition.skill?.isOutcome === true;
    if (part.kind === 'where') return asksForLater(part.test, part.cursor, index);
    if ('from' in part) return offsetOf(part.from, index) > 0;
    if (part.kind === 'timeToEvent') return index >= 0;
    if (part.kind !== 'window') return false;
    if (part.side === 'after') return index >= 0;
    return part.length !== undefined && index - fixedAmount(part.length) > 0;
  }

  function findFuture(part: Term, index: Offset): Term | undefined {
    if (isFuture(part, index)) return part;
    if (part.kind === 'at') {
      return findFuture(part.time, index) ?? findFuture(part.value, offsetOf(part.time, index));
    }
    // Its value was looked into where it was written.
    if (part.kind === 'computed') return findFuture(part.row, index);
    if (part.kind === 'reference') {
      const offsets = cleared.get(part.definition.term) ?? new Set();
      // Nested uses of `at` can multiply without end. The evaluator holds the horizon regardless.
      if (offsets.has(index) || offsets.size > 16) return undefined;
      cleared.set(part.definition.term, offsets.add(index));
      return findFuture(part.definition.term, index) && part;
    }
    for (const inner of partsOf(part)) {
      const found = findFuture(inner, index);
      if (found) return found;
    }
    return undefined;
  }

  const future = findFuture(term, 0);
  if (future) {
    throw new Mistake(
      'This looks only after the index, but a variable sees only what was known by then. ' +
        'Make it an outcome, or move the index later.',
      future.span,
    );
  }
}
