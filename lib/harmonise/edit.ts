// The changes that the form makes to a recipe.
import type { Column, Mapping } from '../dataset/mapping';
import { PERSON_COLUMN, SOURCE_COLUMN } from './check';
import { cutInto } from './classes';
import { conversionBetween } from './conversions';
import { folded, type Match } from './match';
import { columnsNamedBy, MAX_LABEL_LENGTH, MAX_VARIABLES, ruleFor, typesAgree } from './recipe';
import type { DatasetVersionName, Recipe, Rule, Source, Variable } from './recipe';
import { findColumn } from './rules';
import { columnsOf, likelyJoins, patientTables, type SourceColumn } from './source';

function unused(wanted: string, taken: string[], separator: string): string {
  const used = new Set(taken.map((name) => name.toLowerCase()));
  let name = wanted;
  for (let count = 2; used.has(name.toLowerCase()); count++) name = wanted + separator + count;
  return name;
}

/** Keeps a column, or cuts or converts it where the variable's levels or unit say just how. */
export function ruleToFit(variable: Variable, { reference, column }: SourceColumn): Rule {
  const base = { column: reference, missing: [] };
  if (column.type !== 'number') return { kind: 'keep', ...base };
  const cut = typesAgree(variable.type, 'text') && cutInto(variable.levels ?? []);
  if (cut) return { kind: 'cut', ...base, ...cut };
  const known = column.unit && variable.unit && conversionBetween(column.unit, variable.unit);
  if (known) return { kind: 'convert', ...base, factor: known.factor, offset: known.offset };
  return { kind: 'keep', ...base };
}

export function withRule(variable: Variable, label: string, rule: Rule | undefined): Variable {
  const others = Object.entries(variable.from).filter(([other]) => other !== label);
  return {
    ...variable,
    from: rule ? { ...variable.from, [label]: rule } : Object.fromEntries(others),
  };
}

export function withVariable(recipe: Recipe, place: number, variable: Variable): Recipe {
  return { ...recipe, variables: recipe.variables.with(place, variable) };
}

export function addVariable(recipe: Recipe, variable: Variable): Recipe {
  if (recipe.variables.length >= MAX_VARIABLES) return recipe;
  const taken = [PERSON_COLUMN, SOURCE_COLUMN, ...recipe.variables.map(({ name }) => name)];
  const name = unused(variable.name, taken, '_');
  return { ...recipe, variables: [...recipe.variables, { ...variable, name }] };
}

function variableLike({ name, type, unit, description }: Column): Variable {
  return {
    name,
    type,
    ...(description && { description: description.slice(0, 500) }),
    ...(unit && { unit: unit.slice(0, 60) }),
    from: {},
  };
}

export function addMatch(recipe: Recipe, { column, columns }: Match): Recipe {
  let variable = variableLike(column);
  columns.forEach((found, source) => {
    if (found)
      variable = withRule(variable, recipe.sources[source]!.label, ruleToFit(variable, found));
  });
  return addVariable(recipe, variable);
}

