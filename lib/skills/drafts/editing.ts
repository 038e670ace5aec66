// What the draft's editor needs beyond the checks: sentences, and edits that keep a draft whole.
import { lexiconsFor, type Lexicon } from '../../builder/lexicon';
import { subjectsFor, type Subject } from '../../builder/subjects';
import { named, parsed } from '../../builder/trees';
import type { ConceptHeading } from '../../mapping/standard';
import { sentenceCase } from '../../present/format';
import { freeName } from '../../study/forms/edit';
import { BENCH_COHORT, benchMapping, isAttribute, storeOf } from '../bench/layout';
import { SKILLS } from '../registry';
import type { TestFact } from '../types';
import { nodesOf } from '../uses';
import type { Setting } from './check-draft';
import { nameFromTitle, type SkillDraft } from './draft';

/** Any measurement but the rate of an infusion. */
function isInstant({ kind, unit = '' }: ConceptHeading): boolean {
  return kind === 'measurement' && !/kg\/min$|\/h$/.test(unit);
}

/** To the builder, a draft's clauses and settings are a study's outcomes. */
export function lexiconsOfDraft(
  { parts, parameters }: Pick<SkillDraft, 'parts' | 'parameters'>,
  setting: Setting,
) {
  const outcomes = Object.fromEntries([
    ...parts.map(({ name, expression }) => [name, expression]),
    ...parameters.map(({ name, default: usual }) => [name, usual]),
  ]);
  const names = {
    ...BENCH_COHORT,
    variables: {},
    outcomes,
    labels: {},
    localSkills: setting.published,
  };
  const mapping = benchMapping(setting.concepts);
  // Or a sentence would speak of a creatinine that starts and ends.
  const instants = setting.concepts.filter(isInstant).map(({ name }) => storeOf(name));
  const tables = mapping.tables.map((table) => {
    const { end, ...roles } = table.roles;
    return instants.includes(table.name) ? { ...table, roles } : table;
  });
  return lexiconsFor(names, { ...mapping, tables });
}

/** Only what every dataset can have: no table, column or code. */
export function portableSubjects(lexicon: Lexicon): Subject[] {
  const { mapping, names } = lexicon;
  const isOwn = ({ syntax }: Subject) =>
    syntax.kind === 'name' && Object.hasOwn(names.outcomes, syntax.name.text);
  const offered = subjectsFor(lexicon, 'outcomes').filter(
    ({ syntax }) => syntax.kind === 'name' && syntax.name.text !== 'index',
  );
  const rows = mapping.concepts
    .filter(({ name }) => !isAttribute(name))
    .map(({ name, label, kind, unit }) => ({
      group: kind === 'measurement' ? 'Measurements' : 'Events',
      label: sentenceCase(label),
      hint: unit,
      syntax: named(name),
    }));
  return [
    ...offered.filter(isOwn).map((subject) => ({ ...subject, group: 'This skill’s clauses' })),
    ...rows,
    ...offered.filter((subject) => !isOwn(subject)),
  ];
}

function isJoinOfParts({ parts, expression }: SkillDraft): 'and' | 'or' | undefined {
  const names = parts.map(({ name }) => name);
  return (['and', 'or'] as const).find((word) => expression === names.join(` ${word} `));
}

/** A result that only joins the clauses goes on doing so. */
export function withParts(draft: SkillDraft, parts: SkillDraft['parts']): SkillDraft {
  const word = isJoinOfParts(draft);
  const expression = word ? parts.map(({ name }) => name).join(` ${word} `) : draft.expression;
  return { ...draft, parts, expression };
}

export function withNewPart(
  draft: SkillDraft,
  about: string,
  expression: string,
  setting: Setting,
) {
  const others = [...draft.parts, ...draft.parameters, ...setting.concepts, ...SKILLS];
  const taken = new Set([...others.map(({ name }) => name), ...Object.keys(setting.published)]);
  const name = freeName(nameFromTitle(about) || 'clause', taken);
  return withParts(draft, [...draft.parts, { name, expression }]);
}

/** Wherever the other clauses name it, too. */
export function withPartRenamed(draft: SkillDraft, place: number, name: string): SkillDraft {
  const old = draft.parts[place]!.name;
  function renamed(text: string): string {
    const tree = parsed(text);
    return (tree ? nodesOf(tree) : [])
      .flatMap((node) => (node.kind === 'name' && node.name.text === old ? node.name.span : []))
      .sort((a, b) => b.start - a.start)
      .reduce((result, { start, end }) => result.slice(0, start) + name + result.slice(end), text);
  }
  const parts = draft.parts.map((part, position) => ({
    ...part,
    name: position === place ? name : part.name,
    expression: renamed(part.expression),
  }));
  return { ...draft, parts, expression: renamed(draft.expression) };
}

/** One line of a test patient's record. A fact about the patient has no `when`. */
export interface RecordLine {
  concept: string;
  when?: string;
  value?: string;
}

export function linesOfFacts(facts: TestFact[]): RecordLine[] {
  return facts.flatMap<RecordLine>(
    ({ concept, value, rows }) => rows?.map((row) => ({ concept, ...row })) ?? { concept, value },
  );
}

export function factsOfLines(lines: RecordLine[]): TestFact[] {
  return [...new Set(lines.map(({ concept }) => concept))].map((concept) => {
    const own = lines.filter((line) => line.concept === concept);
    const rows = own.flatMap(({ when, value }) => (when === undefined ? [] : { when, value }));
    return rows.length > 0 ? { concept, rows } : { concept, value: own.at(-1)!.value };
  });
}
