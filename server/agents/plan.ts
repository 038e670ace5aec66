import { z } from 'zod';
import { Refusal } from '@/lib/refusal';
import {
  MAX_PASSAGE_LENGTH,
  PLAN_SECTION_IDS,
  type Plan,
  type PlanQuestion,
} from '@/lib/study/plan';
import { checkedTopic, QUESTION_IDS } from '@/lib/study/plan-template';
import type { AgentContext } from './context';
import { datasetOutline } from './describe-mapping';
import { planBlock, requestLine } from './prompt';
import { runAgent, unlessProblems } from './run-agent';
import { numbersNotIn, planTexts, specTexts } from './typed-numbers';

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
    .max(8),
});

/** A title for the topic, and the questions that would settle the study's design. */
export async function proposeQuestions(
  context: AgentContext,
  topic: string,
): Promise<{ title: string; questions: PlanQuestion[] }> {
  return runAgent(context, {
    name: 'plan-questions',
    instructions: `Give the topic a study title of under 20 words, and ask 3 to 5 short questions that would settle the design.
Do not ask what the topic already says. For each question suggest 2 to 4 short answers that this dataset could support.
"about" is one of: population, outcome, timing (the moment of prediction), predictors, purpose (the use of the answer), other.`,
    shape: {
      title: '...',
      questions: [{ about: 'population', question: '...', suggestions: ['...', '...'] }],
    },
    material: [datasetOutline(context), requestLine(checkedTopic(topic))],
    schema: questionsSchema,
    check: ({ title, questions }) => ({ proposal: { title, questions: withIds(questions) } }),
  });
}

/** The first question about each subject takes the template's id, so either can write the plan. */
function withIds(questions: z.output<typeof questionsSchema>['questions']): PlanQuestion[] {
  return questions.map(({ about, question, suggestions }, position) => {
    const isFirst = questions.findIndex((other) => other.about === about) === position;
    return {
      id: isFirst && about !== 'other' ? about : `question-${position + 1}`,
      question,
      suggestions: [...new Set(suggestions)],
      answer: '',
    };
  });
}

const sectionsSchema = z.object(
  Object.fromEntries(PLAN_SECTION_IDS.map((id) => [id, z.string().trim().max(MAX_PASSAGE_LENGTH)])),
);

/** The plan's text, written from the topic and the clinician's answers. */
export async function proposePlanSections(context: AgentContext): Promise<Plan['sections']> {
  const { plan, spec, dataset } = context;
  if (!plan) throw new Refusal('Give the study a topic before drafting its plan.');
  const material = [datasetOutline(context), planBlock(plan), 'Write the plan.'];
  const sources = [...planTexts(plan), ...specTexts(spec), dataset.name];

  return runAgent(context, {
    name: 'plan-sections',
    instructions: `Write each section of the study plan in 1 to 4 sentences, from the topic and the clinician's answers. Keep what is already written unless it conflicts with them.
The design is a retrospective cohort study. The analysis describes the cohort, splits patients into training and test sets, compares logistic regression with gradient boosting by cross-validation, and reports the test AUROC and calibration. Promise no other method.
Use no number that the clinician did not give, and cite nothing. If the dataset is synthetic, say so under limitations. Leave a section as "" if you cannot know it.`,
    shape: Object.fromEntries(PLAN_SECTION_IDS.map((id) => [id, '...'])),
    material,
    schema: sectionsSchema,
    check(sections) {
      const problems = Object.entries(sections).flatMap(([id, text]) =>
        sectionProblems(text, sources).map((problem) => `${id}: ${problem}`),
      );
      if (!/\p{L}/u.test(sections.question ?? '')) problems.push('question: Write this section.');
      return unlessProblems(sections as Plan['sections'], problems);
    },
  });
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
