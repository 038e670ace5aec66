import { isFew, type Threshold } from '@/lib/disclosure/policy';
import type { Frame, FrameColumn } from '@/lib/study/frame';

/** The criteria, by their places from 0, that remove some patients but too few to show. */
export function narrowCriteria({ selection }: Frame, threshold: Threshold): number[] {
  const removed = selection.unknown.map(() => new Set<number>());
  selection.person.forEach((person, entry) => {
    removed[selection.removedAt[entry]! - 1]?.add(person);
  });
  return [...removed.keys()].filter((place) => isFew(removed[place]!.size, threshold));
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

/** The same patients, as often and in the same order, so that their columns can stand side by side. */
export function haveSameEntries(a: Frame, b: Frame): boolean {
  return (
    a.person.length === b.person.length &&
    a.person.every((each, entry) => a.personIds[each] === b.personIds[b.person[entry]!])
  );
}

/** Which entries of `whole` are of the patients of `part`, if all of those are in it. */
export function membersOf(part: Frame, whole: Frame): FrameColumn | undefined {
  const idsOf = ({ person, personIds }: Frame) => Array.from(person, (each) => personIds[each]!);
  const [members, ids] = [new Set(idsOf(part)), idsOf(whole)];
  if (new Set(ids.filter((id) => members.has(id))).size < members.size) return undefined;
  return { kind: 'boolean', values: Float64Array.from(ids, (id) => Number(members.has(id))) };
}
