// A change in plain English. A study is read back by the checker, so the lines say what would run.
import { diffArrays } from 'diff';
import type { Mapping } from '../dataset/mapping';
import { textDifferences } from '../editing/differences';
import { textOf } from '../editing/lines';
import { describeWords, queryOf, ROLE_IDS, ROLES, type Strategy } from '../literature/strategy';
import { methodOf, settingChanges, titleOf } from '../present/analysis-settings';
import { checkStudy, criterionLabel, withColumnLabels } from '../study/check/check';
import { studyInWords } from '../study/in-words';
import { PLAN_SECTION_IDS, PLAN_SECTIONS, type Plan } from '../study/plan/plan';
import { labelOf, type CodeList, type StudySpec } from '../study/spec';
import { subjectOf, type Change } from './change';
import { isSame } from './merge';

/** A side is empty where the thing is not there. */
export interface Line {
  heading: string;
  before: string;
  after: string;
  /** The sides are not two wordings of one thing, but items that go and items that come. */
  isList?: boolean;
}

type Entry = { key: string; heading: string; text: string };

/** An entry is matched by its key, or failing that by a heading that no other has. */
function compare(before: Entry[], after: Entry[]): Line[] {
  const lacking = (entries: Entry[], others: Entry[]) =>
    entries.filter(({ key }) => !others.some((other) => other.key === key));
  const [gone, come] = [lacking(before, after), lacking(after, before)];
  function earlierOf(entry: Entry): Entry | undefined {
    if (!come.includes(entry)) return before.find(({ key }) => key === entry.key);
    const alike = (entries: Entry[]) => entries.filter(({ heading }) => heading === entry.heading);
    return alike(gone).length === 1 && alike(come).length === 1 ? alike(gone)[0] : undefined;
  }

  const pairs = after.map((entry) => [earlierOf(entry), entry] as const);
  const kept = pairs.flatMap(([earlier, { heading, text }]): Line[] => [
    ...(earlier && earlier.heading !== heading
      ? [{ heading: 'Renamed', before: earlier.heading, after: heading }]
      : []),
    { heading, before: earlier?.text ?? '', after: text },
  ]);
  const dropped = gone
    .filter((entry) => !pairs.some(([earlier]) => earlier === entry))
    .map(({ heading, text }) => ({ heading, before: text, after: '' }));
  return [...kept, ...dropped];
}

function planEntries({ title, questions, sections }: Plan): Entry[] {
  const asked = questions.map(({ question, suggestions, answer }) => {
    const offered = suggestions.length > 0 ? ` (${suggestions.join(' / ')})` : '';
    const text = answer ? `${question}\nAnswered: ${answer}` : question + offered;
    return { key: `question ${question}`, heading: 'Question', text };
  });
  return [
    { key: 'title', heading: 'Title', text: title },
    ...asked,
    ...PLAN_SECTION_IDS.map((id) => ({ key: id, heading: PLAN_SECTIONS[id], text: sections[id] })),
  ];
}

function searchEntries(strategy: Strategy): Entry[] {
  const roles = ROLE_IDS.map((role) => ({
    key: role,
    heading: ROLES[role].name,
    text: strategy.groups
      .filter((group) => group.role === role)
      .map(describeWords)
      .join('\n'),
  }));
  return [...roles, { key: 'query', heading: 'Query', text: queryOf(strategy) }];
}

function codesInWords({ codes, names, unit }: CodeList): string {
  const named = codes.map((code) => (names?.[code] ? `${code} ${names[code]}` : code));
  return [...named, ...(unit ? [`In ${unit}`] : [])].join('\n');
}

function readSpec(spec: StudySpec, mapping: Mapping) {
  const { reading } = checkStudy(spec, mapping);
  const labelled = withColumnLabels(spec, reading);
  const { keep = 'all', criteria } = spec.cohort;
  const lists = Object.entries(spec.codeLists ?? {}).map(([name, list]) => ({
    key: `codes ${name}`,
    heading: `Codes: ${list.label ?? name}`,
    text: codesInWords(list),
  }));
  const kept = keep === 'all' ? 'Every entry of each patient' : `Each patient’s ${keep} entry`;
  return {
    entries: [
      ...studyInWords(spec, reading),
      { key: 'keep', heading: 'Keep', text: kept },
      ...lists,
    ],
    order: criteria.map((_, position) => criterionLabel(spec, reading, position)),
    label: (name: string) => labelOf(labelled, name),
    analyses: new Map(Object.entries(spec.analyses)),
  };
}

