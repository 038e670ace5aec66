import { formatFixed } from '../present/format';

/** Numbers are binned as they are, and times as months since January of the year 0. */
export type Axis = 'number' | 'wholeNumber' | 'month';

const MOST_BINS = 20;
const MONTH_WIDTHS = [1, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000];
const MONTH_NAMES = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

/** The narrowest of 1, 2 or 5 times a power of ten that is at least `least`. */
function roundWidth(least: number): number {
  const exponent = Math.floor(Math.log10(least));
  const widths = [1, 2, 5, 10].map((lead) => Number(`${lead}e${exponent}`));
  return widths.find((width) => width >= least) ?? widths.at(-1)!;
}

function widthFor(axis: Axis, low: number, high: number): number {
  const least = high / MOST_BINS - low / MOST_BINS;
  if (axis === 'month') return MONTH_WIDTHS.find((width) => width >= least) ?? 12_000;
  // Edges keep twelve digits, so a finer grid would fall in on itself.
  const finest = Math.max(Math.abs(low), Math.abs(high)) / 1e9;
  return roundWidth(Math.max(least, finest, axis === 'wholeNumber' ? 1 : 1e-300));
}

/**
 * The edges between bins: multiples of a round width, above `low` and up to `high`. The data
 * chooses the grid but no edge, and the outer bins are open, so that neither ends at an extreme.
 */
export function edgesBetween(axis: Axis, low: number, high: number): number[] {
  if (!(low < high)) return [];
  const width = widthFor(axis, low, high);
  const first = Math.floor(low / width);
  // Twelve digits drop the dust of 3 × 0.1.
  return Array.from({ length: MOST_BINS + 2 }, (_, step) =>
    Number(((first + step) * width).toPrecision(12)),
  ).filter((edge) => edge > low && edge <= high);
}

function numberText(value: number): string {
  const [digits = '', exponent] = value.toExponential().split('e');
  if (Math.abs(Number(exponent)) > 12) return value.toExponential().replaceAll('-', '−');
  const places = (digits.split('.')[1]?.length ?? 0) - Number(exponent);
  const text = formatFixed(value, Math.max(0, places));
  // Four digits go without a separator, as they may be a year.
  return Math.abs(value) < 10_000 ? text.replace(',', '') : text;
}

function monthLabel(from: number | null, to: number | null): string {
  const inYears = (from ?? 0) % 12 === 0 && (to ?? 0) % 12 === 0;
  const text = (month: number) =>
    `${inYears ? '' : `${MONTH_NAMES[month % 12]} `}${Math.floor(month / 12)}`;
  if (from === null) return `Before ${text(to!)}`;
  if (to === null) return `${text(from)} or later`;
  return text(from) === text(to - 1) ? text(from) : `${text(from)} to ${text(to - 1)}`;
}

/** A bin holds `from` and not `to`. Null is an open end. */
export function binLabel(axis: Axis, from: number | null, to: number | null): string {
  if (from === null && to === null) return 'Any value';
  if (axis === 'month') return monthLabel(from, to);
  if (from === null) return `Under ${numberText(to!)}`;
  if (to === null) return `${numberText(from)} or more`;
  if (axis === 'number') return `${numberText(from)} to under ${numberText(to)}`;
  return to - from === 1 ? numberText(from) : `${numberText(from)} to ${numberText(to - 1)}`;
}
