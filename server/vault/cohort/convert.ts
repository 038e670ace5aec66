// SQL that reads a value of one type as another. PostgreSQL 15 has no cast that fails softly, and a
// failed cast quotes its value, so each is guarded by a test that only a castable value passes.
import pg from 'pg';
import type { ColumnType } from '@/lib/dataset/mapping';

const literal = pg.escapeLiteral;

// These patterns mean the same to JavaScript and to PostgreSQL.
/** Bounded, so that the cast can neither overflow nor underflow. */
const NUMBER = '^[+-]?([0-9]{1,100}([.][0-9]{0,100})?|[.][0-9]{1,100})([eE][+-]?[0-9]{1,2})?$';
const FOURS = '0[48]|[2468][048]|[13579][26]';
const LEAP_YEAR = `([0-9]{2}(${FOURS})|(${FOURS})00)`;
const CLOCK = '[ T]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]{1,9})?)?';
/** As on import, a zone is allowed and not applied. */
const ZONE = '(Z|[+-](0[0-9]|1[0-4])(:?[0-5][0-9])?)';

function datePattern(dash: string): string {
  const days = [
    `(0[1-9]|1[0-2])${dash}(0[1-9]|1[0-9]|2[0-8])`,
    `(0[13-9]|1[0-2])${dash}(29|30)`,
    `(0[13578]|1[02])${dash}31`,
  ];
  return `((?!0000)[0-9]{4}${dash}(${days.join('|')})|${LEAP_YEAR}${dash}02${dash}29)`;
}

/** Year first, since nothing here could tell day first from month first. */
const TIME = `^(${datePattern('-')}(${CLOCK}${ZONE}?)?|${datePattern('')})$`;
const YES = ['true', 't', 'yes', 'y', '1'];
const NO = ['false', 'f', 'no', 'n', '0'];

export function isTextual(type: ColumnType): boolean {
  return type === 'text' || type === 'code';
}

export function when(test: string, value: string): string {
  return `(CASE WHEN ${test} THEN ${value} END)`;
}

/** `value` is text, a finite `float8`, a `timestamp` or a `boolean`, as `from` says. */
export function converted(value: string, from: ColumnType, to: ColumnType): string {
  if (from === to || (isTextual(from) && isTextual(to))) return value;
  if (from === 'boolean' && to === 'number') return `${value}::int::float8`;
  const text = asText(value, from);
  const trimmed = `btrim(${text})`;
  switch (to) {
    case 'text':
    case 'code':
      return `(${text} COLLATE "C")`;
    case 'number':
      return when(`${trimmed} ~ '${NUMBER}'`, `${trimmed}::float8`);
    case 'time':
      return when(`${trimmed} ~ '${TIME}'`, `${trimmed}::timestamp`);
    case 'boolean': {
      const isAmong = (words: string[]) => `lower(${trimmed}) IN (${words.map(literal).join()})`;
      return `(CASE WHEN ${isAmong(YES)} THEN true WHEN ${isAmong(NO)} THEN false END)`;
    }
  }
}

function asText(value: string, type: ColumnType): string {
  switch (type) {
    case 'number':
      // A long whole number would otherwise be written with an exponent.
      return `(CASE WHEN ${value} = trunc(${value}) AND abs(${value}) < 9e18
                    THEN ${value}::int8::text ELSE ${value}::text END)`;
    case 'time':
      return `replace(to_char(${value}, 'YYYY-MM-DD HH24:MI:SS'), ' 00:00:00', '')`;
    default:
      return `${value}::text`;
  }
}

/** Whether `converted` would make a value of this text. */
export function converts(text: string, to: ColumnType): boolean {
  if (isTextual(to)) return true;
  if (to === 'boolean') return [...YES, ...NO].includes(text.toLowerCase());
  return new RegExp(to === 'number' ? NUMBER : TIME).test(text);
}

/** The test that a value is one of these codes. A code that is not of its type matches nothing. */
export function isOneOf(value: string, type: ColumnType, codes: string[]): string {
  const fitting = codes.filter((code) => converts(code, type));
  if (fitting.length === 0) return 'false';
  const constants = fitting.map((code) =>
    type === 'boolean' ? String(YES.includes(code.toLowerCase())) : literal(code),
  );
  return `${value} IN (${constants.join(', ')})`;
}
