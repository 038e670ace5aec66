import type { Mapping } from '../dataset/mapping';
import type { Plan } from '../study/plan/plan';
import type { QUESTION_IDS } from '../study/plan/template';
import type { Criterion, StudySpec } from '../study/spec';

/** A variable or an outcome. */
export interface Named {
  name: string;
  label: string;
  expression: string;
}

/** A whole study for one dataset, before what that dataset cannot answer has been left out. */
export interface Outline {
  title: string;
  /** The question, in a clinician's words. */
  topic: string;
  cohort: Omit<StudySpec['cohort'], 'criteria'>;
  /** One that is `optional` is left out where it cannot be tested. So is any variable. */
  criteria: (Criterion & { label: string; optional?: true })[];
  variables: Named[];
  outcome?: Named;
  /** The variable that Table 1 is split by. Without one, the outcome is predicted. */
  groupedBy?: string;
  /** Further outcomes, such as a follow-up time, which Table 1 leaves out. */
  endings?: Named[];
  /** A yes-or-no twin of `groupedBy`, which Table 1 leaves out. */
  exposure?: Named;
  /** What follows Table 1, given the variables that the dataset can answer. */
  analyses?(variables: string[]): StudySpec['analyses'];
  codeLists?: StudySpec['codeLists'];
  answers: Partial<Record<(typeof QUESTION_IDS)[number], string>>;
  /** The design, the predictors and the general limitations are written from the finished study. */
  sections: Partial<Plan['sections']>;
}

export interface Template {
  name: string;
  question: string;
  /** The concepts that it cannot do without. Of those in one inner list, any will do. */
  needs: string[][];
}

export interface FixedTemplate extends Template {
  outline(mapping: Mapping): Outline;
}

export function named(name: string, label: string, expression = name): Named {
  return { name, label, expression };
}

export function binds({ concepts }: Mapping, name: string): boolean {
  return concepts.some((concept) => concept.name === name);
}
