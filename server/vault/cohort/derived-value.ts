import { RELATIVE_ORIGIN, type Derivation } from '@/lib/dataset/derivation';
import { when } from './convert';

/** Writes SQL for the rest of the row that a value is derived from. */
export interface RowSql {
  column(name: string): string;
  parameter(value: unknown): string;
}

type Of<Kind> = Extract<Derivation, { kind: Kind }>;

const CLOCK = "'^([01]?[0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9])?$'";
/** Bounded, so that the cast can never overflow. */
const NUMBER = "'^[+-]?([0-9]{1,40}([.][0-9]{0,40})?|[.][0-9]{1,40})([eE][+-]?[0-9]{1,2})?$'";
/** About 950 years. */
const MOST_MINUTES = 500_000_000;

/**
 * SQL for a column that is worked out from others of its own row. A value that cannot be is
 * unknown: it must not fail the whole query.
 */
export function derivedValue(source: Exclude<Derivation, { kind: 'lookup' }>, row: RowSql): string {
  switch (source.kind) {
    case 'prefixed':
      return `(${row.parameter(source.prefix)}::text || ${row.column(source.column)}::text)`;
    case 'firstFilled':
      return `coalesce(${source.columns.map((name) => row.column(name)).join(', ')})`;
    case 'birthDate': {
      const year = `(${row.column(source.yearColumn)} - ${row.column(source.ageColumn)})`;
      return when(`${year} BETWEEN 1 AND 9999`, `make_timestamp(${year}::int, 1, 1, 0, 0, 0)`);
    }
    case 'birthDateAt': {
      const age = row.column(source.ageColumn);
      const lived = `make_interval(years => floor(${age})::int, months => 6)`;
      return when(`${age} BETWEEN 0 AND 150`, `${row.column(source.timeColumn)} - ${lived}`);
    }
    case 'dateFromParts':
      return dateFromParts(source, row);
    case 'timeOrDate':
      return timeOrDate(source, row);
    case 'endOfDay': {
      const time = row.column(source.column);
      return `(CASE WHEN ${isMidnight(time)} THEN ${time} + interval '23:59:59' ELSE ${time} END)`;
    }
    case 'minutes': {
      const minutes = row.column(source.column);
      const time = `timestamp '${RELATIVE_ORIGIN}' + ${minutes} * interval '1 minute'`;
      return when(`abs(${minutes}) <= ${MOST_MINUTES}`, time);
    }
    case 'numberIn': {
      const text = `${row.column(source.column)}::text`;
      return when(`${text} ~ ${NUMBER}`, `${text}::float8`);
    }
    case 'recoded': {
      const values = `${row.parameter(JSON.stringify(source.values))}::text::jsonb`;
      return `(${values} ->> ${row.column(source.column)}::text)`;
    }
    case 'onlyWhere': {
      const values = `${row.parameter(source.values)}::text[]`;
      const test = `${row.column(source.testColumn)}::text = ANY(${values})`;
      return when(test, row.column(source.column));
    }
  }
}

function isMidnight(time: string): string {
  return `${time}::time = time '00:00'`;
}

function dateFromParts(source: Of<'dateFromParts'>, row: RowSql): string {
  // Some exports write 0 for a part that they have withheld.
  const partOrFirst = (name?: string) =>
    name === undefined ? '1' : `coalesce(nullif(${row.column(name)}, 0), 1)`;
  const year = row.column(source.yearColumn);
  const month = partOrFirst(source.monthColumn);
  const day = partOrFirst(source.dayColumn);
  const first = `make_timestamp(${year}::int, ${month}::int, 1, 0, 0, 0)`;
  const date = `(${first} + make_interval(days => ${day}::int - 1))`;
  return when(
    `${year} BETWEEN 1 AND 9999 AND ${month} BETWEEN 1 AND 12 AND ${day} BETWEEN 1 AND 31`,
    when(`date_part('day', ${date}) = ${day}`, date),
  );
}

function timeOrDate(source: Of<'timeOrDate'>, row: RowSql): string {
  const date = row.column(source.dateColumn);
  const time = source.timeColumn && row.column(source.timeColumn);
  const clock = source.clockColumn && `${row.column(source.clockColumn)}::text`;
  const choices = [
    time && when(`NOT ${isMidnight(time)}`, time),
    clock && when(`${clock} ~ ${CLOCK}`, `date_trunc('day', ${date}) + ${clock}::interval`),
    date,
    time,
  ];
  return `coalesce(${choices.filter(Boolean).join(', ')})`;
}
