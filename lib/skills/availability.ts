import type { Mapping } from '../dataset/mapping';
import { libraryScope } from '../language/check/library';
import { attempt, Mistake } from '../language/mistake';
import type { Type } from '../language/types';
import { skillsOf, type Library } from './local';
import type { Skill } from './types';
import { fitterFor } from './uses';

/** How one skill stands on one dataset. */
export interface Availability {
  skill: Skill;
  /** What it gives, if it can run. */
  type?: Type;
  /** The concepts that it needs and the dataset does not bind. */
  missing: string[];
  /** The concepts that it runs without. */
  leftOut: string[];
  /** Why it cannot run, when no concept is missing. */
  problem?: string;
}

export function availabilityOf(mapping: Mapping, library: Library = {}): Availability[] {
  const skills = skillsOf(library);
  const fitter = fitterFor(mapping, skills);
  const scope = libraryScope(mapping, library);
  return skills.map((skill) => {
    const needs = fitter.needsOf(skill);
    const missing = [...needs.missing];
    if (missing.length > 0) return { skill, missing, leftOut: [] };

    const name = { text: skill.name, quoted: false, span: { start: 0, end: 0 } };
    const term = attempt(() => scope.find(name, 0)!);
    const stopped = (problem: string) => ({ skill, missing, leftOut: [], problem });
    if (term instanceof Mistake) return stopped(term.root);
    if (term.kind !== 'reference' || term.definition.skill !== skill) {
      return stopped(`This dataset has its own "${skill.name}", which that name means here.`);
    }
    return { skill, type: term.type, missing, leftOut: [...needs.leftOut] };
  });
}

/** The skills that a form may offer on this dataset. */
export function runnableSkills(
  mapping: Mapping,
  library?: Library,
): { skill: Skill; type: Type }[] {
  return availabilityOf(mapping, library).flatMap(({ skill, type }) =>
    type && !skill.isHelper ? [{ skill, type }] : [],
  );
}
