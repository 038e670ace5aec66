import type { Mapping } from '@/lib/dataset/mapping';
import { isFlat } from '@/lib/dataset/mapping';
import { outcomesOf, variablesOf } from '@/lib/study/forms/edit';
import { expressionOf, type StudySpec } from '@/lib/study/spec';
import { suggestionsFor } from '@/lib/study/forms/suggestions';
import { wordsOf } from '@/lib/codes/words';
import { shorten } from '@/lib/present/shorten';
import { dataBlock, listWithin } from '../prompt';

export const SEARCH_INSTRUCTIONS = `Before the cohort is written, Wardlab searches this dataset's own concepts, scores, codes and categories.
List what to search for: each diagnosis, drug, procedure, test, score or category that the request needs. Use one to three plain words for each, with abbreviations spelt out. For a class of drugs, list its common members. Give no codes, numbers or times.`;

const EDITING = `Change the study's cohort, variables and outcomes as the clinician asks. Send only what is new or changes: everything else is kept for you. Add nothing that was not asked for.
Choose one "action":
- "edit": "entry", "index" and "keep" are null unless they change. "keep" is first or last for one eligible entry of each patient. A criterion is added, unless "replaces" has the number of the one that it takes the place of. A variable or outcome with an existing name replaces it. "removeCriteria" takes numbers, and "remove" takes names. Explain your choices and assumptions in 1 to 3 sentences.
- "decline": this dataset does not record what the request needs. Say what is missing. Never pass off one thing as another.`;
const ASKING = `- "ask": the request has readings that would select clearly different patients, and none is the usual one. Put one short question in "explanation", and 2 to 4 answers in "suggestions". Do not ask about what is stated.`;
const NOT_ASKING = `You cannot ask a question. Where the wording is unclear, take the usual reading and say so.`;
const SEARCHING = `- "search": you need other codes or categories. Put plain words in "searches".`;
const RULES = `Write a code or a category only as it stands in the search results, the study or the request. Wardlab refuses any other. Take every result that fits, in each code system.
An outcome is true or false. Every variable is a predictor. Names are lower_snake_case; labels are a clinician's words, with units.`;

export function editingInstructions({
  mayAsk,
  maySearch,
}: Record<'mayAsk' | 'maySearch', boolean>) {
  return [EDITING, maySearch && SEARCHING, mayAsk ? ASKING : NOT_ASKING, RULES]
    .filter(Boolean)
    .join('\n');
}

const DEFINITION = { name: '...', label: '...', expression: '...' };

export const EDIT_SHAPE = {
  action: 'edit',
  explanation: '...',
  suggestions: [],
  searches: [],
  entry: null,
  index: null,
  keep: null,
  criteria: [{ replaces: null, label: '...', action: 'include', expression: '...' }],
  removeCriteria: [],
  variables: [DEFINITION],
  columns: [],
  outcomes: [DEFINITION],
  remove: [],
};

/** A criterion, by its number, or a variable or outcome, by its name. */
export interface StudyPart {
  key: number | string;
  line: string;
  /** What stands for it when there is no room for `line`. */
  brief: string;
}

export function partsOfStudy(spec: StudySpec): StudyPart[] {
  const criteria = spec.cohort.criteria.map((criterion, place) => {
    const heading = `Criterion ${place + 1}${criterion.label ? ` "${criterion.label}"` : ''}`;
    const test = `${'include' in criterion ? 'include' : 'exclude'} ${expressionOf(criterion)}`;
    const brief = criterion.label ? heading : `${heading} ${shorten(test, 40)}`;
    return { key: place + 1, line: `${heading}: ${test}`, brief };
  });
  const named = (kind: string, definitions: Record<string, string>) => (name: string) => {
    const label = Object.hasOwn(spec.labels, name) ? ` "${spec.labels[name]}"` : '';
    const expression = Object.hasOwn(definitions, name) ? definitions[name] : 'used as it is';
    return { key: name, line: `${kind} ${name}${label}: ${expression}`, brief: name };
  };
  return [
    ...criteria,
    ...outcomesOf(spec).map(named('Outcome', spec.outcomes)),
    ...variablesOf(spec).map(named('Variable', spec.variables)),
  ];
}

