import { isFlat } from '@/lib/dataset/mapping';
import { shorten } from '@/lib/present/shorten';
import { Refusal } from '@/lib/refusal';
import { checkStudy } from '@/lib/study/check/check';
import { modelOf, variablesOf } from '@/lib/study/forms/edit';
import { offersFor } from '@/lib/study/forms/offers';
import { groupVariables, type VariableGroup } from '@/lib/study/ready-made/sets';
import { labelOf, type Analysis } from '@/lib/study/spec';
import { applyReply, replySchema } from './analysis-reply';
import type { AgentContext } from './context';
import { columnList } from './describe-mapping';
import { dataBlock, listWithin, planBlock, requestLine } from './prompt';
import { runAgent, unlessProblems, type Checked } from './run-agent';

const DEFINITIONS_BUDGET = 6000;

const INSTRUCTIONS = `Set up or change one analysis, using exact names from the study. Each kind, with the settings it needs (and those it may have):
- prediction, of who will have an outcome: outcome, predictors (effort: quick, standard or thorough; favour: balance, sensitivity or specificity; threshold: a risk from 0 to 1; split: patient or time; models: logistic, forest, depthwise, boosting; featureSets: {"title": [some of the predictors]}; groups; compareWith: existing scores)
- checklist, a bedside score of a few yes/no rules: outcome, predictors (maxRules; groups; compareWith)
- association, of factors with an outcome: model (logistic, linear or cox), outcome, terms (time, for cox; splines; reference: {"term": "level"}; subgroups; missing: complete or impute)
- effect, of a yes/no treatment: exposure, outcome, covariates (time; horizon; method: weighting or matching; subgroups; missing)
- survival, the time until an outcome: outcome, time (by; at: times; competing; timeUnit)
- incidence, a rate: outcome, time (by; timeUnit)
- accuracy, of a test: test, outcome (cutOff; positive: high or low)
- surveillance, of ICU stays hour by hour: nothing (findings: yes/no names, or none for the built-in set; every: 4h; for: 48h; while: in_intensive_care)
To change the current analysis, give only the settings that change. To remove variables, put their names, or the title of their set, in "leaveOut".
A closed column cannot be used. Never explain an outcome by what it is made from, or by what came after it. Explain the choice in 1 to 3 sentences.
If the request needs something that is not listed, set "analysis" to null and say what is missing.`;

export interface AnalysisProposal {
  analysis: Analysis;
  explanation: string;
}

interface Standing {
  current?: Analysis;
  sets: VariableGroup[];
}

function standingOf({ spec, mapping }: AgentContext, name: string | undefined): Standing {
  const { sets } = offersFor(mapping, spec.cohort.entry, spec.cohort.index);
  const isNamed = name !== undefined && Object.hasOwn(spec.analyses, name);
  return {
    current: isNamed ? spec.analyses[name] : modelOf(spec),
    sets: groupVariables(variablesOf(spec), sets).filter(({ title }) => title !== undefined),
  };
}

/** An analysis of what the study defines, or a change to the one named. The model sees no result. */
export async function proposeAnalysis(
  context: AgentContext,
  request: string,
  name?: string,
): Promise<AnalysisProposal> {
  const [fault] = checkStudy({ ...context.spec, analyses: {} }, context.mapping).problems;
  if (fault) throw new Refusal(`Put the cohort right first. ${fault.message}`);
  const standing = standingOf(context, name);

  return runAgent(context, {
    name: 'analysis',
    instructions: INSTRUCTIONS,
    shape: {
      explanation: '...',
      analysis: { kind: 'prediction', outcome: '...', predictors: ['...', '...'] },
      leaveOut: [],
    },
    material: [
      studyBlock(context, standing, request),
      planBlock(context.plan, ['question', 'outcome', 'predictors']),
      requestLine(request),
    ],
    schema: replySchema,
    check({ analysis: changes, leaveOut, explanation }): Checked<AnalysisProposal> {
      if (!changes && !leaveOut?.length) {
        throw new Refusal(
          `The model found no way to do this with the study’s variables and outcomes. It says: ${explanation}`,
        );
      }
      const applied = applyReply(changes ?? {}, leaveOut ?? [], standing);
      if ('problems' in applied) return applied;
      const analysis = applied.proposal;
      return unlessProblems({ analysis, explanation }, problemsOf(context, analysis));
    },
  });
}

function studyBlock(
  { spec, mapping }: AgentContext,
  { current, sets }: Standing,
  request: string,
): string {
  const list = (definitions: Record<string, string>) => {
    const lines = Object.entries(definitions).map(
      ([name, expression]) => `${name} (${labelOf(spec, name)}) = ${shorten(expression, 80)}`,
    );
    return listWithin(lines, DEFINITIONS_BUDGET, '\n') || 'none';
  };
  const flat = isFlat(mapping.layout) ? mapping.tables[0] : undefined;
  const lines = [
    `Outcomes:\n${list(spec.outcomes)}`,
    `Variables:\n${list(spec.variables)}`,
    flat && `Columns, which may also be chosen: ${columnList(flat, request)}`,
    ...sets.map(({ title, names }) => `Set "${title}": ${names.join(', ')}`),
    current && `Current analysis: ${JSON.stringify(current)}`,
  ];
  return dataBlock('study', lines.filter(Boolean).join('\n'));
}

function problemsOf({ spec, mapping }: AgentContext, analysis: Analysis): string[] {
  const { problems } = checkStudy({ ...spec, analyses: { model: analysis } }, mapping);
  return problems.map(({ message }) => message);
}
