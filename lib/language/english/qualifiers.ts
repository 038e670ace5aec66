// Tests of a row that read best straight after its noun, and so need no "where".
import type { Comparison } from '../syntax/syntax';
import { isColumnOf, isValueField, type Cursor, type Term } from '../term';
import { unitOf } from '../units';
import { listWords } from '../wording';

const LEVELS: Partial<Record<Comparison, string>> = {
  '<': 'below',
  '<=': 'of at most',
  '>': 'above',
  '>=': 'of at least',
};

/** "above 2 mg/dL". A row's own value has no unit, so it takes that of its set. */
export function levelWords(test: Term, cursor: Cursor, rows: Term): string | undefined {
  if (test.kind !== 'compare' || test.right.kind !== 'literal') return undefined;
  const { left, right } = test;
  const isOwn = 'row' in left && left.row.kind === 'cursor' && left.row.cursor === cursor;
  const [level, unit] = [LEVELS[test.operator], unitOf(rows)];
  if (!isOwn || !isValueField(left) || right.type.kind !== 'number' || !level) return undefined;
  return [level, right.spelling, unit].filter(Boolean).join(' ');
}

/** "from the list “heart failure”", if that is all that is asked of the row's own code. */
export function codingWords(test: Term, cursor: Cursor): string | undefined {
  if (test.kind !== 'matches' && test.kind !== 'descends') return undefined;
  const { code } = test;
  if (!isColumnOf(code, cursor) || code.column.name !== cursor.table.roles.code) return undefined;
  if (test.kind === 'descends') {
    return test.listLabel && `from ${listWords(test.listLabel)} (with descendants)`;
  }
  const [label, ...others] = test.given?.written.length === 0 ? test.given.listLabels : [];
  return label && others.length === 0 ? `from ${listWords(label)}` : undefined;
}
