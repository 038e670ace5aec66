import type { Inline } from '../../documents/model';
import { counted, present, prose, sentences, series } from '../../documents/prose';
import type { Course, State } from '../../study/kinds/surveillance';
import { byFamily } from '../../surveillance/findings';
import type { PathSegment } from '../fact-path';
import { NOT_AVAILABLE, formatCount, formatPercent, sentenceCase } from '../format';
import type { Finding, HeatMapRow, Reading } from './model';
import { formatPlain } from './numbers';
import type { Subject } from './subject';
import { row, table } from './tables';

type Replayed = Subject<'surveillance'>;

/** A finding, with its place in the result. */
interface Line {
  family: string;
  label: string;
  course: Course;
  path: PathSegment[];
}

const FINDINGS_NAMED = 3;
const MOST_TABLE_COLUMNS = 5;
const STEPS: [from: State, to: State, heading: string][] = [
  ['absent', 'present', 'Absent to present'],
  ['unknown', 'present', 'Unknown to present'],
  ['present', 'absent', 'Present to absent'],
  ['present', 'unknown', 'Present to unknown'],
];

function linesOf(subject: Replayed): Line[] {
  const placed = subject.result.courses.map((course, place) => ({ course, place }));
  return byFamily(placed, ({ course }) => course.name).flatMap(([family, members]) =>
    members.map(({ course, place }) => ({
      family,
      label: subject.label(course.name),
      course,
      path: ['courses', place],
    })),
  );
}

const precisionOf = ({ result }: Replayed) => (result.isBlurred ? 'approximate' : 'exact');

function shareOf(part: number | null, whole: number | null): number | null {
  return part === null || !whole ? null : Math.min(part / whole, 1);
}

function count(subject: Replayed, path: PathSegment[], value: number | null): Inline | string {
  if (value === null) return NOT_AVAILABLE;
  return subject.fact(path, formatCount(value, precisionOf(subject)));
}

/** A blurred part can be a little more than its whole. */
function percent(subject: Replayed, path: PathSegment[], part: number, whole: number): Inline {
  return subject.fact(path, formatPercent(Math.min(part, whole), whole, precisionOf(subject)));
}

function withPercent(
  subject: Replayed,
  path: PathSegment[],
  part: number | null,
  whole: number | null,
) {
  if (part === null || !whole) return prose`${count(subject, path, part)}`;
  return prose`${count(subject, path, part)} (${percent(subject, path, part, whole)})`;
}

const formatHours = (hours: number) => formatPlain(Number(hours.toFixed(2)));

function hoursAt(subject: Replayed, place: number): Inline {
  const { hours } = subject.result.checkpoints[place]!;
  return subject.fact(['checkpoints', place, 'hours'], formatHours(hours));
}

/** Evenly spaced, from the first. */
function tabledCheckpoints({ result }: Replayed): number[] {
  const stride = Math.ceil((result.checkpoints.length - 1) / (MOST_TABLE_COLUMNS - 1)) || 1;
  return [...result.checkpoints.keys()].filter((place) => place % stride === 0);
}

function overTime(subject: Replayed, lines: Line[], state: 'present' | 'unknown') {
  const { checkpoints } = subject.result;
  const among = subject.result.while
    ? `${subject.noun.many} with ${subject.quoted(subject.result.while)} at that checkpoint`
    : `all ${subject.noun.many}`;
  const caption = `${sentenceCase(subject.noun.many)} in which each finding was ${state}, by hours after the index`;
  const tabled = tabledCheckpoints(subject);
  const cell = ({ course }: Line, place: number) => {
    const { findings, entries } = checkpoints[place]!;
    const path = ['checkpoints', place, 'findings', course.name, state];
    return withPercent(subject, path, findings[course.name]![state], entries);
  };
  const followed = tabled.map((place) =>
    count(subject, ['checkpoints', place, 'entries'], checkpoints[place]!.entries),
  );
  const rows = lines.map(({ family, label, course }): HeatMapRow => {
    const shares = checkpoints.map((at) => shareOf(at.findings[course.name]![state], at.entries));
    return { family, label, shares };
  });
  return {
    table: table(
      caption,
      ['Finding', ...tabled.map((place) => `${formatHours(checkpoints[place]!.hours)} h`)],
      [
        row([sentenceCase(subject.noun.many), ...followed]),
        ...lines.map((line) => row([line.label, ...tabled.map((place) => cell(line, place))])),
      ],
      `Percentages are of ${among}.`,
      tabled.length < checkpoints.length && 'The figure has every checkpoint.',
    ),
    chart: {
      type: 'heatMap' as const,
      caption: `${caption}, as a percentage of ${among}. A dash is hidden to protect patients, or has nobody to count.`,
      xTitle: 'Hours after the index',
      measure: `Per cent ${state}`,
      tone: state === 'present' ? ('finding' as const) : ('gap' as const),
      columns: checkpoints.map(({ hours }) => formatHours(hours)),
      rows,
    },
  };
}

/** “Fever” (40%), “Coma” (12%) and …, largest first. */
function leading(
  subject: Replayed,
  lines: Line[],
  figureOf: (line: Line) => [path: PathSegment[], part: number | null, whole: number | null],
): Inline[] | undefined {
  const named = lines
    .map((line) => ({ line, figure: figureOf(line) }))
    .flatMap(({ line, figure: [path, part, whole] }) =>
      part && whole ? { label: line.label, path, part, whole } : [],
    )
    .toSorted((a, b) => b.part / b.whole - a.part / a.whole)
    .slice(0, FINDINGS_NAMED)
    .map(
      ({ label, path, part, whole }) => prose`“${label}” (${percent(subject, path, part, whole)})`,
    );
  return named.length > 0 ? series(named) : undefined;
}

