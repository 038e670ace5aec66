import { z } from 'zod';
import { Refusal } from '@/lib/refusal';
import { MAX_PASSAGE_LENGTH, PLAN_SECTION_IDS } from '@/lib/study/plan/plan';
import { nextStep } from '@/lib/study/steps';
import { TEMPLATE_IDS } from '@/lib/templates/templates';
import { browserAddress, datasetId, mcpTool, studyId } from '../define';
import type { Call, Output } from '../offered';
import { datasetSummary } from './datasets';

/** The plan's version and the saves within it, as one value to send back. */
function planRevisionOf({ number, revision }: Output<'savePlan'>): string {
  return `${number}.${revision}`;
}

export function changedMeanwhile(what: string): Refusal {
  return new Refusal(
    `The ${what} has changed since you read it, so nothing was saved. Call get_study, and make your change to what it returns.`,
    'conflict',
  );
}

async function reviewOf({ review, submissions: [latest] }: Output<'getStudy'>, call: Call) {
  const standing = { status: review.status, mayRun: review.unlocked, changes: review.changes };
  if (!latest) return standing;
  const { comments } = await call('getSubmission', { submissionId: latest.id });
  return {
    ...standing,
    decisionNote: latest.decisionNote,
    comments: comments.map(({ sectionId, quote, authorName, text }) => ({
      section: sectionId,
      ...(quote && { passage: quote }),
      author: authorName,
      text,
    })),
  };
}

async function studyReply(studyId: string, call: Call) {
  const study = await call('getStudy', { studyId });
  const { topic, title, questions, sections } = study.plan;
  const answers = questions.filter(({ answer }) => answer.trim());
  const steps = Object.entries(study.steps).map(([step, { note }]) => [step, note]);
  return {
    studyId,
    url: browserAddress(`/studies/${studyId}`),
    readOnly: study.example,
    dataset: { datasetId: study.datasetId, ...datasetSummary(study.dataset) },
    steps: Object.fromEntries(steps),
    review: await reviewOf(study, call),
    plan: {
      topic,
      title,
      answers: answers.map(({ question, answer }) => ({ question, answer })),
      sections,
    },
    planRevision: planRevisionOf(study.planVersion),
    spec: study.spec,
    specRevision: study.revision,
    passages: study.passages,
  };
}

const sectionText = z.string().max(MAX_PASSAGE_LENGTH).optional();

export const studyTools = {
  list_studies: mcpTool({
    title: 'List studies',
    description: 'Your studies, the latest first, each with the step that it has reached.',
    effect: 'reads',
    input: {},
    run: async (_, { call }) => ({
      studies: (await call('listStudies')).map(({ id, title, dataset, steps, example }) => ({
        studyId: id,
        title,
        dataset: dataset.name,
        readOnly: example,
        step: nextStep(steps),
        standing: steps[nextStep(steps)].note,
      })),
    }),
  }),

  get_study: mcpTool({
    title: 'Read a study',
    description:
      'A study’s plan, spec and passages, the revisions that saving needs, where each step stands, and the reviewer’s decision and comments. `review.changes` lists what goes beyond the approval.',
    effect: 'reads',
    input: { studyId },
    run: ({ studyId }, { call }) => studyReply(studyId, call),
  }),

  create_study: mcpTool({
    title: 'Create a study',
    description:
      'Starts an empty study from a `topic`, or a ready-made one from a `template`. Give one of the two. Returns what get_study does.',
    effect: 'adds',
    input: {
      datasetId,
      topic: z.string().max(2000).optional().describe('The clinician’s question, in a sentence.'),
      template: z
        .enum(TEMPLATE_IDS)
        .exclude(['newUsers'])
        .optional()
        .describe('One that describe_dataset lists.'),
    },
    async run({ datasetId, topic, template }, { call }) {
      if ((topic === undefined) === (template === undefined)) {
        throw new Refusal('Give either a topic or a template.');
      }
      const { id } = template
        ? await call('createStudyFromTemplate', { datasetId, template })
        : await call('createStudy', { datasetId, topic: topic ?? '' });
      return studyReply(id, call);
    },
  }),

  copy_study: mcpTool({
    title: 'Copy a study',
    description:
      'Copies a study’s plan, papers and spec, to change without touching the original. The copy needs its own approval. Returns what get_study does.',
    effect: 'adds',
    input: { studyId },
    run: async (input, { call }) => studyReply((await call('copyStudy', input)).id, call),
  }),

  save_plan: mcpTool({
    title: 'Save the plan',
    description:
      'Saves sections of the study’s plan as a new version. Sections that you leave out stay, and so do earlier versions. The protocol and report quote the plan, so write a few sentences of plain text in each, with no Markdown, results or citations.',
    effect: 'adds',
    input: {
      studyId,
      planRevision: z.string().max(30).describe('From get_study, or from the last save_plan.'),
      sections: z
        .strictObject(Object.fromEntries(PLAN_SECTION_IDS.map((id) => [id, sectionText])))
        .describe('The text of each section that is to change.'),
    },
    async run({ studyId, planRevision, sections }, { call }) {
      const { plan, planVersion: base, spec } = await call('getStudy', { studyId });
      if (planRevision !== planRevisionOf(base)) throw changedMeanwhile('plan');
      const changed = { ...plan, title: spec.title, sections: { ...plan.sections, ...sections } };
      const saved = await call('savePlan', { studyId, plan: changed, origin: 'model', base });
      return { planRevision: planRevisionOf(saved) };
    },
  }),

  check_plan: mcpTool({
    title: 'Check the plan against the data',
    description:
      'Says how many patients fit, whether the outcome can be measured, and whether there are enough events. Until a spec is saved it counts the ready-made definitions nearest to the plan’s words.',
    effect: 'reads',
    input: { studyId },
    run: (input, { call }) => call('checkPlan', input),
  }),
};
