import { filterWords, linkOf, takeApart, type Filter } from './sets';
import { asOperand, type Voice } from './voice';
import { hasOneRowEach } from '../check/scope';
import { isColumnOf, unnamed, type Term } from '../term';
import { columnWords, TIME_RELATIONS, withArticle } from '../wording';

/** "a date of death no later than the index", for the tests that can be put so. */
function findingWords({ test, cursor }: Filter, voice: Voice): string | undefined {
  const named = (part: Term) =>
    isColumnOf(part, cursor) ? withArticle(columnWords(cursor.table, part.column)) : undefined;
  if (test.kind === 'not' && test.operand.kind === 'call' && test.operand.name === 'missing') {
    return named(test.operand.args[0]!);
  }
  if (test.kind !== 'compare' || test.right.type.kind !== 'time') return undefined;
  const finding = named(test.left);
  const relation = TIME_RELATIONS[test.operator];
  if (!finding || !relation) return undefined;
  return `${finding} ${relation} ${asOperand(test.right, { ...voice, subject: cursor })}`;
}

/**
 * Reads `.exists()` where there is only one row to look at: the patient's, or the entry's admission.
 * "Shows" is exact, since a blank makes the answer no rather than unknown.
 */
export function recordClause(rows: Term, voice: Voice, negated: boolean): string | undefined {
  const { base, filters, windows } = takeApart(rows);
  const whole = unnamed(base);
  if (whole.kind !== 'table' || windows.length > 0) return undefined;
  const links = filters.map((filter) => linkOf(filter, voice));
  const link = links.find((candidate) => candidate?.isSame && candidate.isOwnKey);
  if (!link && !hasOneRowEach(whole.table, voice.mapping)) return undefined;
  const tests = filters.filter((_, place) => !link || links[place] !== link);
  if (tests.length === 0) return undefined;

  const record = link ? `the record of ${link.target}` : 'the patient’s record';
  const verb = negated ? 'does not show' : 'shows';
  const finding = tests.length === 1 ? findingWords(tests[0]!, voice) : undefined;
  if (finding) return `${record} ${verb} ${finding}`;
  const clause = filterWords(tests, voice);
  return `${record} ${verb} that ${rows === voice.closing ? clause : `(${clause})`}`;
}
