import type { Mapping } from '@/lib/dataset/mapping';
import { Mistake } from '../mistake';
import type { Term } from '../term';

const REASONS = {
  shifted: 'each patient’s dates were moved by a different amount to protect them',
  relative: 'its times are counted from each patient’s own starting point',
};

/**
 * Refuses a call that needs real dates where there are none. A date is only ever of use beside a
 * patient's time, so refusing the date itself covers every way of bringing the two together.
 */
export function requireCalendar(call: Term, { calendar }: Mapping): Term {
  if (!calendar) return call;
  const refusal = (what: string) =>
    new Mistake(
      `${what} means nothing in this dataset, because ${REASONS[calendar]}. ` +
        'Measure from one of the patient’s own times instead, as in index - 30d.',
      call.span,
    );
  if (call.kind === 'literal' && call.type.kind === 'time') throw refusal('A calendar date');
  // A shift is by whole days, and so keeps the time of day.
  if (calendar === 'relative' && call.kind === 'call' && call.name === 'start_of_day') {
    throw refusal('The start of a day');
  }
  return call;
}
