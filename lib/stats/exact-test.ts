import gammaln from '@stdlib/math-base-special-gammaln';
import { sum } from './descriptive';

/** Enough for any 2 × 2 table and a chart review's small ones, yet quick for a live Table 1. */
const MOST_STEPS = 200_000;
const MOST_CELLS = 100;
/** Equally likely tables differ by rounding error. */
const TIE = 1e-7;

/**
 * Fisher's test for a table of any shape (Freeman and Halton 1951): the chance of every table with
 * these margins that is no likelier than this one. Null when there are too many to list.
 */
export function exactTestP(table: number[][]): number | null {
  const rowTotals = table.map(sum);
  const left = table[0]!.map((_, column) => sum(table.map((row) => row[column]!)));
  if (rowTotals.length * left.length > MOST_CELLS) return null;

  const known = new Map<number, number>();
  const logFactorial = (n: number) => known.get(n) ?? known.set(n, gammaln(n + 1)).get(n)!;
  const logFactorials = (counts: number[]) => sum(counts.map(logFactorial));
  const margins = logFactorials([...rowTotals, ...left]) - logFactorial(sum(rowTotals));
  const observed = logFactorials(table.flat());
  let steps = 0;
  let p = 0;

  /** Tries each count for one cell. `left` is what the columns still hold; `owed`, the row. */
  function fill(row: number, column: number, owed: number, cells: number): void {
    if (row === rowTotals.length - 1) {
      const whole = cells + logFactorials(left);
      if (whole >= observed - TIE) p += Math.exp(margins - whole);
      return;
    }
    if (column === left.length) return fill(row + 1, 0, rowTotals[row + 1]!, cells);
    const most = Math.min(owed, left[column]!);
    const least = Math.max(0, owed - sum(left.slice(column + 1)));
    for (let count = least; count <= most && ++steps <= MOST_STEPS; count++) {
      left[column]! -= count;
      fill(row, column + 1, owed - count, cells + logFactorial(count));
      left[column]! += count;
    }
  }

  fill(0, 0, rowTotals[0]!, 0);
  return steps > MOST_STEPS ? null : Math.min(1, p);
}
