import { z } from 'zod';
import { numbersNotIn, planTexts, specTexts } from '@/lib/editing/typed-numbers';
import { Refusal } from '@/lib/refusal';
import { freeName } from '@/lib/study/forms/edit';
import {
  MAX_PASSAGE_LENGTH,
  MAX_QUESTIONS,
  PLAN_SECTION_IDS,
  PLAN_SECTIONS,
  type PlanSection,
  type Plan,
  type PlanQuestion,
} from '@/lib/study/plan/plan';
import { checkedTopic, QUESTION_IDS } from '@/lib/study/plan/template';
import { QUESTIONS } from '@/lib/study/forms/starters';
import { promptBudget } from '../models/choose';
import type { AgentContext } from './context';
import { datasetOutline } from './describe-mapping';
import { dataBlock, planBlock, requestLine } from './prompt';
import { runAgent, unlessProblems } from './run-agent';

// In characters.
const ANSWERS_BUDGET = 3000;
/** The dataset's outline, the instructions and a repair take the rest of a small context. */
const PLAN_SHARE = 0.35;

const questionsSchema = z.object({
  title: z.string().trim().min(1).max(300),
  questions: z
    .array(
      z.object({
        about: z.enum([...QUESTION_IDS, 'other']).catch('other'),
        question: z.string().trim().min(1).max(500),
        suggestions: z.array(z.string().trim().min(1).max(500)).max(6).default([]),
      }),
    )
    .min(1)
    .max(MAX_QUESTIONS),
});

/** A title for the topic, and the questions that would settle the study's design. */
export async function proposeQuestions(
  context: AgentContext,
  topic: string,
): Promise<{ title: string; questions: PlanQuestion[] }> {
  return runAgent(context, {
    name: 'plan-questions',
    instructions: `Give the topic a study title of under 20 words, and ask 3 to 5 short questions that would settle the design.
Do not ask what the topic or the clinician's answers already say. For each question suggest 2 to 4 short answers that this dataset could support.
"about" is one of: population, outcome, timing (the moment of prediction), predictors, purpose (the use of the answer), other.`,
    shape: {
      title: '...',
      questions: [{ about: 'population', question: '...', suggestions: ['...', '...'] }],
    },
    material: [
      datasetOutline(context),
      planBlock(context.plan, [], ANSWERS_BUDGET),
      requestLine(checkedTopic(topic)),
    ],
    schema: questionsSchema,
    check({ title, questions }) {
      // Once accepted, a title vouches for its numbers in everything that is written later.
      const problems = sectionProblems(title, [...sourcesOf(context), topic]);
      return unlessProblems(
        { title, questions: afterAnswered(context.plan, questions) },
        problems.map((problem) => `title: ${problem}`),
      );
    },
  });
}

/**
 * No answer is lost: questions that have one stay, and come first. The first question about each
 * subject takes the template's id, so that either a model or the template can write the plan.
 */
function afterAnswered(
  plan: Plan | null,
  proposed: z.output<typeof questionsSchema>['questions'],
): PlanQuestion[] {
  const questions = plan?.questions.filter(({ answer }) => answer.trim()) ?? [];
  const answered = new Set(questions.flatMap(({ id, question }) => [id, question]));
  for (const { about, question, suggestions } of proposed) {
    if (answered.has(about) || answered.has(question)) continue;
    const ids = new Set(questions.map(({ id }) => id));
    const id = freeName(about === 'other' ? 'question' : about, ids);
    questions.push({ id, question, suggestions: [...new Set(suggestions)], answer: '' });
  }
  return questions.slice(0, MAX_QUESTIONS);
}

const METHODS = Object.values(QUESTIONS).map(({ question, method }) => `- ${question} ${method}`);

const PLAN_RULES = `The design is a retrospective cohort study. Under analysis, promise only what fits the question among these methods:
${METHODS.join('\n')}
Use no number that the clinician did not give, and cite nothing. If the dataset is synthetic, the limitations say so.`;

function planOf({ plan }: AgentContext): Plan {
  if (!plan) throw new Refusal('Give the study a topic before drafting its plan.');
  return plan;
}

