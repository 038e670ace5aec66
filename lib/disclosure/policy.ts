import type { Tally } from './tally';

/** A bounded draw of about unit spread, always the same for one statistic of one set of patients. */
export type Noise = (statistic: string, fingerprint: number) => number;

export interface Policy {
  access: 'open' | 'approved' | 'exploring';
  /** The dataset's `k`: the fewest distinct patients that a released figure may describe. */
  minimumCell: number;
  noise: Noise;
}

/** What tallying needs to know of a policy. */
export type Threshold = Pick<Policy, 'access' | 'minimumCell'>;

/** Whether so many patients may be shown. On a protected dataset, zero may not. */
export function isEnough(patients: number, policy: Threshold): boolean {
  return policy.access === 'open' || patients >= policy.minimumCell;
}

/** Some, but not enough: the test where zero may be shown, as for missing values. */
export function isFew(patients: number, policy: Threshold): boolean {
  return patients > 0 && !isEnough(patients, policy);
}

export function isLarge(tally: Tally, policy: Threshold): boolean {
  return isEnough(tally.patients, policy);
}

export function isSmall(tally: Tally, policy: Threshold): boolean {
  return isFew(tally.patients, policy);
}
