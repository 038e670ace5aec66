// How things that unfold over time read: a series of values, and the wait for an event.
import { summarisedWords } from './rows';
import { measureOf, setOf } from './sets';
import { asOperand, periodWords, type Voice } from './voice';
import { isColumnOf, isOwnValue, type Term, type TermOf } from '../term';
import { unitOf } from '../units';
import { withArticle } from '../wording';

export function seriesWords(term: TermOf<'series'>, voice: Voice): string {
  const { name, rows, cursor, value, threshold, length } = term;
  const bare = summarisedWords(term, voice);
  const isColumn = isOwnValue(term) ? !measureOf(rows) : isColumnOf(value, cursor);
  const values = isColumn ? `the ${bare}` : bare;
  const hold = length ? `, each value holding for at most ${asOperand(length, voice)}` : '';
  switch (name) {
    case 'slope':
      return `the slope per ${length ? periodWords(length, voice) : 'day'} of ${values}`;
    case 'change':
      return `the change from first to last in ${values}`;
    case 'time_weighted_mean':
      return `the time-weighted mean of ${values}${hold}`;
    case 'minutes_below':
    case 'minutes_above': {
      const unit =
        threshold!.kind === 'literal' && (isOwnValue(term) ? unitOf(rows) : unitOf(value));
      const level = `${asOperand(threshold!, voice)}${unit ? ` ${unit}` : ''}`;
      const side = name === 'minutes_below' ? 'below' : 'above';
      const measure = isOwnValue(term) && measureOf(rows);
      if (!measure) return `the minutes spent ${side} ${level} by ${values}${hold}`;
      return `the minutes with ${measure} ${side} ${level}${setOf(rows, voice).tail}${hold}`;
    }
  }
}

function eventWords({ events }: TermOf<'timeToEvent'>, voice: Voice): string {
  if (events.type.kind !== 'rows') return asOperand(events, voice);
  const { noun, tail } = setOf(events, voice);
  return `the next ${noun.one}${tail}`;
}

/** "from the index to the next stroke, censored at 365 days or at the end of the record" */
function courseWords(term: TermOf<'timeToEvent'>, voice: Voice): string {
  const stops = [term.within, term.until].flatMap((stop) =>
    stop ? [`at ${asOperand(stop, voice)}`] : [],
  );
  return `from ${voice.index} to ${eventWords(term, voice)}, censored ${stops.join(' or ')}`;
}

export function followUpWords(term: TermOf<'timeToEvent'>, voice: Voice): string {
  return `the follow-up ${courseWords(term, voice)}`;
}

/** `.days`, where it comes straight after `.time_to_event()`. */
export function daysToEventWords(field: Term, voice: Voice): string | undefined {
  if (field.kind !== 'field' || field.row.kind !== 'timeToEvent') return undefined;
  if (field.type.kind === 'number') return `the days ${courseWords(field.row, voice)}`;
  return `whether ${voice.clause(field, voice)}`;
}

/** `.event` and `.by_horizon`, likewise. */
export function eventClause(field: Term, voice: Voice, negated: boolean): string | undefined {
  if (field.kind !== 'field' || field.row.kind !== 'timeToEvent') return undefined;
  const { events, within, until } = field.row;
  const set = events.type.kind === 'rows' ? setOf(events, voice) : undefined;
  const subject = set
    ? `there is ${negated ? `no ${set.noun.one}` : withArticle(set.noun.one)}${set.tail}`
    : `${asOperand(events, voice)} ${negated ? 'does not fall' : 'falls'}`;
  const clause = `${subject} ${within ? `within ${asOperand(within, voice)} ` : ''}after ${voice.index}`;
  if (!until) return clause;
  const end = asOperand(until, voice);
  if (field.column.name === 'event') return `${clause}, up to ${end}`;
  return `${clause} (unknown if ${end} comes first)`;
}
