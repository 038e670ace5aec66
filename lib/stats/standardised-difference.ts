// Both are absolute, and are not finite when the groups have no spread to measure them by.
import { sum, type Moments } from './descriptive';

/** Over the root of the mean of the two variances (Austin 2009). */
export function differenceOfMeans(a: Moments, b: Moments): number {
  return Math.abs(a.mean - b.mean) / Math.sqrt((a.sd ** 2 + b.sd ** 2) / 2);
}

/**
 * The Mahalanobis distance between two groups' shares of each level (Yang and Dalton 2012). Their
 * mean covariance is that of the mean shares less a term of rank one, so no matrix need be inverted.
 */
export function differenceOfShares(countsA: number[], countsB: number[]): number {
  const sizeA = sum(countsA);
  const sizeB = sum(countsB);
  if (sizeA === 0 || sizeB === 0) return NaN;
  const overlaps = countsA.some((count, level) => count > 0 && countsB[level]! > 0);
  if (!overlaps) return Infinity;

  const distance = sum(
    countsA.map((count, level) => {
      const a = count / sizeA;
      const b = countsB[level]! / sizeB;
      return a + b === 0 ? 0 : (2 * (a - b) ** 2) / (a + b);
    }),
  );
  return Math.sqrt(distance / (1 - distance / 4));
}
