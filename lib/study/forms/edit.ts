// The edits that the steps make. They keep a study's Table 1 and its model in step with its names.
import { inputsOf, outcomesIn, renamed, withoutName } from '../roles';
import { isStatistical } from '../spec';
import type { Analysis, Criterion, DescribeAnalysis, PredictionAnalysis, StudySpec } from '../spec';

/** With no expression, the name is a column or a skill that is used as it is. */
export interface Definition {
  name: string;
  label?: string;
  expression?: string;
  /** It is described, and left out of the model. */
  afterOutcome?: boolean;
}

type Written = Definition & { label: string; expression: string };

type OfKind<Kind> = Extract<Analysis, { kind: Kind }>;

const USUAL_NAMES: Partial<Record<Analysis['kind'], string>> = {
  describe: 'table1',
  prediction: 'model',
};

function firstOfKind<Kind extends Analysis['kind']>(spec: StudySpec, kind: Kind) {
  const found = Object.entries(spec.analyses).find(([, analysis]) => analysis.kind === kind);
  return found as [name: string, analysis: OfKind<Kind>] | undefined;
}

export function tableOf(spec: StudySpec): DescribeAnalysis | undefined {
  return firstOfKind(spec, 'describe')?.[1];
}

export function modelOf(spec: StudySpec): PredictionAnalysis | undefined {
  return firstOfKind(spec, 'prediction')?.[1];
}

function foldedSet(names: string[]): Set<string> {
  return new Set(names.map((name) => name.toLowerCase()));
}

/** `folded` holds the names that are taken, in lower case. */
export function freeName(wanted: string, folded: Set<string>): string {
  let name = wanted;
  for (let number = 2; folded.has(name.toLowerCase()); number++) name = `${wanted}_${number}`;
  return name;
}

export function newAnalysisName(spec: StudySpec, kind: Analysis['kind']): string {
  return freeName(USUAL_NAMES[kind] ?? kind, foldedSet(Object.keys(spec.analyses)));
}

export function withNamedAnalysis(spec: StudySpec, name: string, analysis: Analysis): StudySpec {
  return { ...spec, analyses: { ...spec.analyses, [name]: analysis } };
}

/** Replaces the study's first analysis of this kind, or adds one. */
export function withAnalysis(spec: StudySpec, analysis: Analysis): StudySpec {
  const name = firstOfKind(spec, analysis.kind)?.[0] ?? newAnalysisName(spec, analysis.kind);
  return withNamedAnalysis(spec, name, analysis);
}

export function withoutAnalysis(spec: StudySpec, name: string): StudySpec {
  const kept = Object.entries(spec.analyses).filter(([key]) => key !== name);
  return { ...spec, analyses: Object.fromEntries(kept) };
}

/** Lists that an analysis must have, or that mean something when they are empty. */
const KEPT_LISTS = ['variables', 'predictors', 'terms', 'covariates', 'selectors'];

/** An analysis with some settings changed. One that is emptied goes, as if it was never set. */
export function withSettings<Kind extends Analysis>(analysis: Kind, parts: Partial<Kind>): Kind {
  const isEmpty = (value: unknown) => value instanceof Object && Object.keys(value).length === 0;
  const settings = Object.entries({ ...analysis, ...parts }).filter(
    ([key, value]) => value !== undefined && (KEPT_LISTS.includes(key) || !isEmpty(value)),
  );
  return Object.fromEntries(settings) as Kind;
}

/** A predictor that leaves the model leaves its proposed sets too. */
export function withPredictors(
  model: PredictionAnalysis,
  predictors: string[],
): PredictionAnalysis {
  const sets = Object.entries(model.featureSets ?? {}).map(
    ([label, names]) => [label, names.filter((name) => predictors.includes(name))] as const,
  );
  const featureSets = Object.fromEntries(sets.filter(([, names]) => names.length > 0));
  return withSettings(model, { predictors, featureSets });
}

export function outcomesOf(spec: StudySpec): string[] {
  const analysed = Object.values(spec.analyses).flatMap(outcomesIn);
  return [...new Set([...Object.keys(spec.outcomes), ...analysed])];
}

/** Everything that is measured at the index: defined variables, and columns or skills in use. */
export function variablesOf(spec: StudySpec): string[] {
  const used = Object.values(spec.analyses).flatMap((analysis) =>
    analysis.kind === 'describe' ? analysis.variables : inputsOf(analysis),
  );
  const outcomes = outcomesOf(spec);
  const names = new Set([
    ...(tableOf(spec)?.variables ?? []),
    ...used,
    ...Object.keys(spec.variables),
  ]);
  return [...names].filter((name) => !outcomes.includes(name));
}

/** A name for a new definition that hides none of the study's or the dataset's own. */
export function nameFor(label: string, spec: StudySpec, reserved: string[]): string {
  const words = label.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const joined = words.join('_').slice(0, 60);
  const wanted = /^[a-z]/.test(joined) ? joined : `value_${joined}`.replace(/_$/, '');
  return freeName(wanted, foldedSet([...variablesOf(spec), ...outcomesOf(spec), ...reserved]));
}

