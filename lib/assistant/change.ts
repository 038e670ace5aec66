import { z } from 'zod';
import type { Mapping } from '../dataset/mapping';
import { DOCUMENT_KINDS } from '../documents/model';
import { PASSAGES, type Passages } from '../documents/passages';
import { linesSchema, type Line } from '../editing/lines';
import { mergeLines } from '../editing/merge-lines';
import { strategySchema, type Strategy } from '../literature/strategy';
import { checkStudy, describeProblem } from '../study/check/check';
import { MAX_PASSAGE_LENGTH, PLAN_SECTIONS, planSchema } from '../study/plan/plan';
import type { Plan, PlanSection } from '../study/plan/plan';
import { labelOf, studySpecSchema, type StudySpec } from '../study/spec';
import type { StepId } from '../study/steps';
import { merge, type Merged } from './merge';
import { DRAFTABLE_PASSAGES } from './turn';

const sides = <Schema extends z.ZodType>(schema: Schema) => ({ before: schema, after: schema });

/** One part of a study, before and after. */
export const changeSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('plan'), ...sides(planSchema) }),
  z.object({ kind: z.literal('search'), ...sides(strategySchema) }),
  z.object({ kind: z.literal('cohort'), ...sides(studySpecSchema) }),
  z.object({ kind: z.literal('analysis'), name: z.string().max(200), ...sides(studySpecSchema) }),
  z.object({
    kind: z.literal('passage'),
    passage: z.enum(DRAFTABLE_PASSAGES),
    ...sides(z.string().max(MAX_PASSAGE_LENGTH)),
  }),
  z.object({
    kind: z.literal('section'),
    document: z.enum(DOCUMENT_KINDS),
    sectionId: z.string().max(100),
    heading: z.string().max(300),
    ...sides(linesSchema),
  }),
]);

export type Change = z.output<typeof changeSchema>;
export type ChangeOf<Kind extends Change['kind']> = Extract<Change, { kind: Kind }>;

export const PROPOSAL_STATUSES = ['open', 'accepted', 'rejected', 'undone'] as const;
export type ProposalStatus = (typeof PROPOSAL_STATUSES)[number];

export const DECISIONS = ['accept', 'reject', 'undo', 'reopen'] as const;
export type Decision = (typeof DECISIONS)[number];

/** What a proposal can change, as it now stands. */
export interface StudyParts {
  plan: Plan;
  spec: StudySpec;
  passages: Passages;
  /** Where it has not been fetched, it is taken to be as the change found it. */
  strategy?: Strategy;
  /** The section that the change is to, likewise. */
  section?: Line[];
}

export interface Rebased {
  /** From the study as it stands, to the study with the change made. */
  change: Change;
  /** What has been altered since, and would be overwritten: "Background". */
  clashes: string[];
}

/** What the change is to, in a heading's words. */
export function subjectOf(change: Change): string {
  if (change.kind === 'passage') return PASSAGES[change.passage].heading;
  if (change.kind === 'section') return change.heading;
  return { plan: 'Plan', search: 'Search', cohort: 'Cohort', analysis: 'Analysis' }[change.kind];
}

/** The step in which the change is seen. */
export function stepOf(change: Change): StepId {
  if (change.kind === 'passage') return change.passage === 'interpretation' ? 'report' : 'irb';
  if (change.kind === 'section') return change.document === 'report' ? 'report' : 'irb';
  return ({ plan: 'plan', search: 'literature', cohort: 'cohort', analysis: 'vibe-ml' } as const)[
    change.kind
  ];
}

export function reversed(change: Change): Change {
  return { ...change, before: change.after, after: change.before } as Change;
}

/** The title follows the plan, and saving sets the dataset and the skills' versions. */
function mergeSpecs(from: StudySpec, to: StudySpec, current: StudySpec): Merged<StudySpec> {
  const { title, dataset, skills } = current;
  // The study's own copies stand. Saving drops any that it no longer names.
  const copies = { ...to.localSkills, ...current.localSkills };
  const localSkills = Object.keys(copies).length > 0 ? copies : undefined;
  const aligned = (spec: StudySpec) => ({
    ...spec,
    ...{ title, dataset, skills },
    codeLists: spec.codeLists ?? {},
    localSkills,
  });
  const { value, clashes } = merge(aligned(from), aligned(to), aligned(current));
  const hasLists = Object.keys(value.codeLists).length > 0;
  return { value: { ...value, codeLists: hasLists ? value.codeLists : undefined }, clashes };
}

function placeInPlan([part, section]: string[]): string {
  if (part === 'sections') return PLAN_SECTIONS[section as PlanSection];
  return part === 'questions' ? 'Questions and answers' : 'Title';
}

function placeInSearch([part]: string[]): string {
  if (part === 'groups') return 'Keywords';
  return part === 'filters' ? 'Filters' : 'Query';
}

function placeInSpec(spec: StudySpec, [part, name = '']: string[]): string {
  if (part === 'analyses') return spec.analyses[name]?.kind === 'describe' ? 'Table 1' : 'Analysis';
  return labelOf(part === 'cohort' ? { labels: {} } : spec, name || String(part));
}

/** The same change, made to the study as it now stands. */
export function rebase(change: Change, parts: StudyParts): Rebased {
  const { plan, spec, passages } = parts;
  function onto<Value>(before: Value, merged: Merged<Value>, place: (path: string[]) => string) {
    return {
      change: { ...change, before, after: merged.value } as Change,
      clashes: [...new Set(merged.clashes.map(place))],
    };
  }
  switch (change.kind) {
    case 'plan':
      return onto(plan, merge(change.before, change.after, plan), placeInPlan);
    case 'search': {
      const { strategy = change.before } = parts;
      return onto(strategy, merge(change.before, change.after, strategy), placeInSearch);
    }
    case 'passage': {
      const text = passages[change.passage] ?? '';
      return onto(text, merge(change.before, change.after, text), () => subjectOf(change));
    }
    case 'section': {
      const { section = change.before } = parts;
      const { lines, clashes } = mergeLines(change.before, change.after, section, 'mine');
      return onto(section, { value: lines, clashes: clashes.map(() => []) }, () => change.heading);
    }
    default:
      return onto(spec, mergeSpecs(change.before, change.after, spec), (path) =>
        placeInSpec(spec, path),
      );
  }
}

/**
 * What a change would break, as when it removes a variable that a later analysis uses. Undoing may
 * bring back the faults that the study had before, so `undone` is the change that is being undone.
 */
export function faultsOf(change: Change, mapping: Mapping, undone?: Change): string[] {
  if (change.kind !== 'cohort' && change.kind !== 'analysis') return [];
  const problemsOf = (spec: StudySpec) => checkStudy(spec, mapping).problems;
  const earlier = undone?.kind === change.kind ? [undone.before] : [];
  const known = [change.before, ...earlier].flatMap(problemsOf).map(({ message }) => message);
  return problemsOf(change.after)
    .filter(({ message }) => !known.includes(message))
    .map((problem) => describeProblem({ ...problem, span: undefined }));
}
