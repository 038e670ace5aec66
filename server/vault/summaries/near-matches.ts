import { isFew, type Threshold } from '@/lib/disclosure/policy';
import type { Frame } from '@/lib/study/frame';

/** The criteria, by their places from 0, that remove some patients but too few to show. */
export function narrowCriteria({ selection }: Frame, threshold: Threshold): number[] {
  const removed = selection.unknown.map(() => new Set<number>());
  selection.person.forEach((person, entry) => {
    removed[selection.removedAt[entry]! - 1]?.add(person);
  });
  return [...removed.keys()].filter((place) => isFew(removed[place]!.size, threshold));
}

/** Pairs of numbers or two-valued variables that are the same, or opposite, in all but a few patients. */
export function nearTwins(frame: Frame, threshold: Threshold): [string, string][] {
  const columns = [...frame.columns].flatMap(([name, column]) => {
    if (column.kind !== 'category') return [{ name, values: column.values }];
    if (column.levels.length > 2) return [];
    return [{ name, values: Float64Array.from(column.codes, (code) => (code < 0 ? NaN : code)) }];
  });
  const inFewPatients = (test: (entry: number) => boolean) => {
    const patients = new Set<number>();
    for (let entry = 0; entry < frame.person.length; entry++) {
      if (test(entry) && patients.add(frame.person[entry]!).size >= threshold.minimumCell) break;
    }
    return isFew(patients.size, threshold);
  };

  return columns.flatMap((a, place) =>
    columns.slice(place + 1).flatMap((b): [string, string][] => {
      const differs = (entry: number) => !isSame(a.values[entry]!, b.values[entry]!);
      const isNotOpposite = (entry: number) => !isSame(a.values[entry]!, 1 - b.values[entry]!);
      return inFewPatients(differs) || inFewPatients(isNotOpposite) ? [[a.name, b.name]] : [];
    }),
  );
}

/** Whether a few patients are in one cohort and not the other, or have more entries in one. */
export function areNearCohorts(a: Frame, b: Frame, threshold: Threshold): boolean {
  const surplus = new Map<string, number>();
  const add = ({ person, personIds }: Frame, sign: number) => {
    for (const each of person) {
      const id = personIds[each]!;
      surplus.set(id, (surplus.get(id) ?? 0) + sign);
    }
  };
  add(a, 1);
  add(b, -1);
  return isFew([...surplus.values()].filter((entries) => entries !== 0).length, threshold);
}

function isSame(a: number, b: number): boolean {
  return a === b || (Number.isNaN(a) && Number.isNaN(b));
}
