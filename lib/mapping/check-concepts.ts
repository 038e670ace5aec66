import type { Concept, Mapping } from '../dataset/mapping';
import { checkName } from '../language/check/check';
import { libraryScope } from '../language/check/library';
import { attempt, Mistake } from '../language/mistake';
import { columnNamed } from '../language/names';
import type { Scope } from '../language/check/scope';
import type { Term } from '../language/term';
import { isScalar, typeName } from '../language/types';

const RESERVED = /^(and|or|not|in|at|true|false|null|entry|index)$/i;

export function conceptProblems(mapping: Mapping): string[] {
  const scope = libraryScope(mapping);
  return mapping.concepts.flatMap((concept) => {
    const problem = conceptProblem(concept, scope);
    return problem ? [`The concept ${concept.name}: ${problem}`] : [];
  });
}

/** What is wrong with one of the concepts of a scope's mapping. */
export function conceptProblem(concept: Concept, scope: Scope): string | undefined {
  const fault = nameProblem(concept, scope.mapping);
  if (fault) return fault;
  const term = termOf(concept, scope);
  return term instanceof Mistake ? term.root : typeProblem(concept, term);
}

export function termOf({ name }: Concept, scope: Scope): Term | Mistake {
  return attempt(() => checkName({ text: name, quoted: true, span: { start: 0, end: 0 } }, scope));
}

function nameProblem(concept: Concept, { tables, concepts }: Mapping): string | undefined {
  if (!/^[a-z][a-z\d_]*$/i.test(concept.name) || RESERVED.test(concept.name)) {
    return 'Name it with letters, digits and underscores, and not with a word of the language.';
  }
  const isNamesake = (other: { name: string }) =>
    other !== concept && other.name.toLowerCase() === concept.name.toLowerCase();
  if (concepts.some(isNamesake)) return 'Another concept has the same name. Rename one.';
  if (tables.some(isNamesake)) return 'A table has the same name, and would hide it. Rename it.';
  return undefined;
}

function typeProblem({ name, kind, scales = [] }: Concept, { type }: Term): string | undefined {
  if (kind === 'attribute') {
    if (!isScalar(type)) return `It must give one value, but it gives ${typeName(type)}.`;
    if (name === 'birth_date' && type.kind !== 'time') return 'It must give a date.';
    return scales.length > 0 ? 'Only a measurement’s values can be converted.' : undefined;
  }
  if (type.kind !== 'rows') return `It must give rows of a table, but it gives ${typeName(type)}.`;
  const { roles, name: table } = type.table;
  const column = scales[0]?.column;
  if (scales.some((scale) => scale.column !== column)) return 'It must read one column’s values.';
  if (column !== undefined && columnNamed(type.table, column)?.type !== 'number') {
    return `${table} has no column of numbers called ${column}.`;
  }
  if ((kind === 'measurement' || scales.length > 0) && (column ?? roles.value) === undefined) {
    return `Choose the value column of ${table} first.`;
  }
  if (scales.some(({ unit }) => unit !== undefined) && roles.unit === undefined) {
    return `It converts values by their unit, so choose the unit column of ${table}.`;
  }
  return undefined;
}
