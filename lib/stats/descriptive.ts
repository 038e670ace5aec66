/** The mean is NaN with no values, and the standard deviation with fewer than two. */
export interface Moments {
  n: number;
  mean: number;
  sd: number;
}

/** Welford's (1962) update, which keeps its digits when values are large and close together. */
export function momentsOf(values: Iterable<number>): Moments {
  let n = 0;
  let mean = 0;
  let squares = 0;
  for (const value of values) {
    n += 1;
    const step = value - mean;
    mean += step / n;
    squares += step * (value - mean);
  }
  return { n, mean: n > 0 ? mean : NaN, sd: n > 1 ? Math.sqrt(squares / (n - 1)) : NaN };
}

/** Type 7 of Hyndman and Fan (1996), the default in R and NumPy. NaN with no values. */
export function quantileOfSorted(sorted: ArrayLike<number>, probability: number): number {
  const place = (sorted.length - 1) * probability;
  const below = sorted[Math.floor(place)] ?? NaN;
  const above = sorted[Math.ceil(place)] ?? NaN;
  return below + (place - Math.floor(place)) * (above - below);
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
