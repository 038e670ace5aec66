import { firstFilledTime, timeFrom } from '../derived';
import type { DerivedColumn, PresetKind, PresetTable } from '../types';

export interface EventTable extends Omit<PresetTable, 'roles'> {
  /** The start of its pair of columns: `visit_start` for `visit_start_date` and `…_datetime`. */
  start: string;
  end?: string;
  /** A column of text that may give the time of day. */
  clock?: string;
  /** The columns that tell how it ended. */
  knownAtEnd?: string;
  /** The column that says where a row came from, if it may have come from a bill. */
  provenance?: string;
  roles: Omit<PresetTable['roles'], 'person' | 'time' | 'end'>;
}

/** "EHR billing record" and "EHR billing diagnosis". */
const BILLING_TYPES = ['32821', '32019'];

function datesOf(prefix: string | undefined): string {
  return prefix ? `${prefix}_date ${prefix}_datetime` : '';
}

function timeOf(prefix: string, clockColumn?: string): DerivedColumn {
  const [dateColumn, timeColumn] = [`${prefix}_date`, `${prefix}_datetime`];
  return { type: 'time', source: { kind: 'timeOrDate', dateColumn, timeColumn, clockColumn } };
}

function joined(...lists: (string | undefined)[]): string {
  return lists.filter(Boolean).join(' ');
}

/** A billed code is often dated from the admission, but is assigned only when the visit ends. */
function knownOnceBilled(testColumn: string): Record<string, DerivedColumn> {
  return {
    visit_end: timeFrom('visit_occurrence', 'visit_occurrence_id', 'end_time'),
    billed_time: {
      type: 'time',
      source: { kind: 'onlyWhere', column: 'visit_end', testColumn, values: BILLING_TYPES },
    },
    known_time: firstFilledTime('billed_time', 'start_time'),
  };
}

/** A clinical table whose times each come as a date and an optional datetime. */
export function eventTable(event: EventTable): PresetTable {
  const { start, end, clock, knownAtEnd, provenance, columns, roles, ...rest } = event;
  const shared: Partial<Record<PresetKind, string>> = {
    identifier: joined(rest.key, 'person_id', columns.identifier),
    time: joined(datesOf(start), datesOf(end), columns.time),
  };
  return {
    ...rest,
    columns: { ...columns, ...shared },
    derived: {
      start_time: timeOf(start, clock),
      ...(end && { end_time: timeOf(end) }),
      ...(provenance && knownOnceBilled(provenance)),
      ...rest.derived,
    },
    knownAt: {
      ...(end && { end_time: joined('end_time', datesOf(end), knownAtEnd) }),
      ...(provenance && { visit_end: 'visit_end' }),
    },
    roles: {
      person: 'person_id',
      time: 'start_time',
      ...(end && { end: 'end_time' }),
      ...(provenance && { known: 'known_time' }),
      ...roles,
    },
  };
}
