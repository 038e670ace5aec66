import { describeProblem } from '@/lib/study/check/check';
import type { Problem } from '@/lib/study/reading';
import { expressionOf, type StudySpec } from '@/lib/study/spec';

/** A checker's problem with the offending text quoted, since a model cannot count characters. */
export function quoteProblem(spec: StudySpec, { path, message, span }: Problem): string {
  const problem = describeProblem({ path, message });
  const text = span && expressionAt(spec, path)?.slice(span.start, span.end);
  return text ? `${problem} The fault is at «${text}».` : problem;
}

function expressionAt(spec: StudySpec, [section, name, position]: Problem['path']) {
  if (section === 'variables' || section === 'outcomes') return spec[section][String(name)];
  if (name === 'entry' || name === 'index') return spec.cohort[name];
  const criterion = spec.cohort.criteria[Number(position)];
  return section === 'cohort' && criterion ? expressionOf(criterion) : undefined;
}