/** Everything that a number or a reference in the plan may come from. */
function sourcesOf({ plan, spec, dataset }: AgentContext): string[] {
  return [...planTexts(plan), ...specTexts(spec), dataset.name];
}

const sectionsSchema = z.object(
  Object.fromEntries(PLAN_SECTION_IDS.map((id) => [id, z.string().trim().max(MAX_PASSAGE_LENGTH)])),
);

/** The plan's text, written from the topic and the clinician's answers. */
export async function proposePlanSections(
  context: AgentContext,
  request = '',
): Promise<Plan['sections']> {
  const plan = planOf(context);
  const shown = planBlock(plan, PLAN_SECTION_IDS, (await promptBudget(context)) * PLAN_SHARE)!;
  // A section that had to be cut short for the model is not the model's to rewrite.
  const isOpen = (id: PlanSection) => shown.includes(plan.sections[id].trim());

  return runAgent(context, {
    name: 'plan-sections',
    instructions: `Write each section of the study plan in 1 to 4 sentences, from the topic and the clinician's answers. Keep what is already written unless it conflicts with them. Leave a section as "" if you cannot know it.\n${PLAN_RULES}`,
    shape: Object.fromEntries(PLAN_SECTION_IDS.map((id) => [id, '...'])),
    material: [datasetOutline(context), shown, requestLine(request.trim() || 'Write the plan.')],
    schema: sectionsSchema,
    check(written) {
      const sections = { ...plan.sections };
      const problems: string[] = [];
      for (const id of PLAN_SECTION_IDS.filter(isOpen)) {
        if (hasWords(written[id])) sections[id] = written[id]!;
        const found = sectionProblems(sections[id], [...sourcesOf(context), request]);
        problems.push(...found.map((problem) => `${id}: ${problem}`));
      }
      if (!hasWords(sections.question)) problems.push('question: Write this section.');
      return unlessProblems(sections, problems);
    },
  });
}

export interface SectionRevision {
  section: PlanSection;
  text: string;
  explanation: string;
}

/** One section, rewritten as the clinician asks. */
export async function revisePlanSection(
  context: AgentContext,
  section: PlanSection,
  request: string,
): Promise<SectionRevision> {
  const plan = planOf(context);
  const heading = PLAN_SECTIONS[section];
  const current = plan.sections[section];
  const asked = requestLine(request.trim() || 'Write or improve this section.');
  const room = (await promptBudget(context)) * PLAN_SHARE;
  // The section must go in whole, and come back whole.
  if (current.length > room * 0.75) {
    throw new Refusal(
      `The ${heading} section is too long for this language model to revise without losing some of it. Edit it by hand, or shorten it first.`,
      'limit',
    );
  }
  const others = PLAN_SECTION_IDS.filter((id) => id !== section);

  return runAgent(context, {
    name: 'plan-revision',
    instructions: `Revise the ${heading} section of a study plan as the clinician asks. Give its whole new text, and keep the wording of whatever the request does not touch. In "explanation", say in one sentence what you changed, and name any other section that would now disagree.\n${PLAN_RULES}`,
    shape: { text: '...', explanation: '...' },
    material: [
      datasetOutline(context),
      planBlock(plan, others, room - current.length),
      dataBlock('section to revise', current || '(not written yet)'),
      asked,
    ],
    schema: z.object({
      text: z.string().trim().max(MAX_PASSAGE_LENGTH),
      explanation: z.string().trim().max(2000).default(''),
    }),
    check({ text, explanation }) {
      const problems = sectionProblems(text, [...sourcesOf(context), request]);
      if (!hasWords(text)) problems.push('text: Write the section.');
      return unlessProblems({ section, text, explanation }, problems);
    },
  });
}

function hasWords(text = ''): boolean {
  return /\p{L}/u.test(text);
}

function sectionProblems(text: string, sources: string[]): string[] {
  const problems = numbersNotIn(text, sources).map(
    (number) => `The clinician did not give the number ${number}. Leave it out.`,
  );
  const references = text.match(/PMID:? ?\d+|\{\{[^{}]*\}\}|\S+ et al\b/gi) ?? [];
  if (references.some((reference) => !sources.some((source) => source.includes(reference)))) {
    problems.push('Cite no paper or result here.');
  }
  return problems;
}
