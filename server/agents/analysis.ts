import { z } from 'zod';
import { isFlat } from '@/lib/dataset/mapping';
import { shorten } from '@/lib/present/shorten';
import { Refusal } from '@/lib/refusal';
import { checkStudy } from '@/lib/study/check';
import { EFFORTS, labelOf, MAX_DEFINITIONS, type PredictionAnalysis } from '@/lib/study/spec';
import type { AgentContext } from './context';
import { columnList } from './describe-mapping';
import { dataBlock, listWithin, planBlock, requestLine } from './prompt';
import { runAgent, unlessProblems, type Checked } from './run-agent';

const DEFINITIONS_BUDGET = 6000;

export interface AnalysisProposal {
  analysis: PredictionAnalysis;
  explanation: string;
}

// An analysis takes bare names, though an expression puts an odd one in backticks.
const name = z
  .string()
  .trim()
  .overwrite((text) => text.replace(/^`(.*)`$/, '$1'))
  .min(1)
  .max(200);

const replySchema = z.object({
  explanation: z.string().trim().min(1).max(4000),
  analysis: z
    .object({
      outcome: name,
      predictors: z.array(name).min(1).max(MAX_DEFINITIONS),
      effort: z.enum(EFFORTS).default('standard'),
    })
    .nullable(),
});

/** A prediction analysis over what the study defines. It is chosen without sight of any result. */
export async function proposeAnalysis(
  context: AgentContext,
  request: string,
): Promise<AnalysisProposal> {
  const [fault] = checkStudy({ ...context.spec, analyses: {} }, context.mapping).problems;
  if (fault) throw new Refusal(`Put the cohort right first. ${fault.message}`);

  return runAgent(context, {
    name: 'analysis',
    instructions: `Set up one prediction analysis. Wardlab will compare logistic regression with gradient boosting and test the best on held-out patients.
Choose one yes/no outcome and its predictors, by their exact names from the study. A closed column cannot be used. Never choose a predictor that the outcome is made from, or that came after it.
"effort" is quick, standard or thorough; use standard unless asked. Explain the choice in 1 to 3 sentences.
If the request needs something that is not listed, or another kind of analysis, set "analysis" to null and say what is missing.`,
    shape: {
      explanation: '...',
      analysis: { outcome: '...', predictors: ['...', '...'], effort: 'standard' },
    },
    material: [
      studyBlock(context, request),
      planBlock(context.plan, ['question', 'outcome', 'predictors']),
      requestLine(request),
    ],
    schema: replySchema,
    check({ analysis, explanation }): Checked<AnalysisProposal> {
      if (!analysis) {
        throw new Refusal(
          `The model found no way to do this with the study’s variables and outcomes. It says: ${explanation}`,
        );
      }
      const predictors = [...new Set(analysis.predictors)];
      const proposed = { kind: 'prediction' as const, ...analysis, predictors };
      return unlessProblems({ analysis: proposed, explanation }, problemsOf(context, proposed));
    },
  });
}

function studyBlock({ spec, mapping }: AgentContext, request: string): string {
  const list = (definitions: Record<string, string>) => {
    const lines = Object.entries(definitions).map(
      ([name, expression]) => `${name} (${labelOf(spec, name)}) = ${shorten(expression, 80)}`,
    );
    return listWithin(lines, DEFINITIONS_BUDGET, '\n') || 'none';
  };
  const current = Object.values(spec.analyses).find(({ kind }) => kind === 'prediction');
  const flat = isFlat(mapping.layout) ? mapping.tables[0] : undefined;
  const lines = [
    `Outcomes:\n${list(spec.outcomes)}`,
    `Variables:\n${list(spec.variables)}`,
    flat && `Columns, which may also be chosen: ${columnList(flat, request)}`,
    current && `Current analysis: ${JSON.stringify(current)}`,
  ];
  return dataBlock('study', lines.filter(Boolean).join('\n'));
}

function problemsOf({ spec, mapping }: AgentContext, analysis: PredictionAnalysis): string[] {
  const { problems } = checkStudy({ ...spec, analyses: { model: analysis } }, mapping);
  return problems.map(({ message }) => message);
}
