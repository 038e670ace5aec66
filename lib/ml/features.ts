import type { FrameColumn } from '../study/frame';
import { shared } from './shared-array';

/**
 * A predictor's value for each row of a partition, with no labels. NaN and -1 mean missing.
 * Levels are numbered alphabetically, whatever order the source had them in.
 */
export type Feature =
  | { kind: 'number'; values: Float64Array }
  | { kind: 'category'; codes: Int32Array; levelCount: number };

export function featureOf(column: FrameColumn, entries: Int32Array): Feature {
  if (column.kind !== 'category') {
    const values = shared.numbers(entries.length);
    entries.forEach((entry, row) => {
      const value = column.values[entry]!;
      values[row] = Number.isFinite(value) ? value : NaN;
    });
    return { kind: 'number', values };
  }

  const places = new Map(column.levels.toSorted().map((level, place) => [level, place]));
  const renumbered = column.levels.map((level) => places.get(level)!);
  const codes = shared.integers(entries.length);
  entries.forEach((entry, row) => {
    const code = column.codes[entry]!;
    codes[row] = code < 0 ? -1 : renumbered[code]!;
  });
  return { kind: 'category', codes, levelCount: column.levels.length };
}

/** The values that are not missing, in rising order. */
export function sortedKnown(values: Float64Array): Float64Array {
  const sorted = values.slice().sort();
  let known = sorted.length;
  while (known > 0 && Number.isNaN(sorted[known - 1])) known--;
  return sorted.subarray(0, known);
}

export function indexOfLargest(values: ArrayLike<number>): number {
  let largest = 0;
  for (let index = 1; index < values.length; index++) {
    if (values[index]! > values[largest]!) largest = index;
  }
  return largest;
}
