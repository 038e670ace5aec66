// Which codes and columns look like a standard concept's, from names and released values.
import { wordsOf } from '../dataset/inference/name-hints';
import { isFlat, type Column, type Mapping, type Table } from '../dataset/mapping';
import { patternsMatching, readCodePattern } from '../language/codes';
import type { CodeList } from './codes';
import { measureOf } from './measures';
import { STANDARD_CONCEPTS, standardConcept, type ConceptHeading } from './standard';

const ICD_10: Record<string, string> = {
  heart_failure: 'I50*',
  diabetes: 'E08* E09* E10* E11* E13*',
  prediabetes: 'R7301 R7302 R7303',
  chronic_kidney_disease: 'N18*',
  copd: 'J41* J42* J43* J44*',
  atrial_fibrillation: 'I480 I481* I482* I4891',
  hypertension: 'I10* I11* I12* I13* I15*',
  sepsis: 'A40* A41* R652*',
};

/** The usual codes of a standard concept, where they are the same in most hospitals. */
export function standardPatterns({ name, kind }: ConceptHeading): string[] {
  if (!standardConcept(name)) return [];
  // A prefix would take in line flushes.
  if (name === 'heparin') return ['heparin', 'heparin sodium*'];
  return kind === 'drug' ? [`${name}*`] : (ICD_10[name]?.split(' ') ?? []);
}

export function isCovered(code: string, patterns: string[]): boolean {
  const read = patterns.flatMap((pattern) => readCodePattern(pattern) ?? []);
  return patternsMatching(read, code).length > 0;
}

function isNamedLike({ name, kind }: ConceptHeading, code: CodeList['codes'][number]): boolean {
  // A code that has a name goes by its name: "CR" may be called "Creatinine, urine".
  const words = wordsOf(code.name ?? code.code).replace(/\b(serum|plasma|total|level)\b/g, '');
  if (kind === 'drug') return standardConcept(name) !== undefined && words.startsWith(name);
  return measureOf(name)?.hint.test(words.trim()) ?? false;
}

/** Patterns are preferred to the released codes that they cover, as they take in rare codes too. */
export function likelyCodes(concept: ConceptHeading, codes: CodeList['codes']): string[] {
  const patterns = standardPatterns(concept);
  if (codes.some(({ code }) => isCovered(code, patterns))) return patterns;
  return codes.filter((code) => isNamedLike(concept, code)).map(({ code }) => code);
}

const ATTRIBUTE_HINTS: Record<string, RegExp> = {
  birth_date: /(^| )(dob|born|birth)/,
  death_date: /(^| )(dod|died|death)/,
  sex: /(^| )(sex|gender)( |$)/,
  race: /(^| )(race|ethnic)/,
};

export function mayHold({ name }: ConceptHeading, column: Column): boolean {
  if (name === 'birth_date' || name === 'death_date') return column.type === 'time';
  return name === 'sex' ? column.type !== 'time' : true;
}

export function likelyAttribute(concept: ConceptHeading, table: Table): Column | undefined {
  return table.columns.find(
    (column) =>
      mayHold(concept, column) && ATTRIBUTE_HINTS[concept.name]?.test(wordsOf(column.name)),
  );
}

/** The tables that a concept of this kind can be bound in. */
export function tablesFor(kind: ConceptHeading['kind'], mapping: Mapping): Table[] {
  return mapping.tables.filter(({ name, roles, onePerPerson }) => {
    if (roles.person === undefined) return kind === 'attribute' && isFlat(mapping.layout);
    if (kind === 'attribute') return onePerPerson || name === mapping.personTable;
    if (kind === 'measurement') return roles.value !== undefined;
    return kind === 'encounter' ? roles.time !== undefined : roles.code !== undefined;
  });
}

/** The standard concepts that are not bound, and that some table seems to hold. */
export function suggestConcepts(mapping: Mapping, codes: Record<string, CodeList | undefined>) {
  const bound = new Set(mapping.concepts.map(({ name }) => name));
  return STANDARD_CONCEPTS.filter(({ name }) => !bound.has(name)).flatMap((concept) => {
    const table = tablesFor(concept.kind, mapping).find((candidate) =>
      concept.kind === 'attribute'
        ? likelyAttribute(concept, candidate)
        : likelyCodes(concept, codes[candidate.name]?.codes ?? []).length > 0,
    );
    return table ? [{ concept, table: table.name }] : [];
  });
}
