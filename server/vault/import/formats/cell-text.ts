// How typed values are spelt, so that every format gives what a clean CSV file would hold.

export const DAY_MS = 86_400_000;
const FIRST_MOMENT = Date.parse('0001-01-01T00:00:00Z');
const END_OF_TIME = Date.parse('+010000-01-01T00:00:00Z');

/** An infinity is spelt out, so that it is questioned and not taken for a missing value. */
export function numberText(value: number): string {
  if (Number.isNaN(value)) return '';
  return Number.isFinite(value) && Math.abs(value) >= 1e21 ? `${BigInt(value)}` : `${value}`;
}

/** The shortest decimal that gives this 32-bit float: 0.1, not 0.10000000149011612. */
export function floatText(value: number): string {
  if (Number.isInteger(value)) return numberText(value);
  for (let digits = 6; digits < 9; digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (Math.fround(shorter) === value) return numberText(shorter);
  }
  return numberText(Number(value.toPrecision(9)));
}

/** From milliseconds since 1970, in no time zone. Undefined outside the years 1 to 9999. */
export function momentText(milliseconds: number): string | undefined {
  const moment = Math.round(milliseconds);
  if (!(moment >= FIRST_MOMENT && moment < END_OF_TIME)) return undefined;
  const iso = new Date(moment).toISOString();
  const date = iso.slice(0, 10);
  if (moment % DAY_MS === 0) return date;
  return `${date} ${iso.slice(11, moment % 1000 === 0 ? 19 : 23)}`;
}

/** A time of day or a duration, whose hours may pass 24. */
export function clockText(milliseconds: number): string | undefined {
  const total = Math.round(Math.abs(milliseconds));
  if (!Number.isSafeInteger(total)) return undefined;
  const hours = String(Math.floor(total / 3_600_000)).padStart(2, '0');
  const rest = new Date(total % 3_600_000).toISOString().slice(13, total % 1000 === 0 ? 19 : 23);
  return `${milliseconds < 0 ? '-' : ''}${hours}${rest}`;
}

/** Trimmed, with one kind of line ending, and without the NUL that PostgreSQL cannot store. */
export function plainText(text: string): string {
  if (!/[\r\0]/.test(text)) return text.trim();
  return text.replaceAll('\0', '').replace(/\r\n?/g, '\n').trim();
}

/** How a statistics package's stored number is to be read, by the format that displays it. */
export interface NumberStyle {
  type?: 'number' | 'time';
  text(value: number): string;
}

export const PLAIN_NUMBER: NumberStyle = { type: 'number', text: numberText };

export const SECONDS_AS_CLOCK: NumberStyle = {
  text: (seconds) => clockText(seconds * 1000) ?? numberText(seconds),
};

/** A value that is no date stays a number, which the import then reports with its place. */
export function momentStyle(toMilliseconds: (value: number) => number): NumberStyle {
  return { type: 'time', text: (value) => momentText(toMilliseconds(value)) ?? numberText(value) };
}
