import { sum } from '../stats/descriptive';
import { isFew, isLarge, type Policy } from './policy';
import type { Sample, Tally } from './tally';

export const ROUNDING = 5;
/** The spread of a count's noise, in patients. */
const COUNT_NOISE = 2;
/** For each part, more than noise can make when every patient has one entry. */
const WIDE_GAP = 3 * ROUNDING;

/** The least that a released count, or the gap between two, can be unless it is zero. */
export function smallestCount(policy: Policy): number {
  if (policy.access === 'open') return 0;
  if (policy.access === 'approved') return policy.minimumCell;
  return Math.ceil(policy.minimumCell / ROUNDING) * ROUNDING;
}

/** A set's entries at the policy's precision. Whether it may be shown is for the caller to decide. */
export function countOf(tally: Tally, policy: Policy): number {
  if (policy.access !== 'exploring' || tally.entries === 0) return tally.entries;
  return blur(tally.entries, tally.entries / tally.patients, tally.fingerprint, policy);
}

/** Hidden too when only a few patients repeat, since entries less patients would count them. */
export function patientsOf(sample: Sample, entries: number, policy: Policy): number | null {
  if (!isLarge(sample, policy) || isFew(sample.repeaters, policy)) return null;
  if (policy.access !== 'exploring') return sample.patients;
  if (sample.repeaters === 0) return entries;
  return Math.min(entries, blur(sample.patients, 1, sample.patientFingerprint, policy));
}

/**
 * Counts for the parts of a released total. Noisy parts are nudged, largest first, until they add
 * up, so that no remainder looks like a handful of patients. That uses nothing but noisy figures.
 * Null when the total is too small to give each part the smallest count.
 */
export function countsOfParts(parts: Tally[], total: number, policy: Policy): number[] | null {
  const counts = parts.map((part) => countOf(part, policy));
  if (policy.access !== 'exploring') return counts;

  const largestFirst = [...counts.keys()]
    .filter((place) => counts[place]! > 0)
    .sort((a, b) => counts[b]! - counts[a]!);
  shareOutWideGap(counts, total, policy);
  let gap = total - sum(counts);
  while (gap !== 0) {
    const nudge = Math.sign(gap) * ROUNDING;
    const movable = largestFirst
      .filter((place) => counts[place]! + nudge >= smallestCount(policy))
      .slice(0, Math.ceil(gap / nudge));
    if (movable.length === 0) return null;
    for (const place of movable) counts[place]! += nudge;
    gap -= nudge * movable.length;
  }
  return counts;
}

/**
 * Where patients have hundreds of entries each, so has a total's noise. Even nudges would then swamp
 * a small part, so the gap is first shared by size.
 */
function shareOutWideGap(counts: number[], total: number, policy: Policy): void {
  const before = sum(counts);
  if (Math.abs(total - before) <= WIDE_GAP * counts.length) return;
  for (const [place, count] of counts.entries()) {
    const scaled = Math.round((count * total) / before / ROUNDING) * ROUNDING;
    if (count > 0) counts[place] = Math.max(smallestCount(policy), scaled);
  }
}

function blur(count: number, perPatient: number, fingerprint: number, policy: Policy): number {
  const noisy = count + COUNT_NOISE * perPatient * policy.noise('count', fingerprint);
  return Math.max(smallestCount(policy), Math.round(noisy / ROUNDING) * ROUNDING);
}