function bareName(reference: string): string {
  return folded(reference.replace(/^(`[^`]+`|\w+)\./, '').replaceAll('`', ''));
}

/** Gives a source a rule for each variable that has none, where it has a column of that name. */
function fillRules(recipe: Recipe, source: Source, offered: SourceColumn[]): Recipe {
  const variables = recipe.variables.map((variable) => {
    if (ruleFor(variable, source.label)) return variable;
    const kept = Object.values(variable.from).filter(({ kind }) => kind === 'keep');
    const names = [folded(variable.name), ...kept.flatMap(columnsNamedBy).map(bareName)];
    const [found] = names.flatMap((name) =>
      offered.filter(({ column }) => folded(column.name) === name),
    );
    return found ? withRule(variable, source.label, ruleToFit(variable, found)) : variable;
  });
  return { ...recipe, variables };
}

/** Among several tables none is guessed, since the wrong one would leave patients out unnoticed. */
function likelyEntry(mapping: Mapping): string | undefined {
  const tables = patientTables(mapping);
  return tables.length === 1 ? tables[0]!.name : mapping.personTable;
}

export function addSource(recipe: Recipe, version: DatasetVersionName, mapping: Mapping): Recipe {
  const labels = recipe.sources.map(({ label }) => label);
  const label = unused(version.dataset.slice(0, MAX_LABEL_LENGTH - 3), labels, ' ');
  const entry = likelyEntry(mapping);
  const source = { ...version, label, entry, joins: likelyJoins({ entry }, mapping), criteria: [] };
  // The answer about ids was given for the sources that there were.
  const added = { ...recipe, samePatients: undefined, sources: [...recipe.sources, source] };
  return fillRules(added, source, columnsOf(source, mapping));
}

export function withSource(recipe: Recipe, place: number, changes: Partial<Source>): Recipe {
  return {
    ...recipe,
    sources: recipe.sources.with(place, { ...recipe.sources[place]!, ...changes }),
  };
}

/** Rules follow their columns by name into the new tables, since a reference is to one table. */
export function withEntry(recipe: Recipe, place: number, entry: string, mapping: Mapping): Recipe {
  const moved = withSource(recipe, place, { entry, joins: likelyJoins({ entry }, mapping) });
  const source = moved.sources[place]!;
  const offered = columnsOf(source, mapping);
  const variables = moved.variables.map((variable) => {
    const rule = ruleFor(variable, source.label);
    return rule ? withRule(variable, source.label, ruleAmong(rule, offered) ?? rule) : variable;
  });
  return fillRules({ ...moved, variables }, source, offered);
}

/** The same rule over another set of columns, if each that it names is there by that name. */
export function ruleAmong(rule: Rule, offered: SourceColumn[]): Rule | undefined {
  const references = columnsNamedBy(rule).flatMap((reference) => {
    const found =
      findColumn(offered, reference) ??
      offered.find(({ column }) => folded(column.name) === bareName(reference));
    return found ? [found.reference] : [];
  });
  if (references.length < columnsNamedBy(rule).length) return undefined;
  if (rule.kind === 'expression') return rule;
  return rule.kind === 'combine'
    ? { ...rule, columns: references }
    : { ...rule, column: references[0]! };
}

/** Gives every other source this source's rule, on the column that it already uses if it has one. */
export function shareRule(
  variable: Variable,
  rule: Rule,
  sources: { label: string; offered: SourceColumn[] }[],
): Variable {
  return sources.reduce((shared, { label, offered }) => {
    const own = ruleFor(variable, label);
    const onOwnColumn = own &&
      'column' in own &&
      'column' in rule && { ...rule, column: own.column };
    return withRule(shared, label, onOwnColumn || (ruleAmong(rule, offered) ?? own));
  }, variable);
}

export function relabelSource(recipe: Recipe, place: number, label: string): Recipe {
  const old = recipe.sources[place]!.label;
  const variables = recipe.variables.map((variable) => {
    const rules = Object.entries(variable.from).map(([key, rule]) => [
      key === old ? label : key,
      rule,
    ]);
    return { ...variable, from: Object.fromEntries(rules) };
  });
  return withSource({ ...recipe, variables }, place, { label });
}

export function removeSource(recipe: Recipe, place: number): Recipe {
  const { label } = recipe.sources[place]!;
  const variables = recipe.variables.map((variable) => withRule(variable, label, undefined));
  return { ...recipe, sources: recipe.sources.toSpliced(place, 1), variables };
}

export interface TargetColumn {
  column: Column;
  /** Its released levels, where it has few. */
  levels?: string[];
}

/** Starts the variables again from another dataset's open columns. `offered` is each source's. */
export function matchTarget(
  recipe: Recipe,
  matches: DatasetVersionName,
  target: TargetColumn[],
  offered: SourceColumn[][],
): Recipe {
  const started = target
    .filter(({ column }) => !column.closed && column.name !== SOURCE_COLUMN)
    .map(({ column, levels }): Variable => ({
      ...variableLike(column),
      ...(levels && { levels }),
      ...(column.afterOutcome && { afterOutcome: true }),
    }))
    .reduce(addVariable, { ...recipe, matches, variables: [] });
  return started.sources.reduce(
    (filled, source, place) => fillRules(filled, source, offered[place]!),
    started,
  );
}

/** Proposed variables take the place of their namesakes, and the rest go at the end. */
export function mergeVariables(recipe: Recipe, proposed: Variable[]): Recipe {
  const variables = [...recipe.variables];
  const given = new Set<number>();
  for (const variable of proposed) {
    const name = variable.name.toLowerCase();
    const place = variables.findIndex(
      (other, at) => !given.has(at) && other.name.toLowerCase() === name,
    );
    given.add(place < 0 ? variables.length : place);
    if (place < 0) variables.push(variable);
    else variables[place] = { ...variables[place], ...variable };
  }
  return { ...recipe, variables };
}
