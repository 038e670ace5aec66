// Checks a plan against the data. Its counts are an ordinary preview, so they pass the same gate.
import type { Actor } from '@/lib/people/roles';
import { cohortToCount, outcomeToCount, predictorsOf } from '@/lib/plan-check/trial';
import type { TrialOutcome } from '@/lib/plan-check/trial';
import { cohortObstacle, countVerdict, measuredVerdict } from '@/lib/plan-check/explain';
import { outcomeObstacle, populationVerdict, unmeasuredVerdict } from '@/lib/plan-check/explain';
import type { PlanCheck } from '@/lib/plan-check/verdicts';
import { checkStudy } from '@/lib/study/check/check';
import { freeName } from '@/lib/study/forms/edit';
import { soundPart } from '@/lib/study/forms/sound-part';
import type { StudySpec } from '@/lib/study/spec';
import { DatasetSearch } from '../codes/dataset-search';
import { releasePreview } from '../release/study';
import { gateRequest, type Study } from './find-study';

const WORDS_SEARCHED = 6;

/** A column that holds just 0 and 1 is a yes or a no, though its type is a number. */
async function asEvents(outcome: TrialOutcome, search: DatasetSearch) {
  if (!('unused' in outcome) || !outcome.expression) return undefined;
  const { expression, column } = outcome;
  if (column?.column.type !== 'number') return expression;
  const codes = (await search.categoriesIn(column)).map(({ code }) => code);
  const isYesOrNo = codes.length > 0 && codes.every((code) => code === '0' || code === '1');
  return isYesOrNo ? `${expression} == 1` : expression;
}

/** The study with this cohort, and a table of the outcome alone. */
function trialOf(study: Study, cohort: StudySpec['cohort'], outcome?: string, own?: string) {
  const { spec, mapping } = study;
  const defined = Object.keys({ ...spec.variables, ...spec.outcomes, ...spec.codeLists });
  const name = own ?? freeName('planned_outcome', new Set(defined.map((n) => n.toLowerCase())));
  const outcomes = outcome ? { ...spec.outcomes, [name]: outcome } : spec.outcomes;
  const whole = { ...spec, cohort, outcomes, analyses: {} };
  const sound = soundPart(whole, checkStudy(whole, mapping).problems) ?? whole;
  const { reading } = checkStudy(sound, mapping);
  const kind = outcome ? reading.names[name]?.kind : undefined;
  const analyses: StudySpec['analyses'] =
    kind && kind !== 'other' ? { outcome: { kind: 'describe', variables: [name] } } : {};
  return { spec: { ...sound, analyses }, name, reading };
}

export async function checkPlan(
  actor: Actor,
  study: Study,
  signal?: AbortSignal,
): Promise<PlanCheck[]> {
  const { plan, spec, mapping, dataset } = study;
  const population = cohortToCount(plan, spec, mapping);
  if (!('cohort' in population)) {
    return [{ subject: 'population', ...cohortObstacle(population.basis) }];
  }

  const search = new DatasetSearch({ ...study, userId: actor.id, signal });
  const outcome = outcomeToCount(plan, spec, population.cohort, mapping);
  const own = 'name' in outcome ? outcome.name : undefined;
  const trial = trialOf(study, population.cohort, await asEvents(outcome, search), own);
  const { results } = await releasePreview(gateRequest(actor, study, trial.spec), { signal });
  const counted = { ...trial, results, minimumCell: dataset.minimumCell };
  const checks: PlanCheck[] = [
    { subject: 'population', ...populationVerdict(population, counted) },
  ];

  if (!('unused' in outcome)) {
    return [...checks, { subject: 'outcome', ...outcomeObstacle(outcome.basis) }];
  }
  if (!outcome.expression) {
    const words = outcome.unused.slice(0, WORDS_SEARCHED);
    let findings = words.length > 0 ? (await search.find(words.join(' '))).findings : [];
    const isWhole = findings.length > 0;
    for (const word of isWhole ? [] : words.filter(({ length }) => length > 3)) {
      findings = [...findings, ...(await search.find(word)).findings];
    }
    return [...checks, { subject: 'outcome', ...unmeasuredVerdict(words, findings, isWhole) }];
  }

  checks.push({ subject: 'outcome', ...measuredVerdict(outcome, counted) });
  const isRough = population.unused.length + outcome.unused.length > 0;
  const events = countVerdict(counted, predictorsOf(spec), isRough);
  return events ? [...checks, { subject: 'events', ...events }] : checks;
}
