// A study's design diagram, after Schneeweiss and others (Ann Intern Med 2019;170:398).
import type { Mapping } from '../dataset/mapping';
import { Mistake } from '../language/mistake';
import { formatList, sentenceCase } from '../present/format';
import { variablesOf } from '../study/forms/edit';
import type { StudySpec } from '../study/spec';
import { INDEX, instant, isSame, looksLater, windowWords, type Window } from './moments';
import type { Reach } from './reach';
import { surveyOf, type Survey } from './survey';

export const LANE_KINDS = {
  entry: 'Entry',
  criterion: 'Criteria',
  variables: 'Variables',
  outcome: 'Outcomes',
} as const;

export interface Lane {
  kind: keyof typeof LANE_KINDS;
  label: string;
  windows: Window[];
  /** The same windows as a sentence, with no full stop. */
  words: string;
  /** It chooses patients by what happens after the index. */
  isSuspect: boolean;
}

export interface Timeline {
  /** What one entry is called, and the index in words. */
  entry: string;
  index: string;
  lanes: Lane[];
}

const VARIES = 'at times that depend on each patient’s record';

function laneOf(kind: Lane['kind'], label: string, reach: Reach, entry: string): Lane {
  const isTimeless = reach.windows.length === 0 && !reach.isPartial;
  const windows = isTimeless ? [instant(INDEX)] : reach.windows;
  const phrases = windows.map((window) => windowWords(window, entry));
  return {
    kind,
    label,
    windows,
    words: sentenceCase([...phrases, ...(reach.isPartial ? [VARIES] : [])].join('; and ')),
    isSuspect: kind === 'criterion' && windows.some(looksLater),
  };
}

/** The entry's own extent, as far as it can be placed beside the index. */
function entryLane({ surveyor, reading }: Survey): Lane[] {
  const { placer } = surveyor;
  const { time, end } = placer.entryTable.roles;
  const from = placer.entryTime(time);
  if (!from || !placer.isAnchored) return [];
  const { one } = reading.noun;
  const to = placer.entryTime(end) ?? from;
  const lane = laneOf(
    'entry',
    sentenceCase(one),
    { windows: [{ from, to }], isPartial: false },
    one,
  );
  const words = isSame(from, to) ? lane.words : 'From its start to its end';
  return [{ ...lane, words, isSuspect: surveyor.entry().windows.some(looksLater) }];
}

function variableLanes({ spec, study, surveyor, reading, titleOf }: Survey): Lane[] {
  const groups = new Map<string, { lane: Lane; titles: string[] }>();
  for (const name of variablesOf(spec)) {
    const term = study.lookUp(name, false);
    if (term instanceof Mistake) continue;
    const lane = laneOf('variables', '', surveyor.reach(term, true), reading.noun.one);
    const group = groups.get(lane.words) ?? { lane, titles: [] };
    group.titles.push(titleOf(name));
    groups.set(lane.words, group);
  }
  return [...groups.values()].map(({ lane, titles }) => ({
    ...lane,
    label:
      titles.length > 2 ? `${titles.length} variables: ${formatList(titles)}` : formatList(titles),
  }));
}

export function timelineOf(survey: Survey): Timeline {
  const { spec, reading, criteria, outcomes } = survey;
  const entry = reading.noun.one;
  const direction = (position: number) =>
    'include' in spec.cohort.criteria[position]! ? 'Include' : 'Exclude';
  return {
    entry,
    index: reading.index ?? 'the index',
    lanes: [
      ...entryLane(survey),
      ...criteria.map((each) =>
        laneOf('criterion', `${direction(each.position)}: ${each.title}`, each, entry),
      ),
      ...variableLanes(survey),
      ...outcomes.map((each) => laneOf('outcome', each.title, each, entry)),
    ],
  };
}

export function timelineFor(spec: StudySpec, mapping: Mapping): Timeline | undefined {
  const survey = surveyOf(spec, mapping);
  return survey && timelineOf(survey);
}
