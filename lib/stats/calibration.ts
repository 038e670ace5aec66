import type { Estimate } from '../study/results';
import type { Scored } from './auroc';
import { logisticRegression } from './logistic-regression';

export function brierScore(risk: ArrayLike<number>, outcome: ArrayLike<number>): number {
  let sum = 0;
  for (let row = 0; row < risk.length; row++) sum += (risk[row]! - outcome[row]!) ** 2;
  return sum / risk.length;
}

/**
 * Ideally 1; under 1, the risks are too extreme (Cox 1958). Scores are log odds. Null when they
 * are all alike or separate the outcomes.
 */
export function calibrationSlope({ score, outcome, patient }: Scored): Estimate | null {
  return logisticRegression({ terms: [score], outcome, patient })?.[1] ?? null;
}

/**
 * Calibration-in-the-large, with the slope held at 1 (Van Calster et al. 2019). Ideally 0; above
 * 0, the risks are too low. Scores are log odds.
 */
export function calibrationIntercept({ score, outcome, patient }: Scored): Estimate | null {
  return logisticRegression({ terms: [], offset: score, outcome, patient })?.[0] ?? null;
}
