// The rules by which tallies of codes become a list that may be searched.
import { keyOf, sizeOf, type CodeEntry } from '../codes/code-index';
import type { CodeTally } from '../codes/tally';
import { countOf } from './counts';
import { isEnough, isFew, type Policy, type Threshold } from './policy';
import type { Tally } from './tally';

/** Beside a group's listed codes, its full count would show that a few patients have another. */
function countedUnder({ under, underCommon }: CodeTally, threshold: Threshold): Tally {
  return isFew(under.patients - underCommon.patients, threshold) ? underCommon : under;
}

/** Whether it counts patients of other codes than its own, and enough of them to be shown. */
export function isGroup(tally: CodeTally, threshold: Threshold): boolean {
  const { patients } = countedUnder(tally, threshold);
  if (patients === 0 || !isEnough(patients, threshold)) return false;
  return tally.commonBelow.length > 0 || patients > tally.underCommon.patients;
}

/**
 * `names` are the dictionaries', by `keyOf`. A group that no row spells is listed if it has a name
 * or `isCategory` says so. The order goes by released counts, and so tells nothing more.
 */
export function discloseCodes(
  tallies: CodeTally[],
  names: Map<string, string>,
  isCategory: (group: CodeTally) => boolean,
  policy: Policy,
): CodeEntry[] {
  const nameOf = (tally: CodeTally) => names.get(keyOf(tally)) ?? tally.common?.name;
  const exampleOf = ({ commonBelow }: CodeTally) =>
    commonBelow
      .map((tally) => ({ name: nameOf(tally), size: countOf(tally.exactly, policy) }))
      .sort((a, b) => b.size - a.size)
      .find(({ name }) => name !== undefined)?.name;

  const entries = tallies.flatMap((tally): CodeEntry[] => {
    const { common, system } = tally;
    const name = nameOf(tally);
    const hasOthers = isGroup(tally, policy);
    if (!common && !(hasOthers && (name !== undefined || isCategory(tally)))) return [];
    return [
      {
        code: common?.code ?? tally.code,
        system,
        name,
        example: name === undefined ? exampleOf(tally) : undefined,
        patients: common && countOf(tally.exactly, policy),
        under: hasOthers ? countOf(countedUnder(tally, policy), policy) : undefined,
        units: common?.units,
      },
    ];
  });
  return entries.sort((a, b) => sizeOf(b) - sizeOf(a) || (keyOf(a) < keyOf(b) ? -1 : 1));
}

/** With fewer unlisted entries than this, even the answer below would say something of each. */
const FEWEST_UNLISTED = 100;

/**
 * A dictionary may have been cut down to the codes in use, and then to be in it is to be held by
 * someone. So its unlisted entries are searched only if at least half are held by nobody.
 */
export function mayLookUp(counts: { unused: number; rare: number }, { access }: Threshold) {
  const { unused, rare } = counts;
  if (access === 'open') return unused > 0;
  return unused + rare >= FEWEST_UNLISTED && unused >= rare;
}
