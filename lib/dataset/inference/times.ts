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
const DAY_THEN_NAME = new RegExp(
  String.raw`^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?([a-z]{3,9})[.,]?[- /]?(\d{4})${CLOCK}`,
  'i',
);
const NAME_THEN_DAY = new RegExp(
  String.raw`^([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})${CLOCK}`,
  'i',
);
const SHORT_YEAR_LAST = /^(\d\d?[-/.]\d\d?[-/.]|\d\d?[- /]?[a-z]{3,9}[- /]?)(\d\d)(?=$|[ T,])/i;
const SHORT_YEAR_FIRST = /^()(\d\d)(?=[-/.]\d\d?[-/.]\d\d?(?:$|[ T,]))/;
const ZONE = /:\d\d(?:\.\d+)? ?(?:Z|UTC|[+-]\d\d(?::?\d\d)?)$/i;
const DATE_SHAPE = /^\d{1,4}([-/.])(?:\d\d?|[a-z]{3})\1\d{1,4}(?:$|[ T])/i;

/**
 * Reads a date or a time as it stands on the clock, in milliseconds; a zone is not applied.
 * A date such as 01/02/2024 is read only when an order is given.
 */
export function readTime(text: string, order?: DateOrder): number | undefined {
  const usual = readIsoTime(text);
  if (usual !== undefined) return usual;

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

/** Two digits as a number, or NaN. */
function pairAt(text: string, index: number): number {
  const tens = text.charCodeAt(index) - 0x30;
  const units = text.charCodeAt(index + 1) - 0x30;
  return tens >= 0 && tens <= 9 && units >= 0 && units <= 9 ? tens * 10 + units : NaN;
}

const monthStarts = new Map<number, number>();

/** `Date.UTC` is slow, and a file has few months. Month 13 is the next January. */
function startOfMonth(year: number, month: number): number {
  const key = year * 12 + month;
  let start = monthStarts.get(key);
  if (start === undefined) monthStarts.set(key, (start = Date.UTC(year, month - 1)));
  return start;
}

/** The quick way for `2024-01-31` and `2024-01-31 08:30:00`, which most large files use throughout. */
export function readIsoTime(text: string): number | undefined {
  const hasClock = text.length === 19;
  if ((!hasClock && text.length !== 10) || text[4] !== '-' || text[7] !== '-') return undefined;
  const year = pairAt(text, 0) * 100 + pairAt(text, 2);
  const month = pairAt(text, 5);
  const day = pairAt(text, 8);
  if (!(year >= 1000 && month >= 1 && month <= 12 && day >= 1)) return undefined;
  const midnight = startOfMonth(year, month) + (day - 1) * DAY;
  if (day > 28 && midnight >= startOfMonth(year, month + 1)) return undefined;
  if (!hasClock) return midnight;

  if ((text[10] !== ' ' && text[10] !== 'T') || text[13] !== ':' || text[16] !== ':')
    return undefined;
  const hour = pairAt(text, 11);
  const minute = pairAt(text, 14);
  const second = pairAt(text, 17);
  if (!(hour <= 23 && minute <= 59 && second <= 59)) return undefined;
  return midnight + ((hour * 60 + minute) * 60 + second) * 1000;
}

/** Reads 20240131. */
export function readCompactDate(text: string): number | undefined {
  if (text.length !== 8) return undefined;
  return readIsoTime(`${text.slice(0, 4)}-${text.slice(4, 6)}-${text.slice(6)}`);
}

export function hasShortYear(text: string): boolean {
  return SHORT_YEAR_LAST.test(text) || SHORT_YEAR_FIRST.test(text);
}

/** Puts a two-digit year in the hundred years that end with `latestYear`. Other text is unchanged. */
export function withFullYear(text: string, latestYear: number, yearFirst: boolean): string {
  return text.replace(yearFirst ? SHORT_YEAR_FIRST : SHORT_YEAR_LAST, (_, before, digits) => {
    return `${before}${latestYear - ((latestYear - Number(digits)) % 100)}`;
  });
}

/** True also of dates that cannot be read, such as 31/02/2024 or one with a two-digit year. */
export function hasDateShape(text: string): boolean {
  return DATE_SHAPE.test(text);
}

export function hasTimeZone(text: string): boolean {
  return ZONE.test(text);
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
