import type { Estimate } from '../study/results';
import { sum } from './descriptive';
import { Z_95 } from './distributions';

/**
 * How many times larger a proportion's variance is for a patient's entries being alike (Kish 1965).
 * Never under 1, so that repeated entries cannot narrow an interval.
 */
export function designEffect(entries: { person: number; hasEvent: boolean }[]): number {
  const share = entries.filter(({ hasEvent }) => hasEvent).length / entries.length;
  const residuals = new Map<number, number>();
  for (const { person, hasEvent } of entries) {
    residuals.set(person, (residuals.get(person) ?? 0) + Number(hasEvent) - share);
  }
  const independent = entries.length * share * (1 - share);
  // With no variation to go by, each patient counts once.
  if (independent === 0 || residuals.size === entries.length)
    return entries.length / residuals.size;
  return Math.max(1, sum([...residuals.values()].map((residual) => residual ** 2)) / independent);
}

/** A proportion with its 95% score interval (Wilson 1927), on `trials / inflation` independent trials. */
export function wilsonInterval(successes: number, trials: number, inflation = 1): Estimate {
  const estimate = successes / trials;
  const effective = trials / inflation;
  const weight = Z_95 ** 2 / effective;
  const centre = (estimate + weight / 2) / (1 + weight);
  const variance = (estimate * (1 - estimate)) / effective + weight / (4 * effective);
  const margin = (Z_95 * Math.sqrt(variance)) / (1 + weight);
  return {
    estimate,
    low: successes === 0 ? 0 : centre - margin,
    high: successes === trials ? 1 : centre + margin,
  };
}
