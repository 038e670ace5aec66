// From the sentence to a plan, a cohort and an analysis that the data can support.
import { numbersNotIn, planTexts } from '@/lib/editing/typed-numbers';
import { methodOf, titleOf } from '@/lib/present/analysis-settings';
import { formatList } from '@/lib/present/format';
import { isRefusal } from '@/lib/refusal';
import { modelOf, newAnalysisName, outcomesOf, variablesOf } from '@/lib/study/forms/edit';
import { withNamedAnalysis, withoutAnalysis } from '@/lib/study/forms/edit';
import { isWritten } from '@/lib/study/plan/parts';
import { startPlan } from '@/lib/study/plan/template';
import { labelOf, type StudySpec } from '@/lib/study/spec';
import { checkPlan } from '../../studies/check-plan';
import { refuseUnfinished } from '../../studies/runs';
import { proposeAnalysis } from '../analysis';
import { describeStep, proposeCohort } from '../cohort/cohort';
import { contextOf, type AgentContext } from '../context';
import { proposePlanSections, proposeQuestions } from '../plan';
import { leftAsItWas, saveUnlessEdited, unlessUnsound, type StageWork } from './work';

export const planStage: StageWork = async (work) => {
  const before = work.study.plan;
  if (isWritten(before)) return leftAsItWas('a plan');
  const context = await contextOf(work);
  work.report('Thinking of a title');
  const proposed = await unlessUnsound(proposeQuestions(context, before.topic));
  work.report('Writing the plan');
  // The questions stay unanswered: an answer counts as the clinician's own word from then on.
  const sections = await proposePlanSections(context);
  const hasOwnTitle = before.title !== startPlan(before.topic).title;
  const after = { ...before, ...proposed, ...(hasOwnTitle && { title: before.title }), sections };
  if (!(await saveUnlessEdited(work, { kind: 'plan', before, after }))) {
    // Answering a question meanwhile is no reason to lose the sections.
    const bare = { ...before, sections };
    const isSaved = await saveUnlessEdited(work, { kind: 'plan', before, after: bare });
    if (!isSaved) return leftAsItWas('a plan');
  }
  return { how: 'done', notes: [sections.question] };
};

function isBegun(spec: StudySpec): boolean {
  const { entry, criteria } = spec.cohort;
  const parts = [criteria, variablesOf(spec), outcomesOf(spec), Object.keys(spec.analyses)];
  return Boolean(entry?.trim()) || parts.some(({ length }) => length > 0);
}

/** A new cohort comes with a prediction model, which gives way to whatever suits the question. */
async function withFittingAnalysis(context: AgentContext, topic: string) {
  const { spec } = context;
  const unchanged = { spec, explanation: '', chosen: '', caution: '' };
  if (outcomesOf(spec).length === 0) return unchanged;
  const request = `Set up the analysis that best answers this: ${topic}`;
  const proposed = await unlessUnsound(proposeAnalysis(context, request)).catch((error) => {
    if (isRefusal(error) && error.kind === 'invalid') return null;
    throw error;
  });
  if (!proposed) {
    const caution = 'The model could not choose an analysis. Check the one in the Vibe ML step.';
    return { ...unchanged, caution };
  }
  const { analysis, explanation } = proposed;
  const standard = Object.keys(spec.analyses).find((name) => spec.analyses[name] === modelOf(spec));
  const rest = standard ? withoutAnalysis(spec, standard) : spec;
  return {
    spec: withNamedAnalysis(rest, newAnalysisName(rest, analysis.kind), analysis),
    explanation,
    chosen: `${titleOf(analysis, (name) => labelOf(spec, name))}. ${methodOf(analysis)}.`,
    caution: '',
  };
}

export const cohortStage: StageWork = async (work) => {
  const { study, answers } = work;
  const { topic } = study.plan;
  if (isBegun(study.spec)) return leftAsItWas('a cohort');
  const context = await contextOf(work);
  const details: string[] = [];
  work.report('Choosing what to search the dataset for');
  const request = `Define the cohort, the outcome and the variables of the plan, to answer this: ${topic}`;
  const { spec, explanation, answerable, question } = await proposeCohort(context, request, {
    answers,
    typed: topic,
    onStep(step) {
      details.push(describeStep(step));
      work.report(step.summary);
    },
  });
  if (question) return { stop: { kind: 'question', ...question } };
  if (!answerable) return { stop: { kind: 'unanswerable', text: explanation } };

  work.report('Setting up the analysis');
  const analysed = await withFittingAnalysis({ ...context, spec }, topic);
  const change = { kind: 'cohort', before: study.spec, after: analysed.spec } as const;
  // Two sets of criteria would merge without a clash, into a cohort that nobody asked for.
  const isSaved = await saveUnlessEdited(work, change, (now) => isBegun(now.spec));
  if (!isSaved) return leftAsItWas('a cohort');
  const notes = [explanation, analysed.explanation].filter(Boolean);
  const given = [...planTexts(study.plan), ...answers.map(({ answer }) => answer), ...details];
  const typed = numbersNotIn(notes.join(' '), [...given, JSON.stringify(analysed.spec)]);
  const cautions = [
    typed.length > 0
      ? `The model typed ${formatList(typed)} itself. Do not take that for a result.`
      : '',
    analysed.caution,
    answers.length > 0
      ? 'The plan was written before you answered. Check that it still agrees.'
      : '',
  ];
  return {
    how: 'done',
    notes: [...notes, analysed.chosen].filter(Boolean),
    cautions: cautions.filter(Boolean),
    details,
  };
};

export const checkStage: StageWork = async ({ actor, study, signal, report }) => {
  refuseUnfinished(study);
  report('Counting patients and events');
  const checks = await checkPlan(actor, study, signal);
  const isShort = checks.some(({ verdict }) => verdict === 'bad');
  return isShort ? { stop: { kind: 'shortfall', checks } } : { how: 'done', notes: [], checks };
};
