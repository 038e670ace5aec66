import type { Estimate } from '../study/results';
import { Z_95 } from './distributions';

/** A proportion with its 95% score interval (Wilson 1927). */
export function wilsonInterval(successes: number, trials: number): Estimate {
  const estimate = successes / trials;
  const weight = Z_95 ** 2 / trials;
  const centre = (estimate + weight / 2) / (1 + weight);
  const variance = (estimate * (1 - estimate)) / trials + weight / (4 * trials);
  const margin = (Z_95 * Math.sqrt(variance)) / (1 + weight);
  return {
    estimate,
    low: successes === 0 ? 0 : centre - margin,
    high: successes === trials ? 1 : centre + margin,
  };
}