type Read = ReturnType<typeof readSpec>;

/** With `inFull`, a new analysis lists its settings. One that comes with a cohort needs only a line. */
function analysisLines(was: Read, is: Read, inFull: boolean): Line[] {
  const label = (name: string) =>
    is.entries.some(({ key }) => key.endsWith(` ${name}`)) ? is.label(name) : was.label(name);
  return [...new Set([...is.analyses.keys(), ...was.analyses.keys()])].flatMap((name): Line[] => {
    const [before, after] = [was.analyses.get(name), is.analyses.get(name)];
    if (isSame(before, after)) return [];
    if (!after) return [{ heading: titleOf(before!, label), before: methodOf(before!), after: '' }];

    const title = after.kind === 'describe' ? 'Table 1' : titleOf(after, label);
    const added = before ? [] : [{ heading: title, before: '', after: methodOf(after) }];
    if (!before && !inFull) return added;
    const settings = settingChanges(before, after, label).map((line) => ({
      ...line,
      heading: before ? `${title}: ${line.heading}` : line.heading,
      isList: true,
    }));
    return [...added, ...settings];
  });
}

function orderLines(was: Read, is: Read): Line[] {
  const shared = (one: Read, other: Read) =>
    one.order.filter((label) => other.order.includes(label)).join('\n');
  return [
    { heading: 'Order of criteria', before: shared(was, is), after: shared(is, was), isList: true },
  ];
}

function linesOf(change: Change, mapping: Mapping): Line[] {
  switch (change.kind) {
    case 'plan':
      return compare(planEntries(change.before), planEntries(change.after));
    case 'search':
      return compare(searchEntries(change.before), searchEntries(change.after));
    case 'passage':
      return [{ heading: subjectOf(change), before: change.before, after: change.after }];
    case 'section':
      return textDifferences(change.before.map(textOf), change.after.map(textOf)).map((sides) => ({
        heading: 'Paragraph',
        ...sides,
      }));
    default: {
      const [was, is] = [readSpec(change.before, mapping), readSpec(change.after, mapping)];
      const analyses = analysisLines(was, is, change.kind === 'analysis');
      // A variable that an analysis merely starts or stops using is told by that analysis's line.
      const isDefinition = ({ heading }: Line) =>
        change.kind === 'cohort' || !/^(Variable|Outcome):/.test(heading);
      const definitions = compare(was.entries, is.entries).filter(isDefinition);
      return [...definitions, ...orderLines(was, is), ...analyses];
    }
  }
}

export function differenceOf(change: Change, mapping: Mapping): Line[] {
  return linesOf(change, mapping).filter(({ before, after }) => before !== after);
}

export interface Run {
  text: string;
  is: 'kept' | 'removed' | 'added';
}

const MOST_EDITS = 300;
/** With the space after it. A number is one word, so that 14.4 to 17.4 does not read as 14 to 17. */
const WORD = /(?:\d+(?:[.,]\d+)+|[\p{L}\p{M}\p{N}]+|\S)\s*/gu;

/** The two wordings as one text, or null if so little is shared that they read better apart. */
export function wordByWord(before: string, after: string): Run[] | null {
  const pieces = diffArrays(before.match(WORD) ?? [], after.match(WORD) ?? [], {
    comparator: (first, second) => first.trim() === second.trim(),
    maxEditLength: MOST_EDITS,
  });
  if (!pieces) return null;
  const runs = pieces.map(({ value, added, removed }): Run => {
    const text = value.join('');
    if (added) return { text, is: 'added' };
    return { text, is: removed ? 'removed' : 'kept' };
  });
  const shared = runs.reduce((sum, run) => sum + (run.is === 'kept' ? run.text.length : 0), 0);
  return shared >= 0.6 * Math.min(before.length, after.length) ? runs : null;
}