/** The share of a long study's room that goes to the names of what is not written out. */
const NAMES_SHARE = 0.4;

/** The study in `room` characters. Of a long one, the parts nearest to `focus` are written out. */
export function studyBlock(spec: StudySpec, mapping: Mapping, focus: string, room: number) {
  const { entry, index, keep = 'all' } = spec.cohort;
  const unset = isFlat(mapping.layout) ? 'every row' : 'not chosen yet, so you must give it';
  const heading = [`Entry: ${entry ?? unset}`, index && `Index: ${index}`, `Keep: ${keep}`];

  const parts = partsOfStudy(spec);
  const wanted = new Set(wordsOf(focus));
  const words = parts.map(({ line }) => new Set(wordsOf(line)));
  // A word that most parts have, such as "before", tells them apart least.
  const weights = [...wanted].map(
    (word) => [word, 1 / words.filter((own) => own.has(word)).length] as const,
  );
  const nearness = words.map((own) =>
    weights.reduce((total, [word, weight]) => total + (own.has(word) ? weight : 0), 0),
  );
  const fits = parts.reduce((length, { line }) => length + line.length + 1, 0) <= room;
  let left = fits ? room : room * (1 - NAMES_SHARE);
  const written = new Set<StudyPart>();
  for (const place of [...parts.keys()].sort((a, b) => nearness[b]! - nearness[a]!)) {
    const part = parts[place]!;
    if (part.line.length >= left) continue;
    written.add(part);
    left -= part.line.length + 1;
  }

  const others = parts.filter((part) => !written.has(part)).map(({ brief }) => brief);
  const lines = [
    ...heading.filter(Boolean),
    ...parts.filter((part) => written.has(part)).map(({ line }) => line),
    ...(fits ? [] : [`Also, and kept: ${listWithin(others, left + room * NAMES_SHARE)}`]),
  ];
  return { block: dataBlock('current study', lines.join('\n')), written: [...written] };
}

/** Their names are enough for the model to keep using them. */
export function codeListsBlock({ codeLists = {} }: StudySpec, room: number): string | null {
  const lines = Object.entries(codeLists).map(
    ([name, { label, codes }]) =>
      `${name}: ${label ?? name}, such as ${codes.slice(0, 3).join(', ')}`,
  );
  if (lines.length === 0) return null;
  return dataBlock('code lists, for .codes(NAME)', listWithin(lines, room, '\n'));
}

/** A few of the ready-made pieces, which are known to work on this dataset. */
function workOutExamples(mapping: Mapping) {
  const isNewGroup = ({ group }: { group: string }, place: number, all: { group: string }[]) =>
    group !== all[place - 1]?.group;
  const entries = suggestionsFor(mapping).entries.filter(
    (entry, place, all) => place < 4 || isNewGroup(entry, place, all),
  );
  const [first] = entries;
  if (!first) return null;
  const { criteria, variables, outcomes } = suggestionsFor(mapping, first.entry, first.index);
  const starts = entries.map(
    ({ label, entry, index }) => `${label}: entry ${entry}, index ${index ?? 'null'}`,
  );
  const pieces = [
    ...criteria.slice(0, 4).map((each) => ({ label: each.label, expression: expressionOf(each) })),
    ...outcomes.filter((_, place) => place % 2 === 1),
    ...variables.filter(isNewGroup),
  ].map(({ label, expression }) => `${label}: ${expression}`);
  return { starts, entry: first.entry, pieces };
}

const examplesByMapping = new WeakMap<Mapping, ReturnType<typeof workOutExamples>>();
const LEAST_FOR_EXAMPLES = 400;

export function examplesBlock(mapping: Mapping, room: number): string | null {
  if (room < LEAST_FOR_EXAMPLES) return null;
  const examples = examplesByMapping.get(mapping) ?? workOutExamples(mapping);
  examplesByMapping.set(mapping, examples);
  if (!examples) return null;
  const lines = [
    listWithin(examples.starts, room * 0.4, '\n'),
    `With entry ${examples.entry}:`,
    listWithin(examples.pieces, room * 0.45, '\n'),
  ];
  return dataBlock('examples', lines.join('\n'));
}
