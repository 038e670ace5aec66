import type { DerivedColumn } from './types';

export function firstFilledTime(...columns: string[]): DerivedColumn {
  return { type: 'time', source: { kind: 'firstFilled', columns } };
}

/** All that can be said of when in its day a fact with only a date was known. */
export function endOfDay(column: string): DerivedColumn {
  return { type: 'time', source: { kind: 'endOfDay', column } };
}

export function timeFrom(table: string, on: string, column: string): DerivedColumn {
  return { type: 'time', source: { kind: 'lookup', table, on, column } };
}
