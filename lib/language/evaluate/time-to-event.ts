import { DAY } from '../calendar';
import { countBefore, timesOfRows } from './rows';
import type { Machine, Rows, Run } from './machine';
import { tableOf, unnamed, type Term, type TermOf } from '../term';

const CHOICES = ['min', 'max', 'coalesce'];

/** Whether a time is as it was recorded or written, or is chosen from among such times. */
function isAsRecorded(term: Term): boolean {
  const time = unnamed(term);
  if (time.kind === 'call') return CHOICES.includes(time.name) && time.args.every(isAsRecorded);
  if (time.kind === 'aggregate') return isAsRecorded(time.value);
  return time.kind === 'field' || time.kind === 'literal';
}

/** Gives the last moment that a value of this term may stand for. A date alone reads as 00:00. */
function latestOf(term: Term | undefined): (time: number) => number {
  const mayBeDate = term !== undefined && isAsRecorded(term);
  return (time) => (mayBeDate && time % DAY === 0 ? time + DAY - 1 : time);
}

/** Most unknown times have not come. An unknown end of the record means that nobody was watching. */
function recordEndsIn(until: Term): Term[] {
  if (until.kind === 'call' && until.name === 'min') return until.args.flatMap(recordEndsIn);
  if (until.kind !== 'reference') return [];
  const { skill, term } = until.definition;
  return skill?.name === 'record_end' ? [until] : recordEndsIn(term);
}

/** The time of the first event after an index: Infinity if there is none, null if nobody can say. */
function compileNextEvent(events: Term, machine: Machine): (index: number) => number | null {
  if (events.type.kind !== 'rows') {
    const timeOf = machine.compile<number>(events);
    const latest = latestOf(events);
    return (index) => {
      const time = timeOf() ?? Infinity;
      // It happens once, and has already: the patient was never at risk.
      return latest(time) <= index ? null : Math.max(time, index);
    };
  }
  const rowsOf = machine.compile<Rows>(events);
  const timeOf = timesOfRows(events, machine);
  return (index) => {
    const rows = rowsOf();
    if (rows === null) return null;
    const next = rows[countBefore(rows, timeOf, index, true)];
    return next === undefined || Number.isNaN(timeOf(next)) ? Infinity : timeOf(next);
  };
}

export function compileTimeToEvent(term: TermOf<'timeToEvent'>, machine: Machine): Run<number> {
  const { moment } = machine;
  const nextEvent = compileNextEvent(term.events, machine);
  const withinOf = term.within ? machine.compile<number>(term.within) : () => Infinity;
  const untilOf = term.until ? machine.compile<number>(term.until) : () => null;
  const latest = latestOf(term.until);
  const recordEnds = (term.until ? recordEndsIn(term.until) : []).map((end) =>
    machine.compile(end),
  );
  const store = machine.storeOf(tableOf(term));
  const row = (...values: [event: boolean, days: number | null, byHorizon: boolean | null]) =>
    store.add(values.join(), () => ({ values }));

  return () => {
    const { index } = moment;
    // A variable that looks forward from an earlier moment can follow nobody past the entry's index.
    const seenUntil = machine.limited ? moment.entry.index : Infinity;
    const within = withinOf();
    if (index === null || seenUntil === null || within === null || within < 0) return null;
    const next = nextEvent(index);
    if (next === null || recordEnds.some((endOf) => endOf() === null)) return null;

    const until = untilOf() ?? Infinity;
    const followedFor = Math.min(latest(until), seenUntil) - index;
    const daysOf = (length: number) => (length === Infinity ? null : length / DAY);
    if (next !== Infinity && next - index <= Math.min(within, followedFor)) {
      return row(true, daysOf(next - index), true);
    }
    if (within <= Math.max(0, followedFor)) return row(false, daysOf(within), false);
    return row(false, daysOf(Math.max(0, Math.min(until, seenUntil) - index)), null);
  };
}
