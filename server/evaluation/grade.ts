// Puts one task to the product's own agent, as a person's request would go, and grades the result.
import { SITES_RECIPE } from '@/lib/evaluation/harmonising-tasks';
import type { Grade } from '@/lib/evaluation/scores';
import { studyOfSelection } from '@/lib/evaluation/task';
import type { CohortTask, HarmonisingTask, QuestionTask, Task } from '@/lib/evaluation/task';
import { checkRecipe } from '@/lib/harmonise/check';
import type { Variable } from '@/lib/harmonise/recipe';
import { studyOf } from '@/lib/harmonise/source';
import { MEASURE, questionIn } from '@/lib/questions/question';
import { isRefusal } from '@/lib/refusal';
import { checkStudy } from '@/lib/study/check/check';
import { startPlan } from '@/lib/study/plan/template';
import type { StudySpec } from '@/lib/study/spec';
import { proposeCohort } from '../agents/cohort/cohort';
import { proposeRecipe } from '../agents/harmonise';
import { proposeDefinition } from '../agents/question';
import { mappingOf, profileOf } from '../datasets/catalogue';
import { findSource, findSources } from '../datasets/harmonise-sources';
import { db } from '../db/client';
import { releaseAgreement } from '../release/agreement';
import { createStudy } from '../studies/edit-study';
import { HOSPITAL_NAME } from './datasets';

/** A number that is missing in every row. */
const BLANK = 'if(false, 0, null)';

export interface Attempt {
  /** Each task has a person of its own, by whom its calls are found in the ledger. */
  userId: string;
  signal?: AbortSignal;
}

async function contextFor(
  task: Pick<CohortTask, 'id' | 'request' | 'before'>,
  { userId, signal }: Attempt,
) {
  const version = await findSource({ dataset: HOSPITAL_NAME, version: 1 });
  const { datasetId } = version;
  const spec = studyOfSelection(task.before);
  await db.grant.create({ data: { datasetId, userId } });
  const actor = { id: userId, name: task.id, roles: ['clinician' as const] };
  const study = await createStudy(actor, { datasetId, spec, plan: startPlan(task.request) });
  return {
    studyId: study.id,
    userId,
    signal,
    datasetVersionId: version.id,
    dataset: profileOf(version),
    mapping: mappingOf(version),
    spec,
    plan: null,
    papers: [],
  };
}

/** `grade` is filled in as the work goes, so that a failure keeps what was settled before it. */
async function gradeCohort(task: CohortTask, attempt: Attempt, grade: Grade): Promise<Grade> {
  const { request, clarification, reference } = task;
  const context = await contextFor(task, attempt);
  let proposal = await proposeCohort(context, request);
  if (clarification && proposal.question) {
    grade.abstainedRightly = true;
    const answers = [{ question: proposal.question.text, answer: clarification }];
    proposal = await proposeCohort(context, request, { answers });
  }

  const note = proposal.explanation;
  if (!proposal.answerable) {
    const isRight = reference === null && proposal.question === null;
    if (isRight) return { verdict: 'right', abstainedRightly: true, note };
    return { ...grade, verdict: 'abstained', note };
  }
  const { cohort, variables, outcomes } = proposal.spec;
  const answered = { ...grade, note, proposed: { ...cohort, variables, outcomes } };
  if (!reference || grade.abstainedRightly === false) return { ...answered, verdict: 'guessed' };

  const { agree } = await releaseAgreement(
    context.datasetVersionId,
    { of: 'patients', reference: studyOfSelection(reference), answer: proposal.spec },
    attempt,
  );
  return { ...answered, verdict: agree ? 'right' : 'wrong' };
}

/** Those in the population, and those of them for whom the measure is true. */
function bothSidesOf(question: StudySpec): StudySpec[] {
  const whole = { ...question, outcomes: {}, analyses: {} };
  const criteria = [...whole.cohort.criteria, { include: question.outcomes[MEASURE] ?? 'true' }];
  return [whole, { ...whole, cohort: { ...whole.cohort, criteria } }];
}

async function gradeQuestion(task: QuestionTask, attempt: Attempt, grade: Grade): Promise<Grade> {
  const context = await contextFor(task, attempt);
  const { spec, explanation: note } = await proposeDefinition(context, task.request, task);
  if (!spec) return { ...grade, verdict: 'abstained', note };
  const answered = {
    ...grade,
    note,
    proposed: { ...spec.cohort, measure: spec.outcomes[MEASURE] },
  };
  // A measure that is not a test answers some other question than "how many".
  if (checkStudy(spec, context.mapping).reading.names[MEASURE]?.kind !== 'boolean') {
    return { ...answered, verdict: 'wrong' };
  }
  const answers = bothSidesOf(spec);
  for (const [side, reference] of bothSidesOf(questionIn(context.spec, task.reference)).entries()) {
    const comparison = { of: 'patients', reference, answer: answers[side]! } as const;
    const { agree } = await releaseAgreement(context.datasetVersionId, comparison, attempt);
    if (!agree) return { ...answered, verdict: 'wrong' };
  }
  return { ...answered, verdict: 'right' };
}

/** At each site, both lack the variable or both give the same column. */
async function giveSameColumns(
  variables: [reference: Variable, answer: Variable],
  attempt: Attempt,
) {
  const versions = await findSources(SITES_RECIPE);
  const formulasOf = (variable: Variable) =>
    checkRecipe({ ...SITES_RECIPE, variables: [variable] }, versions.map(mappingOf)).variables[0]!
      .formulas;
  const [wanted, given] = [formulasOf(variables[0]), formulasOf(variables[1])];

  for (const [place, source] of SITES_RECIPE.sources.entries()) {
    const [reference, answer] = [wanted, given].map((formulas) => {
      // A rule that is always missing is another way to say that a site lacks the variable.
      const formula = formulas[place];
      const isBlank = !formula || formula.term.type.kind === 'null';
      return studyOf(source, { outcomes: { '#': isBlank ? BLANK : formula.expression } });
    });
    const comparison = { of: 'values', reference: reference!, answer: answer! } as const;
    if (!(await releaseAgreement(versions[place]!.id, comparison, attempt)).agree) return false;
  }
  return true;
}

async function gradeRecipe(task: HarmonisingTask, attempt: Attempt, grade: Grade): Promise<Grade> {
  const { request, reference } = task;
  const { variables, explanation: note } = await proposeRecipe(attempt, SITES_RECIPE, request);
  if (variables.length === 0) {
    if (reference) return { ...grade, verdict: 'abstained', note };
    return { verdict: 'right', abstainedRightly: true, note };
  }
  const answered = { ...grade, note, proposed: variables };
  if (!reference) return { ...answered, verdict: 'guessed' };

  const named = variables.find(({ name }) => name.toLowerCase() === reference.name);
  const answer = variables.length === 1 ? variables[0] : named;
  const agree = answer !== undefined && (await giveSameColumns([reference, answer], attempt));
  return { ...answered, verdict: agree ? 'right' : 'wrong' };
}

export async function gradeTask(task: Task, attempt: Attempt): Promise<Grade> {
  const isDue = task.reference === null || task.kind === 'ambiguous';
  const grade: Grade = { verdict: 'failed', abstainedRightly: isDue ? false : null, note: '' };
  try {
    if (task.kind === 'questions') return await gradeQuestion(task, attempt, grade);
    return await (task.kind === 'harmonising'
      ? gradeRecipe(task, attempt, grade)
      : gradeCohort(task, attempt, grade));
  } catch (error) {
    if (!isRefusal(error) || attempt.signal?.aborted) throw error;
    return { ...grade, note: error.message };
  }
}
