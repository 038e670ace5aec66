// Variables whose exact figures could be added or subtracted to leave a few patients.
import { MAX_GROUPS } from '@/lib/disclosure/describe';
import { isFew, isLarge, type Threshold } from '@/lib/disclosure/policy';
import { momentsOf } from '@/lib/stats/descriptive';
import { clustersOf } from '@/lib/stats/regression/clusters';
import { concentratedColumns } from '@/lib/stats/regression/concentration';
import type { Frame, FrameColumn } from '@/lib/study/frame';
import { Counter } from './counter';
import { linesOf, splitByCode } from './lines';

/** The search for sums costs about entries × columns², and is made again after each find. */
const MOST_WORK = 1e9;
const MOST_SEARCHES = 10;

/** Something whose total, or whose counts, an approval would let out. */
export interface Subject {
  label: string;
  column: FrameColumn;
  /** It belongs to another protocol, so it matters only beside something of this one. */
  isEarlier?: boolean;
}

export interface Subjects extends Pick<Frame, 'personIds' | 'person'> {
  subjects: Subject[];
  threshold: Threshold;
}

export interface NearColumns {
  twins: [string, string][];
  sums: string[][];
  /** False if the search for sums had to leave something out. */
  isComplete: boolean;
}

function isSame(a: number, b: number): boolean {
  return a === b || (Number.isNaN(a) && Number.isNaN(b));
}

export function holdsInFew(counter: Counter, test: (entry: number) => boolean): boolean {
  const { person, threshold } = counter;
  const patients = new Set<number>();
  for (let entry = 0; entry < person.length; entry++) {
    if (test(entry) && patients.add(person[entry]!).size >= threshold.minimumCell) break;
  }
  return isFew(patients.size, threshold);
}

/** The same, or opposite, in all but a few patients. */
function areTwins({ column: a }: Subject, { column: b }: Subject, counter: Counter): boolean {
  if (a.kind === 'category' || b.kind === 'category') return false;
  return (
    holdsInFew(counter, (entry) => !isSame(a.values[entry]!, b.values[entry]!)) ||
    holdsInFew(counter, (entry) => !isSame(a.values[entry]!, 1 - b.values[entry]!))
  );
}

function hasManyValues(values: Float64Array): boolean {
  const distinct = new Set<number>();
  return values.some((value) => distinct.add(value).size > MAX_GROUPS);
}

/**
 * The columns whose totals a table would give: a number, or a 0 and 1 for each line as it is
 * pooled. None if the gate would withhold it.
 */
function totalledIn({ column }: Subject, counter: Counter): Float64Array[] {
  if (column.kind !== 'number' || !hasManyValues(column.values)) {
    const lines = linesOf(column, counter);
    const parts = splitByCode(lines, counter.everyEntry()).byCode;
    const areLarge = parts.every((part) => isLarge(counter.tally(part), counter.threshold));
    if (parts.length < 2 || !areLarge) return [];
    if (column.kind !== 'number') {
      const shown = [...parts.keys()].slice(0, MAX_GROUPS);
      return shown.map((line) => Float64Array.from(lines.codes, (code) => Number(code === line)));
    }
  }
  const centre = momentsOf(column.values.filter(Number.isFinite)).mean;
  return [column.values.map((value) => (Number.isFinite(value) ? value : centre))];
}

interface Totalled {
  subject: Subject;
  columns: Float64Array[];
}

/** Those with the fewest columns, in their own order, as far as the work allows. */
function affordable(all: Totalled[], entries: number): Totalled[] {
  let room = Math.sqrt(MOST_WORK / entries);
  const narrowestFirst = all.toSorted((a, b) => a.columns.length - b.columns.length);
  const kept = new Set(narrowestFirst.filter(({ columns }) => (room -= columns.length) >= 0));
  return all.filter((each) => kept.has(each));
}

function sumsAmong(all: Totalled[], { person, threshold }: Counter) {
  const searched = affordable(all, person.length);
  const patients = clustersOf(person);
  const sums: string[][] = [];
  let left = searched.flatMap(({ subject, columns }) =>
    columns.map((values) => ({ subject, values })),
  );
  for (let search = 0; search < MOST_SEARCHES; search++) {
    const values = left.map((column) => column.values);
    const parts =
      left.length > 1 && concentratedColumns(values, patients, threshold.minimumCell - 1);
    if (!parts) return { sums, isComplete: searched.length === all.length };
    const subjects = parts.map((place) => left[place]!.subject);
    const labels = [...new Set(subjects.map(({ label }) => label))];
    // One column alone is for the gate's own rule of dominance.
    if (labels.length > 1 && subjects.some(({ isEarlier }) => !isEarlier)) sums.push(labels);
    left = left.filter(({ subject }) => subject !== subjects.at(-1));
  }
  return { sums, isComplete: false };
}

/** A study's own subjects come first. */
export function nearColumns({ subjects, personIds, person, threshold }: Subjects): NearColumns {
  const counter = new Counter(personIds, person, threshold);
  const twins: NearColumns['twins'] = [];
  const distinct: Totalled[] = [];
  for (const subject of subjects) {
    const columns = totalledIn(subject, counter);
    if (columns.length === 0) continue;
    const twin = distinct.find((other) => areTwins(other.subject, subject, counter))?.subject;
    if (!twin) distinct.push({ subject, columns });
    else if (!twin.isEarlier) twins.push([twin.label, subject.label]);
  }
  return { twins, ...sumsAmong(distinct, counter) };
}
