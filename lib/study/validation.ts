// An analysis's `validateOn`, as a study of its own on the second dataset.
import type { Mapping } from '../dataset/mapping';
import { checkStudy } from './check/check';
import { namesIn as namesSpelt } from './forms/comparison';
import type { NameReading, Problem } from './reading';
import { namesIn, secondDatasetOf } from './roles';
import { expressionOf, type Analysis, type StudySpec } from './spec';

/** Subgroups and rival scores are shown for the first dataset alone, so the second need not have them. */
function modelAlone(analysis: Analysis): Analysis {
  if (analysis.kind === 'association') {
    const { validateOn, subgroups, ...model } = analysis;
    return model;
  }
  if (analysis.kind !== 'prediction' && analysis.kind !== 'checklist') return analysis;
  const { validateOn, groups, compareWith, ...model } = analysis;
  return model;
}

function redefined(own: Record<string, string>, instead: Record<string, string> = {}) {
  const replaced = new Set(Object.keys(instead).map((name) => name.toLowerCase()));
  const kept = Object.entries(own).filter(([name]) => !replaced.has(name.toLowerCase()));
  return { ...Object.fromEntries(kept), ...instead };
}

/** In lower case: the names that a study's cohort and analyses use, directly or through others. */
function namesReached({ cohort, variables, outcomes, analyses }: StudySpec): Set<string> {
  const definitions = [...Object.entries(variables), ...Object.entries(outcomes)];
  const expressions = [
    cohort.entry ?? '',
    cohort.index ?? '',
    ...cohort.criteria.map(expressionOf),
  ];
  const analysed = Object.values(analyses).flatMap(namesIn);
  const reached = new Set([
    ...expressions.flatMap(namesSpelt),
    ...analysed.map((name) => name.toLowerCase()),
  ]);
  // A set's loop also visits what is added to it meanwhile.
  for (const name of reached) {
    const [, expression = ''] = definitions.find(([each]) => each.toLowerCase() === name) ?? [];
    for (const used of namesSpelt(expression)) reached.add(used);
  }
  return reached;
}

/** One analysis's model, with only the definitions that it needs. */
export function modelStudy(spec: StudySpec, name: string): StudySpec | undefined {
  if (!Object.hasOwn(spec.analyses, name)) return undefined;
  const analyses = { [name]: modelAlone(spec.analyses[name]!) };
  const reached = namesReached({ ...spec, analyses });
  const needed = <Value>(record: Record<string, Value>) =>
    Object.fromEntries(Object.entries(record).filter(([each]) => reached.has(each.toLowerCase())));
  return {
    ...spec,
    variables: needed(spec.variables),
    outcomes: needed(spec.outcomes),
    codeLists: spec.codeLists && needed(spec.codeLists),
    analyses,
  };
}

/** All that the second dataset must answer, if the analysis names one. */
export function validationStudy(spec: StudySpec, name: string): StudySpec | undefined {
  const second = Object.hasOwn(spec.analyses, name) && secondDatasetOf(spec.analyses[name]!);
  if (!second) return undefined;
  const criteria = second.cohort?.criteria ?? spec.cohort.criteria;
  const there = {
    ...spec,
    dataset: second.dataset,
    cohort: { ...spec.cohort, ...second.cohort, criteria },
    variables: redefined(spec.variables, second.variables),
    outcomes: redefined(spec.outcomes, second.outcomes),
  };
  return modelStudy(there, name);
}

/** A yes or no may be stored as 0 and 1. */
function whyUnlike(here: NameReading, there: NameReading): string | undefined {
  if ((here.kind === 'category') !== (there.kind === 'category')) {
    return `is a category in ${here.kind === 'category' ? 'this study’s dataset' : 'the second dataset'}, but not in the other`;
  }
  const isOtherUnit =
    here.unit && there.unit && here.unit.toLowerCase() !== there.unit.toLowerCase();
  return isOtherUnit
    ? `is in ${here.unit} here, but in ${there.unit} in the second dataset`
    : undefined;
}

/** What stops a `validationStudy` from meaning on the second dataset what its study means on the first. */
export function checkValidation(
  first: { spec: StudySpec; mapping: Mapping },
  second: { spec: StudySpec; mapping: Mapping },
): Problem[] {
  const { problems, reading } = checkStudy(second.spec, second.mapping);
  if (problems.length > 0) return problems;
  const own = checkStudy(first.spec, first.mapping).reading.names;
  return Object.entries(second.spec.analyses).flatMap(([key, analysis]) =>
    namesIn(analysis).flatMap((name) => {
      const [here, there] = [own[name], reading.names[name]];
      const reason = here && there && whyUnlike(here, there);
      const message = `"${name}" ${reason}. Define it for the second dataset so that the two match.`;
      return reason ? [{ path: ['analyses', key], message }] : [];
    }),
  );
}
