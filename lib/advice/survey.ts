import type { Mapping } from '../dataset/mapping';
import { Mistake } from '../language/mistake';
import type { Term } from '../language/term';
import { checkStudy, criterionLabel, withColumnLabels } from '../study/check/check';
import { outcomesOf } from '../study/forms/edit';
import type { StudyReading } from '../study/reading';
import { resolveStudy, type ResolvedStudy } from '../study/resolve';
import { labelOf, type StudySpec } from '../study/spec';
import { surveyorOf, type Reach, type Surveyor } from './reach';

export interface Part extends Reach {
  title: string;
  term: Term;
}

/** A study with the times that its sound parts read. Warnings and the timeline both start here. */
export interface Survey {
  spec: StudySpec;
  reading: StudyReading;
  study: ResolvedStudy;
  surveyor: Surveyor;
  criteria: (Part & { position: number })[];
  outcomes: (Part & { name: string })[];
  titleOf(name: string): string;
  /** Whether a concept or skill can be used here by its name, which the study may have taken. */
  has(name: string): boolean;
}

/** Undefined where the study has no index, as in data with no times. */
export function surveyOf(
  spec: StudySpec,
  mapping: Mapping,
  reading = checkStudy(spec, mapping).reading,
): Survey | undefined {
  const study = resolveStudy(spec, mapping);
  const surveyor = surveyorOf(study);
  if (!surveyor) return undefined;
  const labelled = withColumnLabels(spec, reading);
  const titleOf = (name: string) => labelOf(labelled, name);

  const criteria = study.criteria.flatMap((term, position) => {
    const title = criterionLabel(spec, reading, position);
    return term ? [{ position, title, term, ...surveyor.reach(term) }] : [];
  });
  const outcomes = outcomesOf(spec).flatMap((name) => {
    const term = study.lookUp(name, true);
    if (term instanceof Mistake) return [];
    return [{ name, title: titleOf(name), term, ...surveyor.reach(term) }];
  });
  function has(name: string): boolean {
    const term = study.lookUp(name, true);
    if (term instanceof Mistake || term.kind !== 'reference') return false;
    return term.definition.origin === 'concept' || term.definition.origin === 'skill';
  }
  return { spec, reading, study, surveyor, criteria, outcomes, titleOf, has };
}
