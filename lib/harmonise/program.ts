import type { Mapping } from '../dataset/mapping';
import { needsOf } from '../language/needs';
import { Refusal } from '../refusal';
import { programFor, type CohortProgram, type Output } from '../study/cohort/program';
import { checkRecipe, definitionName, describeProblem, type RecipeCheck } from './check';
import type { Recipe } from './recipe';
import { studyOf } from './source';

const PROBLEMS_LISTED = 10;

export function checkOrRefuse(recipe: Recipe, mappings: Mapping[]): RecipeCheck {
  const check = checkRecipe(recipe, mappings);
  const { problems } = check;
  if (problems.length === 0) return check;
  const lines = problems.slice(0, PROBLEMS_LISTED).map((each) => describeProblem(recipe, each));
  if (problems.length > lines.length) lines.push(`And ${problems.length - lines.length} more.`);
  throw new Refusal(lines.join('\n'));
}

/**
 * One source's rows and variables, ready for the evaluator. Unlike a study's, its outputs may be
 * times or closed values, since they go to another table of the vault and not to an analysis.
 */
export function sourceProgram(recipe: Recipe, mappings: Mapping[], source: number): CohortProgram {
  const { variables } = checkOrRefuse(recipe, mappings);
  const outputs = variables.flatMap(({ variable, formulas }, place): Output[] => {
    const formula = formulas[source];
    if (!formula) return [];
    const kind = variable.type === 'text' || variable.type === 'code' ? 'category' : 'number';
    const { term, limited } = formula;
    return [{ name: definitionName(place), group: 'columns', kind, term, limited }];
  });
  const request = { names: [], outcomes: [] };
  const cohort = programFor(studyOf(recipe.sources[source]!), mappings[source]!, request);
  const needs = needsOf(outputs);
  for (const column of needs.entryColumns) cohort.entryNeed?.columns.add(column);
  return { ...cohort, outputs, outputNeeds: needs.tables };
}
