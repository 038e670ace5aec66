import type { Mapping } from '../../dataset/mapping';
import { checkStudy } from '../../study/check/check';
import { freeName, tableOf } from '../../study/forms/edit';
import { MAX_DEFINITIONS } from '../../study/kinds/fields';
import { inputsOf } from '../../study/roles';
import type { StudySpec } from '../../study/spec';

/** Every guideline asks who the patients were. A study that does not say describes what it analyses. */
export function withTableOne(spec: StudySpec, mapping: Mapping): StudySpec {
  const analyses = Object.values(spec.analyses);
  const [first] = analyses;
  if (!first || !('outcome' in first) || tableOf(spec)) return spec;
  const { problems, reading } = checkStudy(spec, mapping);
  if (problems.length > 0) return spec;

  const compared = first.kind === 'effect' ? first.exposure : first.outcome;
  const by = reading.names[compared]?.kind === 'boolean' ? compared : undefined;
  const variables = [...new Set(analyses.flatMap(inputsOf))].filter((name) => name !== by);
  if (variables.length === 0 || variables.length > MAX_DEFINITIONS) return spec;
  const taken = new Set(Object.keys(spec.analyses).map((name) => name.toLowerCase()));
  const table = { kind: 'describe' as const, variables, ...(by && { by }) };
  const described = { ...spec, analyses: { [freeName('table1', taken)]: table, ...spec.analyses } };
  return checkStudy(described, mapping).problems.length === 0 ? described : spec;
}
