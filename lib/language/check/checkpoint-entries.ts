// A cohort's checkpoints are bounded by what is written, before any row is read. A patient with too
// many would otherwise drop out unseen, and a refusal that depended on rows could reveal one of them.
import { isDerived } from '../derived';
import { fixedAmount } from './method';
import { Mistake } from '../mistake';
import { MAX_CHECKPOINTS, unnamed, type Term, type TermOf } from '../term';
import { termKey } from '../term-key';

/** A time without the fixed lengths that are added to it, and their sum. */
function unshifted(term: Term): [time: Term, shift: number] {
  const time = unnamed(term);
  if (time.kind !== 'arithmetic') return [time, 0];
  const isTimeFirst = time.left.type.kind === 'time';
  const length = fixedAmount(isTimeFirst ? time.right : time.left);
  if (Number.isNaN(length)) return [time, 0];
  const [base, shift] = unshifted(isTimeFirst ? time.left : time.right);
  return [base, shift + (time.operator === '-' ? -length : length)];
}

/** The furthest that `to` can be after `from`, whatever the data. */
function longestBetween(from: Term, to: Term): number {
  const [[start, early], [end, late]] = [unshifted(from), unshifted(to)];
  if (termKey(start) === termKey(end)) return late - early;
  if (end.kind === 'call' && end.name === 'min') {
    return late + Math.min(...end.args.map((arg) => longestBetween(from, arg)));
  }
  const distance = fixedAmount(end) + late - fixedAmount(start) - early;
  return Number.isNaN(distance) ? Infinity : distance;
}

function mostOf({ from, to, every, span }: TermOf<'checkpoints'>): number {
  const most = Math.floor(Math.max(0, longestBetween(from, to)) / fixedAmount(every)) + 1;
  if (most <= MAX_CHECKPOINTS) return most;
  throw new Mistake(
    `As entries, checkpoints must be sure to number at most ${MAX_CHECKPOINTS} for each patient. ` +
      'Use a fixed step and limit the period, as in checkpoints(from, min(to, from + 30d), 12h).',
    span,
  );
}

function sourcesOf(rows: Term): Term[] {
  if (rows.kind === 'reference') return [rows.definition.term];
  if (rows.kind === 'union') return rows.sets;
  if (rows.kind === 'at') return [rows.value];
  if (rows.kind === 'call') return rows.args;
  return 'rows' in rows ? [rows.rows] : [];
}

/** The most entries that checkpoints can give one patient. Throws if any of them have no bound. */
export function mostCheckpointsIn(entry: Term, done = new Map<Term, number>()): number {
  if (!('table' in entry.type) || !isDerived(entry.type.table)) return 0;
  if (entry.kind === 'checkpoints') return mostOf(entry);
  if (!done.has(entry)) {
    const most = sourcesOf(entry).reduce((sum, rows) => sum + mostCheckpointsIn(rows, done), 0);
    done.set(entry, entry.kind === 'pick' ? Math.min(most, 1) : most);
  }
  return done.get(entry)!;
}
