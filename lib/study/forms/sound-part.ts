import { hasBlank } from '../../builder/trees';
import type { Problem } from '../reading';
import { expressionOf, type StudySpec } from '../spec';

/**
 * As much of a study as can be counted while the rest is still being written, or null if the
 * cohort itself has a problem. Analyses that are not tables stay, since the gate learns from them what the outcomes are.
 */
export function soundPart(spec: StudySpec, problems: Problem[]): StudySpec | null {
  if (problems.some(({ path }) => path[0] === 'cohort')) return null;
  function sound<Value>(section: string, record: Record<string, Value>): Record<string, Value> {
    const isFaulty = (name: string) =>
      problems.some(({ path }) => path[0] === section && path[1] === name);
    return Object.fromEntries(Object.entries(record).filter(([name]) => !isFaulty(name)));
  }
  const variables = sound('variables', spec.variables);
  const outcomes = sound('outcomes', spec.outcomes);
  const defined = (study: Pick<StudySpec, 'variables' | 'outcomes'>) =>
    Object.keys({ ...study.variables, ...study.outcomes }).length;

  // With a definition gone, its name might mean a column instead, so nothing is described.
  const isWhole = defined({ variables, outcomes }) === defined(spec);
  const tables = isWhole ? sound('analyses', spec.analyses) : {};
  const analyses = Object.entries(spec.analyses).filter(
    ([name, { kind }]) => kind !== 'describe' || Object.hasOwn(tables, name),
  );
  return { ...spec, variables, outcomes, analyses: Object.fromEntries(analyses) };
}

/** The same, but criteria that are still being filled in are left out and hold nothing up. */
export function finishedPart(spec: StudySpec, problems: Problem[]): StudySpec | null {
  const isOpen = spec.cohort.criteria
    .map(expressionOf)
    .map((expression) => expression.trim() === '' || hasBlank(expression));
  const criteria = spec.cohort.criteria.filter((_, position) => !isOpen[position]);
  const isOfOpen = ({ path }: Problem) =>
    path[0] === 'cohort' && path[1] === 'criteria' && isOpen[Number(path[2])];
  return soundPart(
    { ...spec, cohort: { ...spec.cohort, criteria } },
    problems.filter((problem) => !isOfOpen(problem)),
  );
}