function withTable(spec: StudySpec, parts: Partial<DescribeAnalysis>): StudySpec {
  const table: DescribeAnalysis = tableOf(spec) ?? { kind: 'describe', variables: [] };
  return withAnalysis(spec, withSettings(table, parts));
}

/** Gives the study a Table 1 of all its variables and outcomes. A new one is split by the outcome. */
export function withTableOne(spec: StudySpec): StudySpec {
  const table = tableOf(spec);
  const by = table ? table.by : modelOf(spec)?.outcome;
  const variables = [...variablesOf(spec), ...outcomesOf(spec)];
  return withTable(spec, { variables, by });
}

export function withGrouping(spec: StudySpec, by: string | undefined): StudySpec {
  return withTable(spec, { by });
}

export function withLabel(spec: StudySpec, name: string, label: string): StudySpec {
  return { ...spec, labels: { ...spec.labels, [name]: label } };
}

export function withDefinition(
  spec: StudySpec,
  section: 'variables' | 'outcomes',
  { name, label, expression }: Definition,
): StudySpec {
  const labelled = label === undefined ? spec : withLabel(spec, name, label);
  if (expression === undefined) return labelled;
  return { ...labelled, [section]: { ...spec[section], [name]: expression } };
}

export function addVariable(spec: StudySpec, definition: Definition): StudySpec {
  const { name } = definition;
  if (variablesOf(spec).includes(name)) return spec;
  const model = modelOf(spec);
  const table = tableOf(spec) ?? { kind: 'describe', variables: [], by: model?.outcome };

  const variables = [...variablesOf(spec), name];
  let next = withAnalysis(withDefinition(spec, 'variables', definition), { ...table, variables });
  if (model && !definition.afterOutcome) {
    next = withAnalysis(next, { ...model, predictors: [...model.predictors, name] });
  }
  return withTableOne(next);
}

/** In a study that asks nothing yet, a model predicts this from all but the `late` variables. */
function withModelOf(spec: StudySpec, outcome: string, late: string[]): StudySpec {
  if (modelOf(spec) || Object.values(spec.analyses).some(isStatistical)) return withTableOne(spec);
  const predictors = variablesOf(spec).filter((name) => !late.includes(name));
  const next = withTableOne(
    withAnalysis(spec, { kind: 'prediction', outcome, predictors, effort: 'standard' }),
  );
  return tableOf(next)?.by ? next : withGrouping(next, outcome);
}

/** The first outcome becomes the one that the model predicts. */
export function addOutcome(spec: StudySpec, definition: Written, late: string[] = []): StudySpec {
  return withModelOf(withDefinition(spec, 'outcomes', definition), definition.name, late);
}

/** Only a yes or a no is given a model unasked, or splits Table 1. Any other is just described. */
export function withOutcomeKind(
  spec: StudySpec,
  name: string,
  isYesOrNo: boolean,
  late: string[] = [],
): StudySpec {
  if (isYesOrNo) return modelOf(spec) ? spec : withModelOf(spec, name, late);
  const listed = withTableOne(spec);
  const described = tableOf(listed)?.by === name ? withGrouping(listed, undefined) : listed;
  const kept = Object.entries(described.analyses).filter(
    ([, analysis]) => analysis.kind !== 'prediction' || analysis.outcome !== name,
  );
  return { ...described, analyses: Object.fromEntries(kept) };
}

/** Table 1 and the model move on to the next outcome. No other analysis changes its question. */
function analysisWithout(analysis: Analysis, name: string, nextOutcome?: string): Analysis | null {
  if (analysis.kind === 'prediction' && analysis.outcome === name && nextOutcome) {
    return withoutName({ ...analysis, outcome: nextOutcome }, name);
  }
  if (analysis.kind !== 'describe') return withoutName(analysis, name);
  const rest = withoutName(
    analysis.by === name ? { ...analysis, by: nextOutcome } : analysis,
    name,
  );
  return rest && rest.variables.length > 0 ? rest : null;
}

/** Removes a variable or an outcome, and every use that an analysis makes of it. */
export function removeName(spec: StudySpec, name: string): StudySpec {
  const without = (record: Record<string, string>) =>
    Object.fromEntries(Object.entries(record).filter(([key]) => key !== name));
  const nextOutcome = outcomesOf(spec).find((outcome) => outcome !== name);
  const analyses = Object.entries(spec.analyses).flatMap(([key, analysis]) => {
    const remaining = analysisWithout(analysis, name, nextOutcome);
    return remaining ? [[key, remaining] as const] : [];
  });
  return {
    ...spec,
    variables: without(spec.variables),
    outcomes: without(spec.outcomes),
    labels: without(spec.labels),
    analyses: Object.fromEntries(analyses),
  };
}

/** Puts a new definition in a variable's place, in every analysis that uses it. */
export function replaceVariable(spec: StudySpec, name: string, by: Written): StudySpec {
  const analyses = Object.entries(spec.analyses).map(
    ([key, analysis]) => [key, renamed(analysis, name, by.name)] as const,
  );
  const swapped = { ...spec, analyses: Object.fromEntries(analyses) };
  return withDefinition(removeName(swapped, name), 'variables', by);
}

export function withCriteria(spec: StudySpec, criteria: Criterion[]): StudySpec {
  return { ...spec, cohort: { ...spec.cohort, criteria } };
}
