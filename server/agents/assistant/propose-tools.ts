// Each hands a request to the step's own agent, whose checked proposal goes to a person to decide.
import { z } from 'zod';
import { DRAFTABLE_PASSAGES, MAX_MESSAGE_LENGTH } from '@/lib/assistant/turn';
import { PASSAGES } from '@/lib/documents/passages';
import { numbersNotIn, planTexts, specTexts } from '@/lib/editing/typed-numbers';
import { Refusal } from '@/lib/refusal';
import { newAnalysisName, withNamedAnalysis } from '@/lib/study/forms/edit';
import { PLAN_SECTION_IDS, PLAN_SECTIONS } from '@/lib/study/plan/plan';
import { MAX_ANALYSES } from '@/lib/study/spec';
import { latestRun } from '../../studies/run-history';
import { proposeAnalysis } from '../analysis';
import { CANNOT_ANSWER, describeStep, proposeCohort } from '../cohort/cohort';
import { contextOf } from '../context';
import { proposePassage } from '../passage';
import { proposePlanSections, proposeQuestions, revisePlanSection } from '../plan';
import { assistantTool, type Outcome, type ToolCall } from './tool';

export const request = z.string().trim().max(MAX_MESSAGE_LENGTH).nullish();

/** An agent trusts the numbers in a request, so a rewording that brings new ones is not passed on. */
export function requestOf(reworded: string | null | undefined, call: ToolCall): string {
  const { message, study, typed, answered } = call;
  if (message.task) return reworded ?? '';
  const sources = [...typed, ...answered, ...planTexts(study.plan), ...specTexts(study.spec)];
  return reworded && numbersNotIn(reworded, sources).length === 0 ? reworded : message.text;
}

const title = assistantTool({
  description: 'Proposes a new title for the study.',
  input: z.object({ title: z.string().trim().min(1).max(300) }),
  label: () => 'Wording the title',
  run: async (wording, { study: { plan } }) => ({
    says: '',
    change: { kind: 'plan', before: plan, after: { ...plan, ...wording } },
  }),
});

const questions = assistantTool({
  description: 'Proposes a title, and questions that would settle the design.',
  input: z.object({}),
  label: () => 'Thinking of a title and questions',
  async run(_, call) {
    const before = call.study.plan;
    const proposed = await proposeQuestions(await contextOf(call), before.topic);
    return {
      says: 'Accept these, then answer the questions in the plan.',
      change: { kind: 'plan', before, after: { ...before, ...proposed } },
    };
  },
});

const plan = assistantTool({
  description: 'Proposes the whole plan, or with "section" a revision of that one alone.',
  input: z.object({ section: z.enum(PLAN_SECTION_IDS).nullish(), request }),
  label: ({ section }) =>
    section ? `Revising the ${PLAN_SECTIONS[section].toLowerCase()}` : 'Writing the plan',
  async run({ section, ...input }, call) {
    const before = call.study.plan;
    const context = await contextOf(call);
    const asked = requestOf(input.request, call);
    const proposing = (says: string, sections: typeof before.sections): Outcome => ({
      says,
      change: { kind: 'plan', before, after: { ...before, sections } },
    });
    if (!section) return proposing('', await proposePlanSections(context, asked));
    const { text, explanation } = await revisePlanSection(context, section, asked);
    return proposing(explanation, { ...before.sections, [section]: text });
  },
});

const cohort = assistantTool({
  description: 'Proposes a cohort, or a change to its criteria, variables or outcomes.',
  input: z.object({ request }),
  label: () => 'Working out the cohort',
  async run(input, call) {
    const before = call.study.spec;
    const asked = requestOf(input.request, call);
    // Answers come from the person's message, and never from a model's call.
    const answers = call.message.task?.answers;
    const proposed = await proposeCohort(await contextOf(call), asked, {
      answers,
      typed: call.typed.join('\n'),
      onStep: (step) => call.report(describeStep(step)),
    });
    if (proposed.question) {
      const { text: asks, suggestions } = proposed.question;
      return { asks, suggestions, task: { tool: 'propose_cohort', request: asked, answers } };
    }
    if (!proposed.answerable) return { says: `${CANNOT_ANSWER} ${proposed.explanation}` };
    return { says: proposed.explanation, change: { kind: 'cohort', before, after: proposed.spec } };
  },
});

const analysis = assistantTool({
  description: 'Proposes a new analysis, or a change to the one named in "analysis".',
  input: z.object({ request, analysis: z.string().max(200).nullish() }),
  label: () => 'Setting up the analysis',
  async run(input, call) {
    const before = call.study.spec;
    const asked = Object.keys(before.analyses).filter(
      (name) => before.analyses[name]!.kind !== 'describe',
    );
    const about = [input.analysis, call.message.analysis, asked.length === 1 && asked[0]].find(
      (name): name is string => typeof name === 'string' && asked.includes(name),
    );
    const context = await contextOf(call);
    const proposed = await proposeAnalysis(context, requestOf(input.request, call), about);

    const { kind } = proposed.analysis;
    const isChange = about !== undefined && before.analyses[about]!.kind === kind;
    if (!isChange && Object.keys(before.analyses).length >= MAX_ANALYSES) {
      throw new Refusal('The study is full. Remove an analysis to make room for another.');
    }
    const name = isChange ? about : newAnalysisName(before, kind);
    const after = withNamedAnalysis(before, name, proposed.analysis);
    return { says: proposed.explanation, change: { kind: 'analysis', name, before, after } };
  },
});

const passage = assistantTool({
  description: 'Proposes a passage of the protocol or report, or a rewording of it.',
  input: z.object({ passage: z.enum(DRAFTABLE_PASSAGES), request }),
  label: (input) => `Writing the ${PASSAGES[input.passage].heading.toLowerCase()}`,
  async run(input, call) {
    const { passage: id } = input;
    const context = await contextOf(call);
    const run = id === 'interpretation' ? await latestRun(call.study) : null;
    const before = call.study.passages[id] ?? '';
    const { text: after } = await proposePassage(
      { ...context, spec: run?.spec ?? context.spec },
      {
        passage: id,
        results: run?.results ?? null,
        current: before,
        request: requestOf(input.request, call),
      },
    );
    return { says: '', change: { kind: 'passage', passage: id, before, after } };
  },
});

export const proposeTools = {
  propose_title: title,
  propose_questions: questions,
  propose_plan: plan,
  propose_cohort: cohort,
  propose_analysis: analysis,
  propose_passage: passage,
};
