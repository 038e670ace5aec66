// Words a question as a definition. The gate answers it, and the model never sees the answer.
import { z } from 'zod';
import { skillsOn } from '@/lib/codes/findings';
import { questionIn } from '@/lib/questions/question';
import { withCopies } from '@/lib/skills/copies';
import { checkStudy } from '@/lib/study/check/check';
import { MAX_CRITERIA, MAX_EXPRESSION_LENGTH, type StudySpec } from '@/lib/study/spec';
import { suggestionsFor } from '@/lib/study/forms/suggestions';
import { promptBudget } from '../models/choose';
import { CohortCodes } from './cohort/codes';
import { codeListsBlock } from './cohort/prompt';
import type { AgentContext } from './context';
import { datasetNames } from './describe-mapping';
import { languageGuide } from './language-guide';
import { dataBlock, listWithin, requestLine } from './prompt';
import { REPAIR_ROOM, runAgent, unlessProblems } from './run-agent';
import { skillsBlock } from './skills/material';
import { quoteProblem } from './study-problems';
import { numbersNotIn } from '@/lib/editing/typed-numbers';

// In characters.
const FRAME_LENGTH = 1000;
const MOST_ROOM = 30_000;

const INSTRUCTIONS = `Write the definition that answers the clinician's question. Wardlab then counts; give no figure of your own.
"entry" is the rows that are counted, and "index" the moment that windows are measured from. "population" lists the tests that pick whom the question is about. "measure" is what it asks of them: a test for "how many", a number for "how much", or null to count the population itself.
Work a value out at another moment with at: x at (index + 24h). For its highest in a stretch, work it out at each row that could change it: rows.between(index, index + 48h).max(x at time).
In "explanation", say in 1 to 3 sentences how you read the question. If the dataset cannot answer it, set "answerable" to false and say what is missing.`;
const COMPOSING = 'Where a skill defines a clinical term, use the skill. Never write it out again.';
const NOT_COMPOSING = 'There are no skills but age. Write out each clinical definition in full.';

const expression = z.string().trim().max(MAX_EXPRESSION_LENGTH);

const replySchema = z.object({
  answerable: z.boolean(),
  entry: expression.nullish(),
  index: expression.nullish(),
  population: z.array(expression).max(MAX_CRITERIA).nullish(),
  measure: expression.nullish(),
  explanation: z.string().trim().min(1).max(2000),
});

export interface ProposedDefinition {
  /** Null if the dataset cannot answer. */
  spec: StudySpec | null;
  explanation: string;
}

function entriesBlock({ mapping }: AgentContext, room: number): string | null {
  const lines = suggestionsFor(mapping).entries.map(
    ({ label, entry, index }) => `${label}: entry ${entry}, index ${index ?? 'null'}`,
  );
  return lines.length > 0 ? dataBlock('usual entries', listWithin(lines, room, '\n')) : null;
}

/** The library is left out only to measure what it is worth. */
export async function proposeDefinition(
  context: AgentContext,
  question: string,
  { withLibrary = true } = {},
): Promise<ProposedDefinition> {
  const { mapping, published = {} } = context;
  const instructions = [
    INSTRUCTIONS,
    withLibrary ? COMPOSING : NOT_COMPOSING,
    languageGuide(mapping),
  ].join('\n');
  const budget = (await promptBudget(context)) - REPAIR_ROOM - FRAME_LENGTH;
  const room = Math.min(budget - instructions.length - question.length, MOST_ROOM);
  const codes = new CohortCodes(context, question);

  return runAgent<z.output<typeof replySchema>, ProposedDefinition>(context, {
    name: 'question',
    instructions,
    shape: {
      answerable: true,
      entry: '...',
      index: '...',
      population: ['...'],
      measure: '...',
      explanation: '...',
    },
    material: [
      datasetNames(context, question, room * 0.5, { withSkills: false }),
      withLibrary ? skillsBlock(skillsOn(mapping, published), question, room * 0.3) : null,
      entriesBlock(context, room * 0.1),
      codeListsBlock(context.spec, room * 0.05),
      requestLine(question),
    ],
    schema: replySchema,
    async check({ answerable, entry, index, population, measure, explanation }) {
      if (!answerable) return { proposal: { spec: null, explanation } };
      const tests = population ?? [];
      const definition = {
        entry: entry || undefined,
        index: index || undefined,
        population: tests,
        measure: measure || undefined,
      };
      const spec = withCopies(questionIn(context.spec, definition), mapping, published);
      const { problems, reading } = checkStudy(spec, mapping);
      const barred = withLibrary
        ? []
        : (reading.skills ?? []).filter(({ name, isInner }) => !isInner && name !== 'age');
      const invented = numbersNotIn(explanation, [question, ...tests, index ?? '', measure ?? '']);
      return unlessProblems({ spec, explanation }, [
        ...problems.map((problem) => quoteProblem(spec, problem)),
        ...barred.map(({ name }) => `There is no "${name}" here. Write its definition out.`),
        ...(await codes.problemsOf(spec)),
        ...(invented.length > 0
          ? [`Take these figures out of "explanation": ${invented.join(', ')}.`]
          : []),
      ]);
    },
  });
}
