// Writes the expressions of concepts from what an admin has picked, and reads the picks back.
import type { Column, Concept, Mapping, Scale, Table } from '../dataset/mapping';
import { libraryScope } from '../language/check/library';
import { Mistake } from '../language/mistake';
import { findPart, type Term } from '../language/term';
import { termOf } from './check-concepts';
import { specimenColumn } from './suggest-concepts';

function nameText(name: string): string {
  const isPlain =
    /^[a-z_]\w*$/i.test(name) && !/^(and|or|not|in|at|true|false|null|entry|index)$/i.test(name);
  return isPlain ? name : `\`${name.replaceAll('`', '``')}\``;
}

function text(value: string): string {
  return `"${value.replace(/["\\]/g, '\\$&')}"`;
}

function isOneOf(subject: string, literals: string[]): string {
  return literals.length === 1
    ? `${subject} == ${literals[0]}`
    : `${subject} in [${literals.join(', ')}]`;
}

/** The values of a table's column of specimens that are to be kept. */
export interface Specimens {
  column: string;
  values: string[];
}

type Binding = Pick<Concept, 'expression' | 'scales'>;

/** Scales that each name a unit leave out the rows in any other. */
export function bindMeasurement(
  table: Table,
  codes: string[],
  scales: Scale[],
  specimens?: Specimens,
): Binding {
  const units = scales.flatMap(({ unit }) => (unit === undefined ? [] : text(unit)));
  const tests = [
    ...(codes.length > 0 ? [isOneOf('code', codes.map(text))] : []),
    ...(specimens ? [isOneOf(nameText(specimens.column), specimens.values.map(text))] : []),
    ...(units.length > 0 ? [isOneOf('unit', units)] : []),
    'not missing(value)',
  ];
  const expression = `${nameText(table.name)}.where(${tests.join(' and ')})`;
  const converts = scales.some(({ factor, offset }) => factor !== 1 || offset);
  return converts ? { expression, scales } : { expression };
}

/** One of the columns of a table that has a column for each measurement. */
export function bindMeasuredColumn(table: Table, column: string, scale: Scale): Binding {
  const expression = `${nameText(table.name)}.where(not missing(${nameText(column)}))`;
  return { expression, scales: [{ ...scale, column }] };
}

/** A code that ends in `*` is a prefix. With no codes, it is every row. */
export function bindRows(table: Table, codes: string[]): string {
  const name = nameText(table.name);
  if (codes.length === 0) return name;
  // `.codes` would read what comes before a colon as a code system, and refuse a star in the middle.
  const isLiteral = (code: string) =>
    /\*./.test(code) || (code.includes(':') && table.roles.system === undefined);
  const exact = codes.filter(isLiteral).map(text);
  const patterns = codes
    .filter((code) => !isLiteral(code))
    .map(text)
    .join(', ');
  if (exact.length === 0) return `${name}.codes(${patterns})`;
  const tests = [isOneOf('code', exact), ...(patterns ? [`matches(code, ${patterns})`] : [])];
  return `${name}.where(${tests.join(' or ')})`;
}

export function bindColumn(table: Table, column: Column): string {
  return `${nameText(table.name)}.${nameText(column.name)}`;
}

export const SEXES = ['F', 'M'] as const;
export type Sex = (typeof SEXES)[number];

/** Any value that is listed under neither is unknown. */
export function bindSex(table: Table, column: Column, values: Record<Sex, string[]>): string {
  const isTextual = column.type === 'text' || column.type === 'code';
  const isBare = (value: string) => !isTextual && /^(-?\d+(\.\d+)?|true|false)$/.test(value);
  const literal = (value: string) => (isBare(value) ? value : text(value));
  return SEXES.filter((sex) => values[sex].length > 0).reduceRight((otherwise, sex) => {
    const test = isOneOf(bindColumn(table, column), values[sex].map(literal));
    return `if(${test}, "${sex}", ${otherwise})`;
  }, 'null');
}

/** Numbers are never guessed: 1 is male in some registers and female in others. */
export function guessSex(words: string): Sex | undefined {
  if (/^(f|female|woman|w|weiblich|femme|vrouw)$/i.test(words.trim())) return 'F';
  return /^(m|male|man|männlich|homme)$/i.test(words.trim()) ? 'M' : undefined;
}

function valuesTested(term: Term, column: string | undefined): string[] {
  const isColumn = (part: Term) => part.kind === 'field' && part.column.name === column;
  const literals = (parts: Term[]) =>
    parts.flatMap((part) => (part.kind === 'literal' ? String(part.value) : []));
  if (term.kind === 'in' && isColumn(term.operand)) return literals(term.items);
  if (term.kind === 'compare' && term.operator === '==' && isColumn(term.left)) {
    return literals([term.right]);
  }
  if (term.kind !== 'matches' || !isColumn(term.code)) return [];
  return term.patterns.map(
    ({ system, spelling, isPrefix }) =>
      `${system ? `${system}:` : ''}${spelling}${isPrefix ? '*' : ''}`,
  );
}

/**
 * The table and codes of one of a mapping's concepts, to start from when it is bound again.
 * `isPicked` says that its expression holds nothing more, so that picking again loses nothing.
 */
export function bindingOf(concept: Concept, mapping: Mapping) {
  const term = termOf(concept, libraryScope(mapping));
  if (term instanceof Mistake || term.type.kind !== 'rows') return undefined;
  const { table } = term.type;
  const tested = (column: string | undefined) => {
    const values: string[] = [];
    findPart(term, (part) => {
      values.push(...valuesTested(part, column));
      return false;
    });
    return values;
  };
  const codes = tested(table.roles.code);
  const scales = tested(table.roles.unit).map((unit) => ({ unit, factor: 1 }));
  const column = specimenColumn(table)?.name;
  const values = tested(column);
  const specimens = column && values.length > 0 ? { column, values } : undefined;
  const measured = concept.scales?.[0]?.column;

  let rewritten = bindRows(table, codes);
  if (measured !== undefined) {
    rewritten = bindMeasuredColumn(table, measured, { factor: 1 }).expression;
  } else if (concept.kind === 'measurement') {
    rewritten = bindMeasurement(table, codes, scales, specimens).expression;
  }
  return { table: table.name, codes, specimens, isPicked: rewritten === concept.expression };
}

export function withConcept(mapping: Mapping, concept: Concept, replaces = concept.name): Mapping {
  const { concepts } = mapping;
  if (!concepts.some(({ name }) => name === replaces)) {
    return { ...mapping, concepts: [...concepts, concept] };
  }
  return { ...mapping, concepts: concepts.map((old) => (old.name === replaces ? concept : old)) };
}
