import type { Threshold } from '@/lib/disclosure/policy';
import type { AttritionTally, CohortTally } from '@/lib/disclosure/tally';
import type { Frame } from '@/lib/study/frame';
import { Counter } from './counter';

export function tallyCohort({ personIds, selection }: Frame, threshold: Threshold): CohortTally {
  const counter = new Counter(personIds, selection.person, threshold);
  let left = counter.everyEntry();
  const entered = counter.tally(left);

  const criteria = selection.unknown.map((unknown, place): AttritionTally => {
    const isRemoved = (entry: number) => selection.removedAt[entry] === place + 1;
    const removed = left.filter(isRemoved);
    left = left.filter((entry) => !isRemoved(entry));

    const unknownAre = unknown.some(isRemoved) ? 'removed' : 'left';
    const isUnknown = new Set(unknown);
    const sameWay = unknownAre === 'removed' ? removed : left;
    return {
      left: counter.tally(left),
      removed: counter.tally(removed),
      unknown: counter.tally(unknown),
      unknownAre,
      besideUnknown: counter.tally(sameWay.filter((entry) => !isUnknown.has(entry))),
    };
  });

  return { entered, criteria, cohort: counter.sample(left) };
}
