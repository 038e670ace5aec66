// A change to a study, as a model writes it. Whatever it does not name stays exactly as it was.
import { z } from 'zod';
import type { Mapping } from '../dataset/mapping';
import { checkStudy } from './check/check';
import { modelOf, outcomesOf, removeName, tableOf, variablesOf, withAnalysis } from './forms/edit';
import { withDefinition, withLabel, withOutcomeKind } from './forms/edit';
import { expressionOf, isStatistical, MAX_CRITERIA, MAX_DEFINITIONS } from './spec';
import { MAX_EXPRESSION_LENGTH, type Criterion, type StudySpec } from './spec';

/** Small models write null, "" or nothing at all for a part that they leave alone. */
function listOf<Item extends z.ZodType>(item: Item, most: number) {
  return z.array(item).max(most).nullish();
}

const expression = z.string().trim().max(MAX_EXPRESSION_LENGTH);
const name = z.string().trim().min(1).max(200);
const label = z.string().trim().max(300).nullish();
const definitions = listOf(z.object({ name, label, expression }), MAX_DEFINITIONS);

export const cohortEditSchema = z.object({
  entry: expression.nullish(),
  index: expression.nullish(),
  keep: z.enum(['all', 'first', 'last']).nullish(),
  criteria: listOf(
    z.object({
      /** The number of the criterion whose place it takes, from 1. */
      replaces: z.int().nullish(),
      label,
      action: z.enum(['include', 'exclude']),
      expression,
    }),
    MAX_CRITERIA,
  ),
  removeCriteria: listOf(z.int(), MAX_CRITERIA),
  variables: definitions,
  /** Columns of the entry that are analysed as they are. */
  columns: listOf(name, MAX_DEFINITIONS),
  outcomes: definitions,
  /** Variables, columns and outcomes. */
  remove: listOf(name, MAX_DEFINITIONS),
});

export type CohortEdit = z.output<typeof cohortEditSchema>;
type CriterionEdit = NonNullable<CohortEdit['criteria']>[number];

function isAlike(a: string, b: string): boolean {
  return a.replace(/\s+/g, '') === b.replace(/\s+/g, '');
}

function criterionOf({ label, action, expression }: CriterionEdit): Criterion {
  const test = action === 'include' ? { include: expression } : { exclude: expression };
  return { ...(label && { label }), ...test };
}

function isSameTest(criterion: Criterion, { action, expression }: CriterionEdit): boolean {
  return action in criterion && isAlike(expressionOf(criterion), expression);
}

function editCriteria(before: Criterion[], edit: CohortEdit, problems: string[]): Criterion[] {
  const removed = edit.removeCriteria ?? [];
  const given = edit.criteria ?? [];
  const replaced = given.flatMap(({ replaces }) => replaces || []);
  for (const number of [...removed, ...replaced].filter((each) => !before[each - 1])) {
    problems.push(`There is no criterion ${number}. To add one, set "replaces" to null.`);
  }
  if (new Set(replaced).size < replaced.length) {
    problems.push('Two criteria replace the same one. Set "replaces" to null in the new one.');
  }

  const criteria = before.flatMap((criterion, place) => {
    const next = given.find(({ replaces }) => replaces === place + 1);
    if (!next) return removed.includes(place + 1) ? [] : [criterion];
    // A label that was written for another test would now mislead.
    return isSameTest(criterion, next) && !next.label ? [criterion] : [criterionOf(next)];
  });
  for (const added of given.filter(({ replaces }) => !replaces)) {
    if (criteria.some((criterion) => isSameTest(criterion, added))) continue;
    const namesake = before.findIndex((each) => criteria.includes(each) && isNamed(each, added));
    if (namesake >= 0) {
      problems.push(
        `Criterion ${namesake + 1} is also labelled "${added.label}". To change it, set "replaces" to ${namesake + 1}. To keep both, give the new one another label.`,
      );
    }
    criteria.push(criterionOf(added));
  }
  return criteria;
}

function isNamed({ label }: Criterion, added: CriterionEdit): boolean {
  return Boolean(label) && label?.toLowerCase() === added.label?.toLowerCase();
}

