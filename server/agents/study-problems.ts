import type { Problem } from '@/lib/study/reading';
import { expressionOf, type StudySpec } from '@/lib/study/spec';

/** A checker's problem with its place and the offending text, for a model to repair. */
export function describeProblem(spec: StudySpec, { path, message, span }: Problem): string {
  const place = path.map((part) => (typeof part === 'number' ? part + 1 : part)).join(' ');
  const text = span && expressionAt(spec, path)?.slice(span.start, span.end);
  return text ? `In ${place}, at «${text}»: ${message}` : `In ${place}: ${message}`;
}

function expressionAt(spec: StudySpec, [section, name, position]: Problem['path']) {
  if (section === 'variables' || section === 'outcomes') return spec[section][String(name)];
  if (name === 'entry' || name === 'index') return spec.cohort[name];
  const criterion = spec.cohort.criteria[Number(position)];
  return section === 'cohort' && criterion ? expressionOf(criterion) : undefined;
}
