import { isDeepStrictEqual } from 'node:util';
import type { StoredDataset } from '@/lib/dataset/mapping';
import type { Threshold } from '@/lib/disclosure/policy';
import type { Frame } from '@/lib/study/frame';
import { requestOf } from '@/lib/study/roles';
import { labelOf, type StudySpec } from '@/lib/study/spec';
import { extractFrame } from '../cohort/extract';
import { runTask } from '../threads';
import { numbersIn } from './cases';
import { Counter } from './counter';
import { closeTimes, testResults } from './cut-points';
import { holdsInFew, nearColumns, type NearColumns, type Subject } from './near-columns';
import type task from './near-columns.thread';
import { areNearCohorts, haveSameEntries, membersOf, narrowCriteria } from './near-matches';

/** Up to this many values, a thread would take longer to start than the search does. */
const FEW_VALUES = 20_000;
const EARLIER_VARIABLE = 'a variable of an earlier protocol';
const EARLIER_COHORT = 'the cohort of an earlier protocol';

/** A study, and all that its approval lets anyone describe. */
export interface Described {
  dataset: StoredDataset;
  spec: StudySpec;
  names: string[];
}

/** Where exact results would differ by a few patients. It holds no sizes. */
export interface NearMatches extends NearColumns {
  criteria: number[];
  /** Those of `tests` that hold, or fail, in a few patients. */
  rareTests: string[];
  /** Whether the cohort all but matches one of the earlier ones. */
  earlierCohort: boolean;
}

async function compareWithEarlier(frame: Frame, earlier: Described[], threshold: Threshold) {
  const subjects: Subject[] = [];
  let isNear = false;
  for (const { dataset, spec, names } of earlier) {
    const cohort = await extractFrame(dataset, spec, { names: [], outcomes: [] });
    if (haveSameEntries(frame, cohort)) {
      const { columns } = await extractFrame(dataset, spec, { names, outcomes: [] });
      for (const column of columns.values()) {
        const known = [...frame.columns.values(), ...subjects.map((each) => each.column)];
        if (known.some((other) => isDeepStrictEqual(other, column))) continue;
        subjects.push({ label: EARLIER_VARIABLE, column });
      }
    } else if (areNearCohorts(frame, cohort, threshold)) {
      isNear = true;
    } else {
      const column = membersOf(cohort, frame);
      if (column) subjects.push({ label: EARLIER_COHORT, column });
    }
  }
  return { isNear, subjects: subjects.map((subject) => ({ ...subject, isEarlier: true })) };
}

/** `tests` names further yes-or-no definitions of the spec, which are never released themselves. */
export async function findNearMatches(
  { dataset, spec, names, tests, earlier }: Described & { tests: string[]; earlier: Described[] },
  threshold: Threshold,
): Promise<NearMatches> {
  const { outcomes } = requestOf(spec);
  const frame = await extractFrame(dataset, spec, { names: [...names, ...tests], outcomes });
  const { personIds, person } = frame;
  const counter = new Counter(personIds, person, threshold);
  const before = await compareWithEarlier(frame, earlier, threshold);
  const own = names.map((name) => ({
    label: `“${labelOf(spec, name)}”`,
    column: frame.outcomes.get(name) ?? frame.columns.get(name)!,
  }));
  const subjects = [...own, ...testResults(frame, spec), ...before.subjects];
  const order = { subjects, personIds, person, threshold };
  const { twins, ...sums } =
    person.length * subjects.length <= FEW_VALUES
      ? nearColumns(order)
      : await runTask<typeof task>('near-columns', order);

  return {
    criteria: narrowCriteria(frame, threshold),
    twins: [...twins, ...closeTimes(frame, spec, counter)],
    ...sums,
    rareTests: tests.filter((name) => {
      const truth = numbersIn(frame, name);
      return [0, 1].some((side) => holdsInFew(counter, (entry) => truth[entry] === side));
    }),
    earlierCohort: before.isNear,
  };
}
