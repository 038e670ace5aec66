// The ready-made cohort that is nearest to a plan's words.
import { isFlat, type Mapping } from '../dataset/mapping';
import { checkCohort } from '../study/check/check';
import { namesIn, quoteName } from '../study/forms/comparison';
import { isAskedAbout } from '../study/ready-made/pieces';
import { studySpecSchema, type Criterion, type StudySpec } from '../study/spec';
import { suggestionsFor } from '../study/forms/suggestions';
import { Wording } from './wording';

type Cohort = StudySpec['cohort'];

export const INTENSIVE_CARE = ['icu'];

/** The more particular first: a patient in intensive care is in hospital too. */
const SETTINGS: [concept: string, phrases: string[]][] = [
  ['icu_stay', INTENSIVE_CARE],
  ['operation', ['operation', 'surgical', 'postoperative']],
  ['emergency_visit', ['emergency department']],
  ['outpatient_visit', ['outpatient']],
  ['hospital_admission', ['hospital', 'admission', 'admitted', 'discharged', 'hospitalised']],
];

/** What follows one of these may be who is left out, so none of it is applied. */
const NEGATION = /\b(?:without|no|not|non|never|exclud\w+|except|unless|apart from)\b.*/is;
const AGE_FROM =
  /\b(\d{1,3})(?: years?(?: old| of age)?)? (?:or|and) (?:over|older|above|more)\b|\b(\d{1,3})\+/i;
const AGE_OVER = /\b(?:(?:aged?|patients|adults|people) over|older than) (\d{1,3})\b(?: years?)?/i;

function chooseEntry(words: Wording, clues: Wording, timing: string, mapping: Mapping) {
  const { entries } = suggestionsFor(mapping);
  const startingFrom = (name: string) => entries.filter(({ entry }) => namesIn(entry)[0] === name);
  const offered = SETTINGS.filter(([name]) => startingFrom(name).length > 0);
  const conditions = mapping.concepts.filter(({ kind }) => kind === 'condition');
  const name =
    offered.find(([, phrases]) => words.take(...phrases))?.[0] ??
    conditions.find((each) => words.naming(each.name).length > 0)?.name ??
    offered.find(([, phrases]) => clues.naming(...phrases).length > 0)?.[0] ??
    offered.at(-1)?.[0];

  const choices = name ? startingFrom(name) : [];
  const isDayOne = /\b24[ -]h|\bfirst day\b/i.test(timing);
  const isEnd = /discharg|leaving|\bend of\b|readmi/i.test(timing);
  const startOrEnd = isEnd ? 'entry.end' : 'entry.time';
  const index = isDayOne ? 'entry.time + 24h' : startOrEnd;
  const [first] = choices;
  const chosen = choices.find((each) => each.index === index);
  // Every stay has a start, though it is not always on offer.
  return chosen ?? (first && { ...first, index: first.index && 'entry.time', criteria: [] });
}

function ageTest(words: Wording): string | undefined {
  const from = words.cut(AGE_FROM);
  const over = from ? null : words.cut(AGE_OVER);
  if (from) return `age >= ${from[1] ?? from[2]}`;
  if (over) return `age > ${over[1]}`;
  return words.naming('adult').length > 0 ? 'age >= 18' : undefined;
}

export interface ReadPopulation {
  cohort: Cohort;
  /** The plan's words that the cohort takes no account of. */
  unused: string[];
}

/** `clues` are the plan's other words, which may say where the patients are. */
export function readPopulation(
  { text, timing, clues }: Record<'text' | 'timing' | 'clues', string>,
  mapping: Mapping,
): ReadPopulation | undefined {
  const words = new Wording(text);
  const negated = words.cut(NEGATION)?.[0];
  const moment = timing || `${text} ${clues}`.replace(/\b24[ -]h\w*/gi, '');
  const start = chooseEntry(words, new Wording(clues), moment, mapping);
  if (!start && !isFlat(mapping.layout)) return undefined;

  const criteria: Criterion[] = [...(start?.criteria ?? [])];
  const cohort = { entry: start?.entry, index: start?.index, criteria };
  const add = (include: string | undefined) => {
    if (!include) return false;
    const tried = { ...studySpecSchema.parse({}), cohort: { ...cohort, criteria: [{ include }] } };
    const isSound = checkCohort(tried, mapping).problems.length === 0;
    if (isSound) criteria.push({ include });
    return isSound;
  };
  const unused = negated ? [negated.replace(/[.\s]+$/, '')] : [];

  const age = ageTest(words);
  if (add(age)) words.take('adult');
  else if (age) unused.push('age');
  if (start && words.naming('alive', 'survivor').length > 0) {
    const ready = suggestionsFor(mapping, start.entry, start.index).criteria;
    const alive = ready.findLast(({ label }) => /alive/i.test(label ?? ''));
    const isAtEnd = start.index === 'entry.end';
    if (isAtEnd && alive && 'include' in alive && add(alive.include))
      words.take('alive', 'survivor');
  }
  words.take('discharged');

  const had = mapping.concepts
    .filter((concept) => ['condition', 'drug'].includes(concept.kind) && isAskedAbout(concept))
    .filter(({ name }) => words.take(name.replaceAll('_', ' ')))
    .filter(({ name }) => namesIn(start?.entry ?? '')[0] !== name);
  // Diagnoses are dated at discharge, so they are looked for up to the end of a stay.
  const tests = had.map(({ name }) => `${quoteName(name)}.before().exists()`);
  const test = tests.join(words.naming('or').length > 0 ? ' or ' : ' and ');
  if (had.length > 0 && (add(`(${test}) at entry.end`) || add(test))) words.take('or');
  else unused.push(...had.map(({ label }) => label));

  return { cohort, unused: [...words.rest(), ...unused] };
}