/** As the study already spells it, since names are read in any letter case. */
export function spellingIn(spec: StudySpec, given: string): string {
  const name = given.replace(/^`(.*)`$/, '$1');
  const known = [...variablesOf(spec), ...outcomesOf(spec)];
  return known.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name;
}

function withDefinitions(spec: StudySpec, edit: CohortEdit, problems: string[]): StudySpec {
  let next = spec;
  const seen = new Set<string>();
  for (const section of ['variables', 'outcomes'] as const) {
    for (const given of edit[section] ?? []) {
      const name = spellingIn(next, given.name);
      if (seen.has(name)) problems.push(`The name ${name} is used twice. Rename one.`);
      seen.add(name);
      next = withDefinition(next, section, { name, expression: given.expression });
      if (given.label) next = withLabel(next, name, given.label);
    }
  }
  return next;
}

/** New names join Table 1 and the model. One that the clinician had taken out of them stays out. */
function withNewNames(before: StudySpec, spec: StudySpec, edit: CohortEdit, mapping: Mapping) {
  const known = [...variablesOf(before), ...outcomesOf(before)];
  const fresh = (names: string[]) =>
    [...new Set(names.map((name) => spellingIn(spec, name)))].filter((n) => !known.includes(n));
  const outcomes = fresh(Object.keys(spec.outcomes));
  const variables = fresh([...Object.keys(spec.variables), ...(edit.columns ?? [])]).filter(
    (name) => !outcomes.includes(name),
  );
  if (variables.length + outcomes.length === 0) return spec;

  const table = tableOf(spec) ?? { kind: 'describe', variables: variablesOf(before) };
  const isOutcome = (name: string) => outcomesOf(spec).includes(name);
  const firstOutcome = table.variables.findIndex(isOutcome);
  const place = firstOutcome < 0 ? table.variables.length : firstOutcome;
  const listed = [...table.variables.toSpliced(place, 0, ...variables), ...outcomes];
  const described = withAnalysis(spec, { ...table, variables: listed });

  const { names } = checkStudy(described, mapping).reading;
  const late = listed.filter((name) => names[name]?.afterOutcome);
  const model = modelOf(described);
  if (model) {
    const predictors = [...model.predictors, ...variables.filter((name) => !late.includes(name))];
    return withAnalysis(described, { ...model, predictors });
  }
  // A study that had both parts of a model, and no model, has none by choice.
  const hadBoth = variablesOf(before).length > 0 && outcomesOf(before).length > 0;
  const hasPredictors = variablesOf(described).some((name) => !late.includes(name));
  const outcome = outcomesOf(described).find((name) => names[name]?.kind === 'boolean');
  const asksOtherwise = Object.values(spec.analyses).some(isStatistical);
  if (hadBoth || asksOtherwise || !hasPredictors || !outcome) return described;
  return withOutcomeKind(described, outcome, true, late);
}

function withoutNames(spec: StudySpec, edit: CohortEdit, problems: string[]): StudySpec {
  const defined = [...(edit.variables ?? []), ...(edit.outcomes ?? [])];
  const redefined = defined.map(({ name }) => spellingIn(spec, name));
  const known = [...variablesOf(spec), ...outcomesOf(spec)];
  let next = spec;
  for (const name of (edit.remove ?? []).map((given) => spellingIn(spec, given))) {
    if (!known.includes(name)) problems.push(`The study has no "${name}" to remove.`);
    else if (!redefined.includes(name)) next = removeName(next, name);
  }
  return next;
}

/** `problems` are those of the edit itself. The study that results has yet to be checked. */
export function applyCohortEdit(before: StudySpec, edit: CohortEdit, mapping: Mapping) {
  const problems: string[] = [];
  const cohort = {
    ...before.cohort,
    ...(edit.entry && { entry: edit.entry }),
    ...(edit.index && { index: edit.index }),
    ...(edit.keep && edit.keep !== (before.cohort.keep ?? 'all') && { keep: edit.keep }),
    criteria: editCriteria(before.cohort.criteria, edit, problems),
  };
  const defined = withDefinitions({ ...before, cohort }, edit, problems);
  // Removals come last, so that a model moves on to the outcome that takes its own one's place.
  const spec = withoutNames(withNewNames(before, defined, edit, mapping), edit, problems);
  return { spec, problems };
}
