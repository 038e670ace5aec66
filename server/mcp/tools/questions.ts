import { z } from 'zod';
import { answerWords, MAX_QUESTION_LENGTH, questionIn } from '@/lib/questions/question';
import { Refusal } from '@/lib/refusal';
import { checkStudy } from '@/lib/study/check/check';
import { studyInWords } from '@/lib/study/in-words';
import { MAX_CRITERIA, MAX_EXPRESSION_LENGTH } from '@/lib/study/spec';
import { mcpTool, studyId } from '../define';

const expression = z.string().max(MAX_EXPRESSION_LENGTH);

export const questionTools = {
  ask_question: mcpTool({
    title: 'Answer a side question',
    description:
      'Counts or summarises one thing without changing the spec, and keeps it among the study’s Questions. Build it from skills. It is a query like preview_cohort’s.',
    effect: 'adds',
    input: {
      studyId,
      question: z.string().max(MAX_QUESTION_LENGTH).describe('In the clinician’s words.'),
      entry: expression.optional().describe('As in a spec.'),
      index: expression.optional().describe('As in a spec.'),
      population: z.array(expression).max(MAX_CRITERIA).describe('Tests that all must pass.'),
      measure: expression.optional().describe('A test to count, or a number to summarise.'),
    },
    async run({ studyId, question: text, ...definition }, { call }) {
      const study = await call('getStudy', { studyId });
      const spec = questionIn(study.spec, definition);
      const { id } = await call('askQuestion', { studyId, text, explanation: null, spec });
      const kept = (await call('listQuestions', { studyId })).find((each) => each.id === id);
      if (!kept) throw new Refusal('Someone has removed the question. Ask again.', 'conflict');

      const { reading } = checkStudy(kept.spec, study.mapping);
      const { headline, notes } = answerWords(kept.results, reading);
      return {
        answer: headline,
        notes,
        precision: kept.results.precision,
        readsAs: studyInWords(kept.spec, reading).map((line) => `${line.heading}: ${line.text}`),
        skills: (reading.skills ?? []).map(({ name, version }) => ({ name, version })),
      };
    },
  }),
};
