// The parts of a plan that can be compared and restored one at a time.
import { isSame } from '../../assistant/merge';
import { PLAN_SECTION_IDS, PLAN_SECTIONS, type Plan, type PlanSection } from './plan';

export type PlanPart = 'title' | 'questions' | PlanSection;

export const PLAN_PARTS: Record<PlanPart, string> = {
  title: 'Title',
  questions: 'Questions and answers',
  ...PLAN_SECTIONS,
};

/** `plan`, with one part as it is in `source`. */
export function withPartOf(plan: Plan, source: Plan, part: PlanPart): Plan {
  if (part === 'title' || part === 'questions') return { ...plan, [part]: source[part] };
  return { ...plan, sections: { ...plan.sections, [part]: source.sections[part] } };
}

export function differsIn(one: Plan, other: Plan, part: PlanPart): boolean {
  return !isSame(one, withPartOf(one, other, part));
}

export function changedParts(before: Plan, after: Plan): PlanPart[] {
  const parts: PlanPart[] = ['title', 'questions', ...PLAN_SECTION_IDS];
  return parts.filter((part) => differsIn(before, after, part));
}

export function isWritten({ sections }: Plan): boolean {
  return PLAN_SECTION_IDS.some((id) => sections[id].trim());
}
