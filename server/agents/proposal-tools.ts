import { z } from 'zod';
import { recipeSchema, type Variable } from '@/lib/harmonise/recipe';
import { studySpecSchema, type Analysis } from '@/lib/study/spec';
import { latestRun } from '../studies/run-history';
import { defineStudyTool, defineTool, studyInput } from '../tools/define';
import { proposeAnalysis } from './analysis';
import { proposeRules } from './checklist';
import { contextOf } from './context';
import { proposeRecipe } from './harmonise';
import { literatureProposalTools } from './literature/tools';
import { proposePassage } from './passage';
import { skillProposalTools } from './skills/skill-tools';

const requestInput = studyInput.extend({
  request: z.string().trim().min(1, 'is needed').max(2000),
});

/** Each asks the language model for a proposal. They change no study, and publish nothing. */
export const proposalTools = {
  ...literatureProposalTools,
  ...skillProposalTools,

  proposeAnalysis: defineStudyTool({
    description: 'Turns a request in words into a checked analysis, or a change to the one named.',
    effect: 'changes',
    input: requestInput.extend({ analysis: z.string().max(200).optional() }),
    output: z.object({
      analysis: z.custom<Analysis>(),
      explanation: z.string(),
    }),
    run: async ({ request, analysis }, call) =>
      proposeAnalysis(await contextOf(call), request, analysis),
  }),

  proposeChecklistRules: defineStudyTool({
    description: 'Has the model propose rules for a checklist, and refine them after the checks.',
    effect: 'changes',
    input: requestInput.extend({ spec: studySpecSchema, analysis: z.string().max(200) }),
    output: z.object({ analysis: z.custom<Analysis>(), explanation: z.string() }),
    run: async ({ request, spec, analysis }, call) =>
      proposeRules({ ...(await contextOf(call)), spec }, analysis, request),
  }),

  proposePassage: defineStudyTool({
    description:
      'Proposes a passage of the protocol or report, citing kept papers and released facts.',
    effect: 'changes',
    input: studyInput.extend({ passage: z.enum(['rationale', 'benefits', 'interpretation']) }),
    output: z.object({ text: z.string() }),
    async run({ passage }, call) {
      const context = await contextOf(call);
      const run = passage === 'interpretation' ? await latestRun(call.study) : null;
      return proposePassage(
        { ...context, spec: run?.spec ?? context.spec },
        { passage, results: run?.results ?? null },
      );
    },
  }),

  proposeRecipe: defineTool({
    description: 'Turns a request in words into checked variables for a recipe’s sources.',
    effect: 'changes',
    permission: 'admin',
    input: z.object({ recipe: recipeSchema, request: requestInput.shape.request }),
    output: z.object({ variables: z.array(z.custom<Variable>()), explanation: z.string() }),
    run: ({ recipe, request }, { actor, signal }) =>
      proposeRecipe({ userId: actor.id, signal }, recipe, request),
  }),
};
