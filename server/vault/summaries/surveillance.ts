import { mapStates, type CourseTally } from '@/lib/disclosure/surveillance';
import type { SurveillanceTally } from '@/lib/disclosure/surveillance';
import type { State, SurveillanceAnalysis } from '@/lib/study/kinds/surveillance';
import { PRESENT, STATE_NAMES } from '@/lib/study/cohort/replay';
import { replayKey } from '@/lib/study/roles';
import { findingsOf } from '@/lib/surveillance/findings';
import { checkpointMinutes } from '@/lib/surveillance/schedule';
import { Counter } from './counter';
import type { Material } from './material';

interface Grid {
  counter: Counter;
  hours: number[];
  /** Whether an entry counts at a checkpoint. A cell is `entry * hours.length + checkpoint`. */
  isFollowed(cell: number): boolean;
}

/** The first checkpoints by which a quarter, a half and three quarters had begun. */
function quartilesOf(onsets: number[]): CourseTally['onsetHours'] {
  if (onsets.length === 0) return null;
  const sorted = Float64Array.from(onsets).sort();
  const reaching = (share: number) => sorted[Math.ceil(share * sorted.length) - 1]!;
  return { q1: reaching(0.25), median: reaching(0.5), q3: reaching(0.75) };
}

function tallyCourse(name: string, cells: Uint8Array, grid: Grid): CourseTally {
  const { counter, hours, isFollowed } = grid;
  const lists = () => mapStates((): number[] => []);
  const states = hours.map(lists);
  const steps = mapStates(lists);
  const atStart: number[] = [];
  const later: number[] = [];
  const never: number[] = [];
  const onsets: number[] = [];

  for (let entry = 0; entry < counter.person.length; entry++) {
    let previous: State | undefined;
    let onset: number | undefined;
    let isEverFollowed = false;
    for (let checkpoint = 0; checkpoint < hours.length; checkpoint++) {
      const cell = entry * hours.length + checkpoint;
      const state = isFollowed(cell) ? STATE_NAMES[cells[cell]!] : undefined;
      if (state) states[checkpoint]![state].push(entry);
      if (state && previous) steps[previous][state].push(entry);
      if (state === 'present') onset ??= checkpoint;
      isEverFollowed ||= state !== undefined;
      previous = state;
    }
    if (onset === 0) atStart.push(entry);
    else if (onset !== undefined) {
      later.push(entry);
      onsets.push(hours[onset]!);
    } else if (isEverFollowed) never.push(entry);
  }

  const tallied = (sets: ReturnType<typeof lists>) =>
    mapStates((state) => counter.tally(sets[state]));
  const onsetHours = quartilesOf(onsets);
  const beyond = (isBeyond: (hour: number) => boolean) =>
    counter.tally(later.filter((_, place) => isBeyond(onsets[place]!)));
  return {
    name,
    states: states.map(tallied),
    atStart: counter.tally(atStart),
    later: counter.tally(later),
    never: counter.tally(never),
    onsetHours,
    outerQuarters: [
      beyond((hour) => hour <= onsetHours!.q1),
      beyond((hour) => hour >= onsetHours!.q3),
    ],
    transitions: mapStates((from) => tallied(steps[from])),
  };
}

export function tallySurveillance(
  analysis: SurveillanceAnalysis,
  { frame, threshold }: Material,
): SurveillanceTally {
  const replay = frame.replays!.get(replayKey(analysis))!;
  const counter = new Counter(frame.personIds, frame.person, threshold);
  const hours = checkpointMinutes(analysis).map((minutes) => minutes / 60);
  const condition = analysis.while === undefined ? undefined : replay.get(analysis.while)!;
  const isFollowed = (cell: number) => !condition || condition[cell] === PRESENT;

  return {
    kind: 'surveillance',
    checkpoints: hours.map((hour, place) => ({
      hours: hour,
      followed: counter.tally(
        counter.everyEntry().filter((entry) => isFollowed(entry * hours.length + place)),
      ),
    })),
    courses: findingsOf(analysis).flatMap((name) => {
      const cells = replay.get(name);
      return cells ? tallyCourse(name, cells, { counter, hours, isFollowed }) : [];
    }),
  };
}
