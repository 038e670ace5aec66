// What a sentence can be about.
import { isFlat } from '../dataset/mapping';
import { SKILL_INPUTS } from '../dataset/presets/standard-concepts';
import { print } from '../language/syntax/print';
import type { Syntax } from '../language/syntax/syntax';
import { columnWords } from '../language/wording';
import { sentenceCase } from '../present/format';
import { skillsOf } from '../skills/local';
import type { Skill } from '../skills/types';
import { entryColumnOffers, patientColumnOffers } from '../study/forms/column-offers';
import { labelOf } from '../study/spec';
import type { Lexicon, Use } from './lexicon';
import { isBookkeeping } from './moments';
import type { Value } from './sentence';
import { ENTRY, ENTRY_END, ENTRY_START, field, INDEX, named, parsed } from './trees';

/** A value, or rows. */
export interface Subject {
  group: string;
  label: string;
  hint?: string;
  syntax: Syntax;
}

const PATIENT = 'The patient';
/** Skills that are offered as facts about the patient, under the words that people look for. */
const PATIENT_SKILLS = new Map([
  ['age', 'Age'],
  ['history', 'Required history (time on record before the index)'],
  ['follow_up', 'Follow-up (time on record after the index)'],
]);

/** What people ask about most comes first, since the list shows only its first few. */
const FIRST_ASKED = ['age', 'sex', 'death_date', 'history', 'follow_up'];

/** MIMIC-IV's own column for the length of an ICU stay, which "Length of stay" already offers. */
const STORED_LENGTH = 'los';

function rankOf({ syntax }: Subject): number {
  const place = FIRST_ASKED.indexOf(print(syntax));
  return place < 0 ? FIRST_ASKED.length : place;
}

export function skillNamed(name: string, lexicon: Lexicon): Skill | undefined {
  return skillsOf(lexicon.names).find((skill) => skill.name === name.toLowerCase());
}

/** The skill that a value stands for, unless the study has given its name to something else. */
export function skillIn(value: Value, lexicon: Lexicon): Skill | undefined {
  if (value.kind !== 'named') return undefined;
  const term = lexicon.term(value.name);
  const isSkill = term?.kind === 'reference' && term.definition.origin === 'skill';
  return isSkill || value.settings.length > 0
    ? skillNamed(value.name.name.text, lexicon)
    : undefined;
}

function skillSubjects(lexicon: Lexicon, use: Use): Subject[] {
  return skillsOf(lexicon.names)
    .filter(({ isHelper, isOutcome }) => !isHelper && !(isOutcome && use === 'variables'))
    .map(({ name, label, group, description }) => ({
      group: PATIENT_SKILLS.has(name) ? PATIENT : group,
      label: PATIENT_SKILLS.get(name) ?? sentenceCase(label),
      hint: description,
      syntax: named(name),
    }));
}

function entrySubjects(lexicon: Lexicon): Subject[] {
  const { entryTable: table, entryNoun, mapping } = lexicon;
  if (!table) return [];
  const flat = isFlat(mapping.layout);
  const group = flat ? 'Columns' : `This ${entryNoun}`;
  const column = (name: string) => (flat ? named(name) : field(ENTRY, name));
  const values = entryColumnOffers(mapping, table, group)
    .filter(({ name }) => !(mapping.layout === 'mimic-iv' && name === STORED_LENGTH))
    .map(({ name, subject }) => ({ group, label: subject.label, syntax: column(name) }));
  const times = table.columns
    .filter((each) => each.type === 'time' && !each.closed && !isBookkeeping(table, each))
    .map((each) => {
      return { group, label: sentenceCase(columnWords(table, each)), syntax: column(each.name) };
    });
  const length = parsed(`${print(ENTRY_END)} - ${print(ENTRY_START)}`)!;
  const lengthLabel = /stay|admission|visit/.test(entryNoun) ? 'Length of stay' : 'Duration';
  const hasDates = lexicon.hasIndex && !mapping.calendar;
  return [
    { group, label: lengthLabel, syntax: length },
    ...(hasDates ? [{ group, label: 'Date of the index', syntax: INDEX }] : []),
    ...values,
    ...times,
  ];
}

function ownSubjects({ names }: Lexicon, use: Use): Subject[] {
  const of = (group: string, written: Record<string, string>) =>
    Object.keys(written).map((name) => ({
      group,
      label: labelOf(names, name),
      syntax: named(name),
    }));
  return [
    ...of('This study’s variables', names.variables),
    ...(use === 'variables' ? [] : of('This study’s outcomes', names.outcomes)),
  ];
}

/** All but tables, codes and concepts that are rows, which the search for codes finds. */
export function subjectsFor(lexicon: Lexicon, use: Use): Subject[] {
  const { mapping, entryTable } = lexicon;
  const skills = skillSubjects(lexicon, use);
  const attributes = mapping.concepts.filter(
    ({ kind, name }) => kind === 'attribute' && !SKILL_INPUTS.has(name),
  );
  const patientColumns = patientColumnOffers(mapping, entryTable, []).filter(
    ({ expression }) => !attributes.some((each) => each.expression === expression),
  );
  const patient: Subject[] = [
    ...skills.filter(({ group }) => group === PATIENT),
    ...attributes.map(({ name, label }) => {
      return { group: PATIENT, label: sentenceCase(label), syntax: named(name) };
    }),
  ];
  const all: Subject[] = [
    ...patient.toSorted((a, b) => rankOf(a) - rankOf(b)),
    ...entrySubjects(lexicon),
    ...skills.filter(({ group }) => group !== PATIENT),
    ...ownSubjects(lexicon, use),
    ...patientColumns.map(({ group, subject }) => {
      return { group, label: subject.label, syntax: parsed(subject.expression)! };
    }),
  ];
  const seen = new Set<string>();
  return all.filter(({ syntax }) => {
    const term = lexicon.term(syntax);
    if (!term || seen.has(print(syntax))) return false;
    seen.add(print(syntax));
    return use !== 'entry' || (term.type.kind === 'rows' && !term.usesIndex);
  });
}

/** Every word must begin a word of the label, the name or the hint. */
export function isFound(sought: string, ...texts: (string | undefined)[]): boolean {
  const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const words = wordsOf(texts.join(' '));
  return wordsOf(sought).every((start) => words.some((word) => word.startsWith(start)));
}
