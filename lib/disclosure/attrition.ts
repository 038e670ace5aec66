import type { AttritionStep, CohortResult } from '../study/results';
import { countOf, patientsOf, smallestCount } from './counts';
import { isLarge, isSmall, type Policy } from './policy';
import { combine, type AttritionTally, type CohortTally } from './tally';

/** `labels` names the entry step and then each criterion. */
export function discloseCohort(tally: CohortTally, labels: string[], policy: Policy): CohortResult {
  const counts = stepCounts(tally, policy);
  const entries = counts.at(-1) ?? null;

  const steps = tally.criteria.map((criterion, place): AttritionStep => {
    const before = counts[place] ?? null;
    const left = counts[place + 1] ?? null;
    const step = { label: labels[place + 1]!, entries: left };
    if (before !== null && left !== null) {
      const removed = before - left;
      const sameWay = criterion.unknownAre === 'removed' ? removed : left;
      return { ...step, removed, unknown: unknownCount(criterion, sameWay, policy) };
    }
    // Beside a hidden count only a zero is safe, and only if it is about enough patients.
    const tested = combine([criterion.left, criterion.removed]);
    const zeroOrHidden = (count: number) => (count === 0 && isLarge(tested, policy) ? 0 : null);
    return {
      ...step,
      removed: zeroOrHidden(criterion.removed.entries),
      unknown: zeroOrHidden(criterion.unknown.entries),
    };
  });

  return {
    entries,
    patients: entries === null ? null : patientsOf(tally.cohort, entries, policy),
    attrition: [{ label: labels[0]!, entries: counts[0] ?? null }, ...steps],
  };
}

function leftAt({ entered, criteria }: CohortTally, step: number) {
  return step === 0 ? entered : criteria[step - 1]!.left;
}

function removedBetween({ criteria }: CohortTally, earlier: number, later: number) {
  return combine(criteria.slice(earlier, later).map((criterion) => criterion.removed));
}

/**
 * The steps whose counts can be shown, last first: any two differ by nobody or by enough patients.
 * The final count matters most and then the first, so it is those between that give way.
 */
function shownSteps(tally: CohortTally, policy: Policy): number[] {
  const shown: number[] = [];
  for (let step = tally.criteria.length; step >= 0; step--) {
    if (!isLarge(leftAt(tally, step), policy)) continue;
    const next = shown.at(-1);
    if (next === undefined || !isSmall(removedBetween(tally, step, next), policy)) shown.push(step);
  }

  const clearOfEntry = shown.filter((step) => isLarge(removedBetween(tally, 0, step), policy));
  if (shown.includes(0) || clearOfEntry.length === 0) return shown;
  const sameAsEntry = [...Array(tally.criteria.length).keys()]
    .filter((step) => removedBetween(tally, 0, step).entries === 0)
    .reverse();
  return [...clearOfEntry, ...sameAsEntry];
}

function stepCounts(tally: CohortTally, policy: Policy): (number | null)[] {
  const counts = new Array<number | null>(tally.criteria.length + 1).fill(null);
  let later: { step: number; count: number } | undefined;
  for (const step of shownSteps(tally, policy)) {
    let count = countOf(leftAt(tally, step), policy);
    // Noise must not make the list rise, or make a step look like a few patients.
    if (later) {
      const lostNobody = removedBetween(tally, step, later.step).entries === 0;
      count = lostNobody ? later.count : Math.max(count, later.count + smallestCount(policy));
    }
    counts[step] = count;
    later = { step, count };
  }
  return counts;
}

function unknownCount(criterion: AttritionTally, sameWay: number, policy: Policy): number | null {
  const { unknown, besideUnknown } = criterion;
  if (unknown.entries === 0) return 0;
  if (isSmall(unknown, policy) || isSmall(besideUnknown, policy)) return null;
  if (besideUnknown.entries === 0) return sameWay;
  const count = Math.min(countOf(unknown, policy), sameWay - smallestCount(policy));
  return count >= smallestCount(policy) ? count : null;
}
