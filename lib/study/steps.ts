import { formulasOf } from '../skills/local';
import { olderPins } from '../skills/registry';
import type { ReviewStanding } from '../review/standing';
import type { Plan } from './plan/plan';
import { isWritten } from './plan/parts';
import { studySpecSchema, type StudySpec } from './spec';

export const STEP_NAMES = {
  plan: 'Plan',
  literature: 'Literature',
  cohort: 'Cohort',
  irb: 'IRB',
  'vibe-ml': 'Vibe ML',
  report: 'Report',
} as const;
export type StepId = keyof typeof STEP_NAMES;
export const STEP_IDS = Object.keys(STEP_NAMES) as [StepId, ...StepId[]];

export const STEP_STATES = ['todo', 'optional', 'done', 'waiting', 'attention', 'locked'] as const;

export interface StepStatus {
  state: (typeof STEP_STATES)[number];
  note: string;
}

export interface StudyFacts {
  plan: Plan;
  referenceCount: number;
  spec: StudySpec;
  problemCount: number;
  review: ReviewStanding;
  results: 'none' | 'current' | 'stale';
  running: boolean;
}

const REVIEW_STEP: Record<ReviewStanding['status'], StepStatus> = {
  notNeeded: { state: 'optional', note: 'Not needed for open data' },
  draft: { state: 'todo', note: 'Not submitted' },
  submitted: { state: 'waiting', note: 'With the reviewer' },
  returned: { state: 'attention', note: 'Returned for changes' },
  approved: { state: 'done', note: 'Approved' },
  rejected: { state: 'attention', note: 'Rejected' },
  expired: { state: 'attention', note: 'Approval expired' },
  amendmentNeeded: { state: 'attention', note: 'Needs an amendment' },
};

function planStep({ plan }: StudyFacts): StepStatus {
  return isWritten(plan)
    ? { state: 'done', note: 'Drafted' }
    : { state: 'todo', note: 'Not drafted' };
}

function literatureStep({ referenceCount }: StudyFacts): StepStatus {
  if (referenceCount === 0) return { state: 'optional', note: 'Optional' };
  return { state: 'done', note: `${referenceCount} paper${referenceCount === 1 ? '' : 's'} kept` };
}

function cohortStep({ spec, problemCount }: StudyFacts): StepStatus {
  if (Object.keys(spec.analyses).length === 0) return { state: 'todo', note: 'Not defined' };
  if (problemCount > 0) return { state: 'attention', note: 'Needs finishing' };
  return { state: 'done', note: 'Defined' };
}

/** A study that has tables alone goes from its cohort straight to its report. */
export function onlyDescribes({ analyses }: StudySpec): boolean {
  const kinds = Object.values(analyses).map(({ kind }) => kind);
  return kinds.length > 0 && kinds.every((kind) => kind === 'describe');
}

function analysisStep({ spec, results, running, review }: StudyFacts): StepStatus {
  if (onlyDescribes(spec)) return { state: 'optional', note: 'Not needed to describe' };
  if (running) return { state: 'waiting', note: 'Running' };
  if (results === 'current') return { state: 'done', note: 'Finished' };
  if (results === 'stale') return { state: 'attention', note: 'Study changed since the run' };
  if (!review.unlocked) return { state: 'locked', note: 'Needs approval to run' };
  return { state: 'todo', note: 'Not run' };
}

function reportStep({ spec, results, running, review }: StudyFacts): StepStatus {
  if (onlyDescribes(spec) && running) return { state: 'waiting', note: 'Being written' };
  if (onlyDescribes(spec) && results === 'none') {
    return review.unlocked
      ? { state: 'todo', note: 'Not written' }
      : { state: 'locked', note: 'Needs approval' };
  }
  if (results === 'none') return { state: 'locked', note: 'Needs results' };
  if (results === 'stale') return { state: 'attention', note: 'From an earlier run' };
  return { state: 'done', note: 'Ready' };
}

export function stepStatuses(facts: StudyFacts): Record<StepId, StepStatus> {
  return {
    plan: planStep(facts),
    literature: literatureStep(facts),
    cohort: cohortStep(facts),
    irb: REVIEW_STEP[facts.review.status],
    'vibe-ml': analysisStep(facts),
    report: reportStep(facts),
  };
}

/** Where to pick a study up: the first step that wants something, or else the report. */
export function nextStep(steps: Record<StepId, StepStatus>): StepId {
  const wanting = STEP_IDS.filter((id) => !['done', 'optional'].includes(steps[id].state));
  // An unwritten plan holds nothing up once there is a cohort.
  return wanting.find((id) => id !== 'plan' || steps.cohort.state === 'todo') ?? 'report';
}

/** The step that follows on the page. A review or an analysis that the study does not need is passed. */
export function stepAfter(step: StepId, steps: Record<StepId, StepStatus>): StepId | undefined {
  const later = STEP_IDS.slice(STEP_IDS.indexOf(step) + 1);
  return later.find((id) => id === 'literature' || steps[id].state !== 'optional');
}

function essenceOf(spec: StudySpec): string {
  // A form adds its fields in any order, and saving puts them in the schema's.
  const saved = studySpecSchema.safeParse(spec).data ?? spec;
  const { seed, cohort, variables, outcomes, analyses, codeLists = {}, skills } = saved;
  const pins = [olderPins(skills), formulasOf(saved.localSkills)];
  return JSON.stringify([seed, cohort, variables, outcomes, analyses, codeLists, pins]);
}

/** True when two specs differ at most in their title and labels, which change no number. */
export function computeTheSame(first: StudySpec, second: StudySpec): boolean {
  return essenceOf(first) === essenceOf(second);
}