/** The middle checkpoint, since little has been measured at the first and many have left by the last. */
function commonest(subject: Replayed, lines: Line[], state: 'present' | 'unknown'): Inline[] {
  const place = Math.floor((subject.result.checkpoints.length - 1) / 2);
  const { findings, entries } = subject.result.checkpoints[place]!;
  const named = leading(subject, lines, ({ course: { name } }) => [
    ['checkpoints', place, 'findings', name, state],
    findings[name]![state],
    entries,
  ]);
  return named ? prose`At hour ${hoursAt(subject, place)}, most often ${state}: ${named}.` : [];
}

function onsetText({ onsetHours }: Course): string {
  if (!onsetHours) return NOT_AVAILABLE;
  const [q1, median, q3] = [onsetHours.q1, onsetHours.median, onsetHours.q3].map(formatHours);
  return `${median} [${q1}, ${q3}]`;
}

function onsetFinding(subject: Replayed, lines: Line[]): Finding {
  const { entries } = subject.result;
  const developed = leading(subject, lines, ({ course, path }) => [
    [...path, 'later'],
    course.later,
    entries,
  ]);
  const timed = lines.filter(({ course }) => course.onsetHours);
  return {
    id: 'onset',
    title: 'Time to onset',
    sentence: developed ? prose`Most often first seen after the index: ${developed}.` : [],
    table: table(
      'When each finding was first present',
      ['Finding', 'At the index', 'Later', 'Never', 'Hours to onset, median [IQR]'],
      lines.map(({ label, course, path }) =>
        row([
          label,
          ...(['atStart', 'later', 'never'] as const).map((when) =>
            withPercent(subject, [...path, when], course[when], entries),
          ),
          course.onsetHours
            ? subject.fact([...path, 'onsetHours'], onsetText(course))
            : NOT_AVAILABLE,
        ]),
      ),
      'Onset is the first checkpoint at which a finding was known to be present, among those in which that came after the index. “Never” includes those in which it was never measured. IQR, interquartile range.',
    ),
    chart:
      timed.length === 0
        ? null
        : {
            type: 'forest',
            caption:
              'Hours from the index to the first checkpoint with the finding: the median and the interquartile range, among those in which it appeared after the index.',
            measure: 'Hours to onset',
            heading: 'Median [IQR]',
            isRatio: false,
            rows: timed.map(({ label, course }) => {
              const { q1: low, median: estimate, q3: high } = course.onsetHours!;
              const text = onsetText(course);
              return {
                label,
                role: 'estimate',
                indented: false,
                estimate: { estimate, low, high },
                text,
              };
            }),
          },
  };
}

/** Null if any part is hidden. */
function stepsFrom({ transitions }: Course, from: State): number | null {
  const parts = Object.values(transitions[from]);
  return parts.includes(null) ? null : parts.reduce((sum: number, part) => sum + part!, 0);
}

function transitionFinding(subject: Replayed, lines: Line[]): Finding | null {
  if (subject.result.checkpoints.length < 2) return null;
  const step = ({ course, path }: Line, from: State, to: State) =>
    [[...path, 'transitions', from, to], course.transitions[from][to], stepsFrom(course, from)] as [
      PathSegment[],
      number | null,
      number | null,
    ];
  const cleared = leading(subject, lines, (line) => step(line, 'present', 'absent'));
  const share = 'Percentages are of the steps that began in that state.';
  return {
    id: 'transitions',
    title: 'Transitions',
    sentence: cleared ? prose`Most often gone by the next checkpoint: ${cleared}.` : [],
    table: table(
      'Changes of state from one checkpoint to the next',
      ['Finding', ...STEPS.map(([, , heading]) => heading)],
      lines.map((line) =>
        row([
          line.label,
          ...STEPS.map(([from, to]) => withPercent(subject, ...step(line, from, to))),
        ]),
      ),
      `Each of the ${subject.noun.many} adds a step for every pair of checkpoints. ${share}`,
    ),
    chart: {
      type: 'heatMap',
      caption: `Changes of state from one checkpoint to the next. ${share}`,
      xTitle: 'From one checkpoint to the next',
      measure: 'Per cent of steps',
      tone: 'finding',
      columns: STEPS.map(([, , heading]) => heading),
      rows: lines.map((line) => ({
        family: line.family,
        label: line.label,
        shares: STEPS.map(([from, to]) =>
          shareOf(line.course.transitions[from][to], stepsFrom(line.course, from)),
        ),
      })),
    },
  };
}

export function readSurveillance(subject: Replayed): Reading {
  const lines = linesOf(subject);
  const last = subject.result.checkpoints.length - 1;
  return {
    headline: sentences(
      prose`${sentenceCase(counted(lines.length, 'finding'))} ${lines.length === 1 ? 'was' : 'were'} replayed from the index to hour ${hoursAt(subject, last)}, each time from what was known by then.`,
      commonest(subject, lines, 'present'),
    ),
    verdict: '',
    caution:
      'A finding is unknown when what it needs had not been measured, which is not the same as absent. Its share can rise because more was measured, or because those who recovered had left.',
    findings: present([
      {
        id: 'prevalence',
        title: 'Prevalence over time',
        sentence: [],
        ...overTime(subject, lines, 'present'),
      },
      onsetFinding(subject, lines),
      transitionFinding(subject, lines),
      {
        id: 'unknown',
        title: 'What was not known',
        sentence: commonest(subject, lines, 'unknown'),
        ...overTime(subject, lines, 'unknown'),
      },
    ]),
  };
}
