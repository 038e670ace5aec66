import { isDerived } from '@/lib/language/derived';
import { conjunctsOf, findPart, isColumnOf, tableOf, unnamed } from '@/lib/language/term';
import type { Cursor, Term } from '@/lib/language/term';

function setsLatestTime(test: Term, cursor: Cursor, index: Term): boolean {
  if (test.kind !== 'compare' || !test.operator.startsWith('<')) return false;
  const { left, right } = test;
  if (!isColumnOf(left, cursor) || left.column.name !== cursor.table.roles.time) return false;
  if (right.kind === 'index') return true;
  const isEntryStart =
    right.kind === 'field' &&
    right.row.kind === 'entry' &&
    right.column.name === tableOf(right.row).roles.time;
  // An index that is taken back from some time may lie before the entry starts.
  return isEntryStart && !(index.kind === 'arithmetic' && index.operator === '-');
}

/** Whether a set's own words already confine it to the past. */
function isPast(term: Term, index: Term): boolean {
  const set = unnamed(term);
  if (set.kind === 'window' && set.side === 'before') return true;
  if ('to' in set && set.to.kind === 'index') return true;
  if (set.kind === 'union') return set.sets.every((operand) => isPast(operand, index));
  if (set.kind === 'where') {
    if (conjunctsOf(set.test).some((test) => setsLatestTime(test, set.cursor, index))) return true;
  }
  return 'rows' in set && isPast(set.rows, index);
}

/** Whether the horizon may hide something that a term's reading seems to take in. */
export function mayBeHidden(term: Term, index: Term): boolean {
  const indexColumn = index.kind === 'field' && index.row.kind === 'entry' && index.column.name;
  function reachesLater(part: Term): boolean {
    if (part.kind === 'at') return true;
    if (part.kind === 'field') {
      if (part.row.kind !== 'entry' && isDerived(tableOf(part.row))) return false;
      const { known } = part.column;
      return known !== undefined && !(part.row.kind === 'entry' && known === indexColumn);
    }
    if (!('rows' in part) || part.type.kind === 'rows') return false;
    return tableOf(part.rows).roles.time !== undefined && !isPast(part.rows, index);
  }
  return findPart(term, reachesLater) !== undefined;
}
