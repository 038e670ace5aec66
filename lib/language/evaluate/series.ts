import { DAY, MINUTE } from '../calendar';
import { addDecimals, compareDecimals } from '../decimal';
import { finite } from './operators';
import type { Machine, Rows, Run } from './machine';
import type { SeriesName, TermOf } from '../term';

interface Point {
  time: number;
  value: number;
}

/** There is at least one point. `length` is the slope's unit of time, or the longest hold. */
type Summary = (points: Point[], length: number, threshold: number) => number;

/** Fits of decimals carry rounding error, and a slope of exactly 0.3 a day must pass `>= 0.3`. */
const DIGITS = 12;

function sumOf(points: Point[], part: (point: Point, place: number) => number): number {
  return points.reduce((sum, point, place) => sum + part(point, place), 0);
}

/** Each value holds until the next. The last has no next, and so holds for no time. */
function heldFor(points: Point[], place: number, hold: number): number {
  const next = points[place + 1];
  return next ? Math.min(next.time - points[place]!.time, hold) : 0;
}

/** Ordinary least squares. Measured from the first point, so that level values give exactly 0. */
function slope(points: Point[], per: number): number {
  const first = points[0]!;
  const middle = sumOf(points, ({ time }) => time - first.time) / points.length;
  const spread = ({ time }: Point) => time - first.time - middle;
  const rise = sumOf(points, (point) => spread(point) * addDecimals(point.value, -first.value));
  return Number(((per * rise) / sumOf(points, (point) => spread(point) ** 2)).toPrecision(DIGITS));
}

function timeWeightedMean(points: Point[], hold: number): number {
  const total = sumOf(points, (_, place) => heldFor(points, place, hold));
  if (total === 0) return sumOf(points, ({ value }) => value) / points.length;
  return sumOf(points, ({ value }, place) => value * heldFor(points, place, hold)) / total;
}

function minutesWhere(side: -1 | 1): Summary {
  return (points, hold, threshold) =>
    sumOf(points, ({ value }, place) =>
      Math.sign(compareDecimals(value, threshold)) === side ? heldFor(points, place, hold) : 0,
    ) / MINUTE;
}

const SUMMARIES: Record<SeriesName, Summary> = {
  slope,
  change: (points) =>
    points.length < 2 ? NaN : addDecimals(points.at(-1)!.value, -points[0]!.value),
  time_weighted_mean: timeWeightedMean,
  minutes_below: minutesWhere(-1),
  minutes_above: minutesWhere(1),
};

/** Rows with no time or no value are passed over, as if they were not there. */
export function compileSeries(term: TermOf<'series'>, machine: Machine): Run<number> {
  const rowsOf = machine.compile<Rows>(term.rows);
  const timeOf = machine.compile<number>(term.time);
  const valueOf = machine.compile<number>(term.value);
  const usual = term.name === 'slope' ? DAY : Infinity;
  const lengthOf = term.length ? machine.compile<number>(term.length) : () => usual;
  const thresholdOf = term.threshold ? machine.compile<number>(term.threshold) : () => 0;
  const cell = machine.cellOf(term.cursor);
  const summarise = SUMMARIES[term.name];
  return () => {
    const length = lengthOf();
    const threshold = thresholdOf();
    if (length === null || length <= 0 || threshold === null) return null;
    const points: Point[] = [];
    for (const row of rowsOf() ?? []) {
      cell.row = row;
      const time = timeOf();
      const value = valueOf();
      if (time !== null && value !== null) points.push({ time, value });
    }
    return points.length === 0 ? null : finite(summarise(points, length, threshold));
  };
}
