import type { StudyReading } from '../reading';
import type { StudySpec } from '../spec';

export type Keep = 'first' | 'last';

/** Undefined if every entry is kept, in which case the attrition list has no step for it. */
export function keepOf({ cohort }: Pick<StudySpec, 'cohort'>): Keep | undefined {
  return cohort.keep === 'all' ? undefined : cohort.keep;
}

/** The last step of the attrition list: "First eligible ICU stay of each patient". */
export function keepLabel(keep: Keep, noun: StudyReading['noun']): string {
  const entry = noun.one === 'patient' ? 'entry' : noun.one;
  return `${keep === 'first' ? 'First' : 'Last'} eligible ${entry} of each patient`;
}

/**
 * For each entry that is `left`, whether it is the one that its person keeps: by index, and then
 * in the entries' own order. With no `index` at all, their order decides alone. As with `.first()`,
 * one whose index is blank is never chosen: its answer is NaN, for unknown.
 */
export function keepTest(
  keep: Keep,
  left: Int32Array,
  person: Int32Array,
  index: Float64Array = new Float64Array(person.length),
): Float64Array {
  const truths = new Float64Array(person.length);
  let chosen = -1;
  for (const entry of left) {
    if (Number.isNaN(index[entry])) {
      truths[entry] = NaN;
      continue;
    }
    if (chosen >= 0 && person[chosen] === person[entry]) {
      const isEarlier = index[entry]! < index[chosen]!;
      if (isEarlier !== (keep === 'first')) continue;
      truths[chosen] = 0;
    }
    chosen = entry;
    truths[entry] = 1;
  }
  return truths;
}
