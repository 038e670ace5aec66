import { DAY_MS, momentStyle, type NumberStyle } from '../cell-text';

const EPOCH = Date.UTC(1960, 0, 1);

/** The months that began just after a leap second. `%tC` counts those seconds, and `%tc` does not. */
const AFTER_LEAP_SECONDS = [
  ...[1972, 1981, 1982, 1983, 1985, 1992, 1993, 1994, 1997, 2012, 2015].map((year) =>
    Date.UTC(year, 6),
  ),
  ...[
    1973, 1974, 1975, 1976, 1977, 1978, 1979, 1980, 1988, 1990, 1991, 1996, 1999, 2006, 2009, 2017,
  ].map((year) => Date.UTC(year, 0)),
].sort((a, b) => a - b);

function withoutLeapSeconds(milliseconds: number): number {
  let moment = EPOCH + milliseconds;
  for (const start of AFTER_LEAP_SECONDS) if (moment >= start) moment -= 1000;
  return moment;
}

/** A week, a month, a quarter or a half-year is given as its first day. */
const STYLES: Record<string, NumberStyle> = {
  c: momentStyle((milliseconds) => EPOCH + milliseconds),
  C: momentStyle(withoutLeapSeconds),
  d: momentStyle((days) => EPOCH + Math.floor(days) * DAY_MS),
  w: momentStyle((weeks) => {
    const years = Math.floor(weeks / 52);
    return Date.UTC(1960 + years, 0, 1 + 7 * (weeks - years * 52));
  }),
  m: momentStyle((months) => Date.UTC(1960, months)),
  q: momentStyle((quarters) => Date.UTC(1960, quarters * 3)),
  h: momentStyle((halves) => Date.UTC(1960, halves * 6)),
};

/** Undefined for a display format that is not a date's. `%d` is the old spelling of `%td`. */
export function dateStyleOf(format: string): NumberStyle | undefined {
  const [, unit = '', old] = /^%-?(?:t([cCdwmqh])|(d))/.exec(format) ?? [];
  return STYLES[old ?? unit];
}
