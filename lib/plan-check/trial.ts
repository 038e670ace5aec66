// What is counted to check a plan: the study's own definitions, or else the nearest to its words.
import { isFlat, type Mapping } from '../dataset/mapping';
import { checkCohort, checkStudy } from '../study/check/check';
import { quoteName } from '../study/forms/comparison';
import { modelOf, outcomesOf } from '../study/forms/edit';
import type { Plan } from '../study/plan/plan';
import { outcomesIn } from '../study/roles';
import { isStatistical, type StudySpec } from '../study/spec';
import { readOutcome, type ReadOutcome } from './outcome';
import { readPopulation } from './population';
import { firstSentence } from './wording';

/** The plan's section, once it is written, and until then the answer that it is drafted from. */
export function statedIn(plan: Plan, subject: 'population' | 'outcome' | 'timing'): string {
  const answer = plan.questions.find(({ id }) => id === subject)?.answer ?? '';
  const section = subject === 'timing' ? '' : plan.sections[subject];
  const text = section.trim() || answer.trim();
  // The rest of an outcome's section explains it. The rest of a population's narrows it.
  return subject === 'outcome' ? firstSentence(text) : text;
}

export type TrialCohort =
  | { basis: 'unstated' | 'unmatched' | 'faulty' }
  | { basis: 'study' | 'words'; cohort: StudySpec['cohort']; unused: string[] };

export function cohortToCount(plan: Plan, spec: StudySpec, mapping: Mapping): TrialCohort {
  const { cohort } = spec;
  const isBegun = isFlat(mapping.layout)
    ? cohort.criteria.length > 0 || outcomesOf(spec).length > 0
    : Boolean(cohort.entry?.trim());
  if (isBegun) {
    const isSound = checkCohort(spec, mapping).problems.length === 0;
    return isSound ? { basis: 'study', cohort, unused: [] } : { basis: 'faulty' };
  }
  const text = statedIn(plan, 'population');
  const outcome = statedIn(plan, 'outcome');
  if (!text && !outcome) return { basis: 'unstated' };
  const clues = `${outcome} ${plan.topic}`;
  const read = readPopulation({ text, timing: statedIn(plan, 'timing'), clues }, mapping);
  return read ? { basis: 'words', ...read } : { basis: 'unmatched' };
}

export type TrialOutcome =
  { basis: 'unstated' | 'faulty' } | ({ basis: 'study' | 'words'; name?: string } & ReadOutcome);

export function outcomeToCount(
  plan: Plan,
  spec: StudySpec,
  cohort: StudySpec['cohort'],
  mapping: Mapping,
): TrialOutcome {
  const analysed = Object.values(spec.analyses).flatMap(outcomesIn);
  const name = modelOf(spec)?.outcome || analysed.find(Boolean) || outcomesOf(spec).find(Boolean);
  if (name) {
    if (!checkStudy({ ...spec, cohort }, mapping).reading.names[name]) return { basis: 'faulty' };
    const expression = Object.hasOwn(spec.outcomes, name) ? spec.outcomes[name]! : quoteName(name);
    const [table] = isFlat(mapping.layout) ? mapping.tables : [];
    const column = table?.columns.find((each) => quoteName(each.name) === expression.trim());
    return {
      basis: 'study',
      name,
      expression,
      column: table && column && { table, column },
      unused: [],
    };
  }
  const text = statedIn(plan, 'outcome');
  return text ? { basis: 'words', ...readOutcome(text, cohort, mapping) } : { basis: 'unstated' };
}

/** Null where the study asks something other than a prediction. */
export function predictorsOf(spec: StudySpec): number | null {
  const model = modelOf(spec);
  if (model) return model.predictors.length;
  return Object.values(spec.analyses).some(isStatistical) ? null : 0;
}
