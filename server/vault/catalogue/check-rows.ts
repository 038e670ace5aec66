import {
  DAYS_AFTER_DEATH,
  OLDEST_AGE,
  PLACEHOLDER_YEAR,
  type Check,
  type Measurement,
} from '@/lib/catalogue/quality/check';
import type { Table } from '@/lib/dataset/mapping';
import { columnNamed } from '@/lib/language/names';
import type { Select } from '../cohort/select';

export interface CheckedTable {
  select: Select;
  table: Table;
  /** The ISO date after which nothing can yet have happened. */
  today: string;
}

type CheckOf<Kind extends Check['kind']> = Extract<Check, { kind: Kind }>;

/** Units that differ in case or spacing are one unit. */
export function plainUnit(unit: string): string {
  return `nullif(lower(replace(${unit}::text, ' ', '')), '')`;
}

/** A query that gives each row's `person`, and `fails`: null where the check does not apply. */
export function checkRows(check: Check, checked: CheckedTable): string {
  const { select, table } = checked;
  const rowsWhere = (fails: string) =>
    `SELECT ${select.person} AS person, ${fails} AS fails FROM ${select.from}`;
  switch (check.kind) {
    case 'duplicateRows': {
      const stored = table.columns.filter(({ source }) => source.kind === 'stored');
      const columns = stored.map(({ name }) => select.column(name));
      return rowsWhere(`row_number() OVER (PARTITION BY ${columns.join(', ')}) > 1`);
    }
    case 'duplicateKey': {
      const key = select.column(check.column);
      return rowsWhere(
        `CASE WHEN ${key} IS NOT NULL THEN count(*) OVER (PARTITION BY ${key}) > 1 END`,
      );
    }
    case 'noPatient':
      return `SELECT coalesce(${select.person}::text, 'row ' || ${select.rowNumber}::text) AS person,
                     ${select.person} IS NULL AS fails FROM ${select.from}`;
    case 'orphan':
      return orphanRows(check, select);
    case 'beforeBirth':
    case 'tooOld':
    case 'afterDeath':
      return lifeRows(check, select);
    case 'mixedUnits':
      return mixedUnitRows(check, select);
    default:
      return rowsWhere(testOf(check, checked));
  }
}

function orphanRows({ column, parent, parentColumn }: CheckOf<'orphan'>, select: Select): string {
  const other = select.beside(parent);
  return `SELECT person, CASE WHEN child.id IS NOT NULL THEN parent.id IS NULL END AS fails
     FROM (SELECT ${select.person} AS person, ${select.column(column)}::text AS id FROM ${select.from}) child
     LEFT JOIN (SELECT DISTINCT ${other.column(parentColumn)}::text AS id FROM ${other.from}) parent
       ON parent.id = child.id`;
}

const LIFE_TESTS = {
  // A date of birth is often known only to the year.
  beforeBirth: `moment < date_trunc('year', life)`,
  tooOld: `moment > life + interval '${OLDEST_AGE + 1} years'`,
  afterDeath: `moment >= date_trunc('day', life) + interval '${DAYS_AFTER_DEATH + 1} days'`,
};

function lifeRows(check: CheckOf<keyof typeof LIFE_TESTS>, select: Select): string {
  const other = select.beside(check.life.table);
  return `SELECT person, ${LIFE_TESTS[check.kind]} AS fails
     FROM (SELECT ${select.person} AS person, ${select.column(check.column)} AS moment FROM ${select.from}) events
     JOIN (SELECT ${other.person} AS person, max(${other.column(check.life.column.name)}) AS life
             FROM ${other.from} GROUP BY 1) lives USING (person)`;
}

function mixedUnitRows({ column, code }: CheckOf<'mixedUnits'>, select: Select): string {
  const rows = `(SELECT ${select.person} AS person, ${select.column(code)} AS code,
                        ${plainUnit(select.column(column))} AS unit FROM ${select.from})`;
  return `SELECT person, unit <> usual AS fails FROM ${rows} r
     JOIN (SELECT DISTINCT ON (code) code, unit AS usual FROM ${rows} r WHERE unit IS NOT NULL
            GROUP BY code, unit ORDER BY code, count(*) DESC, unit) usuals USING (code)`;
}

type RowCheck = CheckOf<
  | 'endsBeforeStart'
  | 'future'
  | 'ancient'
  | 'implausible'
  | 'farValues'
  | 'twoScales'
  | 'missingCodes'
  | 'missingWord'
>;

function testOf(check: RowCheck, { select, table, today }: CheckedTable): string {
  const value = select.column(check.column);
  const number = (given: number) => `${select.parameter(given)}::float8`;
  const isAmong = (codes: number[]) => `${value} = ANY(${select.parameter(codes)}::float8[])`;
  switch (check.kind) {
    case 'endsBeforeStart': {
      const start = select.column(check.start);
      if (columnNamed(table, check.column)?.type !== 'time') return `${value} < ${start}`;
      // An end with no time of day may fall on the day of a start that has one.
      return `${value} < ${start} AND ${value} <> date_trunc('day', ${start})`;
    }
    case 'future':
      // The extra day allows for the time zone.
      return `${value} >= ${select.parameter(today)}::date + 2`;
    case 'ancient':
      return `${value} < date '${PLACEHOLDER_YEAR}-01-02'`;
    case 'missingCodes':
      return isAmong(check.codes);
    case 'missingWord':
      return `${value} = ${select.parameter(check.word)}::text`;
    case 'twoScales': {
      const { small, large } = check.scales;
      return `CASE WHEN ${isAmong(check.except)} OR ${value} <= 0 THEN NULL
                   WHEN ${value} <= ${number(small.upTo)} THEN false
                   WHEN ${value} >= ${number(large.from)} THEN true END`;
    }
    case 'implausible':
    case 'farValues': {
      const [low, high] = check.limits.map(number);
      const measurement = 'measurement' in check ? check.measurement : undefined;
      const applies = `${select.condition(measurement?.filter)} AND NOT ${isAmong(check.except)}`;
      const converted = inOwnUnit(value, measurement, select, table);
      return `CASE WHEN ${applies} THEN ${converted} NOT BETWEEN ${low} AND ${high} END`;
    }
  }
}

function inOwnUnit(
  value: string,
  measurement: Measurement | undefined,
  select: Select,
  table: Table,
) {
  if (!measurement?.scales?.length) return value;
  const cases = measurement.scales.map(({ unit, factor, offset = 0 }) => {
    const fits =
      unit === undefined || table.roles.unit === undefined
        ? String(unit === undefined)
        : `${select.column(table.roles.unit)} = ${select.parameter(unit)}::text`;
    const [times, plus] = [factor, offset].map((given) => `${select.parameter(given)}::float8`);
    return `WHEN ${fits} THEN ${value} * ${times} + ${plus}`;
  });
  return `(CASE ${cases.join(' ')} END)`;
}
