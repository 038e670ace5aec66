import type { Column, Mapping } from '../dataset/mapping';
import type { Span } from '../language/syntax/syntax';
import type { Term } from '../language/term';
import { typeName } from '../language/types';
import { resolveStudy } from '../study/resolve';
import { ruleFor, TYPE_NAMES, typesAgree, type Recipe, type Source, type Variable } from './recipe';
import { expressionOf } from './rules';
import { entryTable, mayShareIds, readableColumns, studyOf } from './source';
import { closureOf, isAfterOutcome, readsTimedRows } from './traits';

/** The two columns that every derived dataset has. */
export const PERSON_COLUMN = 'patient_id';
export const SOURCE_COLUMN = 'source';

/** Something that stops a recipe from being applied. Places count from 0. */
export interface RecipeProblem {
  message: string;
  source?: number;
  criterion?: number;
  variable?: number;
  span?: Span;
}

/** How one variable is worked out in one source. */
export interface Formula {
  expression: string;
  term: Term;
  /** It sees only what was known at its row's time. */
  limited: boolean;
}

export interface CheckedVariable extends Pick<Column, 'closed' | 'afterOutcome'> {
  variable: Variable;
  /** For each source. Undefined where the source lacks it, or its rule has a problem. */
  formulas: (Formula | undefined)[];
}

export interface RecipeCheck {
  problems: RecipeProblem[];
  variables: CheckedVariable[];
}

/** No expression can come to mean this name by accident, so a rule reads only its source. */
export function definitionName(variable: number): string {
  return `variable ${variable + 1}`;
}

function typeProblem(term: Term, { type }: Variable): string | undefined {
  if (term.type.kind === 'null' || typesAgree(term.type.kind, type)) return undefined;
  const advice: Record<string, string> = {
    number: 'Recode it or cut it into classes, or change the variable’s type.',
    duration: 'Make it a number with days() or hours().',
    rows: 'Take one value from them, as in .last().value or .count().',
    row: 'Name one of its columns.',
  };
  const next = advice[term.type.kind] ?? 'Recode it, or change the variable’s type.';
  return `This gives ${typeName(term.type)}, but the variable’s type is ${TYPE_NAMES[type]}. ${next}`;
}

function checkSource(variables: Variable[], source: Source, mapping: Mapping) {
  const problems: RecipeProblem[] = [];
  const written = new Map<number, { expression: string; term: Term }>();
  if (!entryTable(source, mapping)) {
    problems.push({
      message: 'Choose the table of patients’ rows that gives the result its rows.',
    });
    return { problems, written };
  }

  const columns = readableColumns(source, mapping);
  const outcomes: Record<string, string> = {};
  variables.forEach((variable, place) => {
    const rule = ruleFor(variable, source.label);
    const made = rule && expressionOf(rule, variable.type, columns);
    if (made && 'problem' in made) problems.push({ variable: place, message: made.problem });
    else if (made) outcomes[definitionName(place)] = made.expression;
  });

  const study = resolveStudy(studyOf(source, { outcomes }), mapping);
  const places = new Map(variables.map((_, place) => [definitionName(place), place]));
  for (const { path, message, span } of study.problems) {
    const criterion = path[1] === 'criteria' ? Number(path[2]) : undefined;
    problems.push({ message, span, criterion, variable: places.get(String(path[1])) });
  }
  for (const { name, term } of study.definitions) {
    const variable = places.get(name)!;
    const message = typeProblem(term, variables[variable]!);
    if (message) problems.push({ variable, message });
    else written.set(variable, { expression: outcomes[name]!, term });
  }
  return { problems, written, index: study.index };
}

function labelProblems({ sources }: Recipe): RecipeProblem[] {
  return sources.flatMap(({ label }, source) => {
    const message = labelProblem(label, sources.slice(0, source));
    return message ? [{ source, message }] : [];
  });
}

export function labelProblem(label: string, others: Source[]): string | undefined {
  if (label.trim() === '') return 'Give this source a label, such as its years or its site.';
  // A colon parts the label from an id.
  if (label.includes(':') || label === '__proto__') return 'Write the label with no colon.';
  if (others.every((other) => other.label !== label)) return undefined;
  return `Another source is also labelled “${label}”. Change one.`;
}

function nameProblems({ variables, sources }: Recipe): RecipeProblem[] {
  const taken = new Set<string>();
  const labels = new Set(sources.map(({ label }) => label));
  return variables.flatMap(({ name, from }, variable) => {
    const folded = name.trim().toLowerCase();
    const messages = Object.keys(from)
      .filter((label) => !labels.has(label))
      .map((label) => `No source is labelled “${label}”. Use one of: ${[...labels].join(', ')}.`);
    if (folded === '') messages.push('Give this variable a name.');
    else if (folded === PERSON_COLUMN || folded === SOURCE_COLUMN) {
      messages.push(`The result has its own column called "${folded}". Choose another name.`);
    } else if (taken.has(folded)) {
      messages.push(`Another variable is also called "${name}". Rename one of them.`);
    }
    taken.add(folded);
    return messages.map((message) => ({ variable, message }));
  });
}

function openQuestions(recipe: Recipe, mappings: Mapping[]): RecipeProblem[] {
  if (recipe.sources.length === 0) return [{ message: 'Choose at least one source.' }];
  const messages: string[] = [];
  if (recipe.samePatients === undefined && mayShareIds(recipe, mappings)) {
    messages.push('Say whether the same id in two sources is the same patient.');
  }
  if (recipe.variables.length === 0) messages.push('Add at least one variable.');
  return messages.map((message) => ({ message }));
}

/** Finds what would stop a recipe, before any row is read. `mappings` are its sources', in order. */
export function checkRecipe(recipe: Recipe, mappings: Mapping[]): RecipeCheck {
  const sources = recipe.sources.map((source, place) =>
    checkSource(recipe.variables, source, mappings[place]!),
  );
  const variables = recipe.variables.map((variable, place): CheckedVariable => {
    const parts = sources.map(({ written }) => written.get(place));
    const closures = parts.map((part) => part && closureOf(part.term));
    const closed = closures.includes('identifier') ? 'identifier' : closures.find(Boolean);
    const isLate =
      variable.afterOutcome ||
      parts.some(
        (part, source) =>
          part && isAfterOutcome(part.term, mappings[source]!, sources[source]!.index),
      );
    const formulas = parts.map((part, source) => {
      const hasHorizon = !isLate && sources[source]!.index !== undefined;
      return part && { ...part, limited: hasHorizon && readsTimedRows(part.term) };
    });
    return { variable, formulas, ...(closed && { closed }), ...(isLate && { afterOutcome: true }) };
  });
  const problems = [
    ...labelProblems(recipe),
    ...nameProblems(recipe),
    ...sources.flatMap((checked, source) => checked.problems.map((each) => ({ ...each, source }))),
    ...openQuestions(recipe, mappings),
  ];
  return { problems, variables };
}

/** The place and the message in one line: `Variable "size" in GBSG: …`. */
export function describeProblem(recipe: Recipe, problem: RecipeProblem): string {
  const { source, variable, criterion, message } = problem;
  const label = source === undefined ? undefined : recipe.sources[source]!.label;
  let place = label === undefined ? '' : `Source “${label}”`;
  if (criterion !== undefined) place += `, criterion ${criterion + 1}`;
  if (variable !== undefined) {
    place = `Variable "${recipe.variables[variable]!.name}"${label ? ` in ${label}` : ''}`;
  }
  return place ? `${place}: ${message}` : message;
}
