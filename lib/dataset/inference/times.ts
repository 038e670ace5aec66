export type DateOrder = 'dayFirst' | 'monthFirst';

const DAY = 86_400_000;
const MONTHS = [
  'january',
  'february',
  'march',
  'april',
  'may',
  'june',
  'july',
  'august',
  'september',
  'october',
  'november',
  'december',
];

const CLOCK = String.raw`(?:(?:T|,? +|:)(\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)? ?([ap]m)? ?(?:Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$`;
const YEAR_FIRST = new RegExp(String.raw`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)${CLOCK}`, 'i');
const YEAR_LAST = new RegExp(String.raw`^(\d\d?)[-/.](\d\d?)[-/.](\d{4})${CLOCK}`, 'i');
const DAY_THEN_NAME = new RegExp(String.raw`^(\d\d?)[- /]?([a-z]{3,9})[- /]?(\d{4})${CLOCK}`, 'i');
const NAME_THEN_DAY = new RegExp(String.raw`^([a-z]{3,9})\.? (\d\d?),? (\d{4})${CLOCK}`, 'i');
const ZONE = /:\d\d(?:\.\d+)? ?(?:Z|UTC|[+-]\d\d(?::?\d\d)?)$/i;
const DATE_SHAPE = /^\d{1,4}([-/.])(?:\d\d?|[a-z]{3})\1\d{1,4}(?:$|[ T])/i;

/**
 * Reads a date or a time as it stands on the clock, in milliseconds; a zone is not applied.
 * A date such as 01/02/2024 is read only when an order is given.
 */
export function readTime(text: string, order?: DateOrder): number | undefined {
  let parts = YEAR_FIRST.exec(text);
  if (parts) return timeOf(Number(parts[1]), Number(parts[2]), Number(parts[3]), parts);

  parts = YEAR_LAST.exec(text);
  if (parts && order) {
    const [day, month] = order === 'dayFirst' ? [parts[1], parts[2]] : [parts[2], parts[1]];
    return timeOf(Number(parts[3]), Number(month), Number(day), parts);
  }

  parts = DAY_THEN_NAME.exec(text);
  if (parts) return timeOf(Number(parts[3]), monthNamed(parts[2]), Number(parts[1]), parts);

  parts = NAME_THEN_DAY.exec(text);
  if (parts) return timeOf(Number(parts[3]), monthNamed(parts[1]), Number(parts[2]), parts);
  return undefined;
}

/** True also of dates that cannot be read, such as 31/02/2024 or one with a two-digit year. */
export function hasDateShape(text: string): boolean {
  return DATE_SHAPE.test(text);
}

export function hasTimeZone(text: string): boolean {
  return ZONE.test(text);
}

export function endOfDay(time: number): number {
  return Math.floor(time / DAY) * DAY + DAY - 1000;
}

function monthNamed(name = ''): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function timeOf(year: number, month: number, day: number, parts: string[]): number | undefined {
  if (year < 1000 || month < 1 || month > 12 || day < 1) return undefined;
  const midnight = Date.UTC(year, month - 1, day);
  if (day > 28 && midnight >= Date.UTC(year, month, 1)) return undefined;
  if (parts[4] === undefined) return midnight;

  let hour = Number(parts[4]);
  const minute = Number(parts[5]);
  const second = Number(parts[6] ?? 0);
  const halfOfDay = parts[8]?.toLowerCase();
  if (hour > (halfOfDay ? 12 : 23) || minute > 59 || second > 59) return undefined;
  if (halfOfDay) hour = (hour % 12) + (halfOfDay === 'pm' ? 12 : 0);
  const milliseconds = parts[7] ? Math.round(Number(parts[7]) * 1000) : 0;
  return midnight + ((hour * 60 + minute) * 60 + second) * 1000 + milliseconds;
}
