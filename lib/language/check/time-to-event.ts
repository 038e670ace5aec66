import type { Mapping } from '@/lib/dataset/mapping';
import { traitsOf } from './derived';
import { derivedTable } from '../derived';
import { expectCount, expectKind, expectNamed } from './expect';
import { expectLength } from './method';
import { Mistake } from '../mistake';
import { cursorTerm, findField, type CheckPart } from './scope';
import type { Name, SyntaxOf } from '../syntax/syntax';
import { makeTerm, sourceOf, type Term } from '../term';
import { typeName } from '../types';

const USAGE = '.time_to_event(within: 365d, until: record_end)';

function eventTimeOf(events: Term, { span }: Name): Term {
  if (events.type.kind === 'time') return events;
  const isTimed = events.type.kind === 'rows' && events.type.table.roles.time !== undefined;
  if (isTimed) return findField(cursorTerm(sourceOf(events), span), 'time', span)!;
  throw new Mistake(
    `.time_to_event() works on a time, or on rows that have one, but what comes before it is ${typeName(events.type)}.`,
    span,
  );
}

export function checkTimeToEvent(
  { name, args, named: given, span }: SyntaxOf<'method'>,
  events: Term,
  check: CheckPart,
  mapping: Mapping,
): Term {
  const time = eventTimeOf(events, name);
  if (args[0]) throw new Mistake(`Give this a name, as in ${USAGE}.`, args[0].span);
  const named = expectNamed(name, given, ['within', 'until']);
  expectCount(name, named.size, 1, 2, `${USAGE}, or one of the two`);
  const [horizon, censoring] = [named.get('within'), named.get('until')];
  const within = horizon && expectLength(check(horizon.value), 'Follow-up');
  const until = censoring && expectKind(check(censoring.value), 'time');

  // A closed index would show through the days to a known time.
  const index = check({ kind: 'name', name: { ...name, text: 'index', quoted: false }, span });
  const { closed, afterOutcome } = traitsOf(
    [time, within, until, index].filter((part) => part !== undefined),
    mapping,
  );
  const test = { type: 'boolean', afterOutcome } as const;
  const table = derivedTable('timeToEvent', { one: 'follow-up', many: 'follow-ups' }, {}, [
    { name: 'event', ...test },
    { name: 'days', label: 'length in days', type: 'number', unit: 'days', closed, afterOutcome },
    ...(within ? [{ name: 'by_horizon', label: 'event by the horizon', ...test }] : []),
  ]);
  const type = { kind: 'row', table, isEntry: false } as const;
  return makeTerm({ kind: 'timeToEvent', events, within, until }, type, span);
}
