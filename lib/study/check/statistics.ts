import type { AnalysisCheck, Named } from './analysis-check';
import { checkChecklist } from './checklist';
import { checkSurveillance } from './surveillance';
import type { AccuracyAnalysis } from '../kinds/accuracy';
import type { AssociationAnalysis } from '../kinds/association';
import type { EffectAnalysis } from '../kinds/effect';
import type { IncidenceAnalysis } from '../kinds/incidence';
import type { SurvivalAnalysis } from '../kinds/survival';
import type { FramedAnalysis } from '../spec';
import { isLabelledZeroOrOne, shownKindOf } from '../value-kinds';

function followUp(check: AnalysisCheck, time: string | undefined): Named | undefined {
  return time === undefined ? undefined : check.number(time, 'follow-up time', true);
}

function association(check: AnalysisCheck, analysis: AssociationAnalysis): void {
  const { model, time, splines = [], reference = {}, subgroups = [] } = analysis;
  const outcome =
    model === 'linear'
      ? check.number(analysis.outcome, 'outcome of a linear regression', true)
      : check.yesOrNo(analysis.outcome, 'outcome', true);
  if (model === 'cox' && time === undefined) {
    check.messages.add('A Cox model needs the time to the event, or to censoring. Choose one.');
  } else if (model !== 'cox' && time !== undefined) {
    check.messages.add('Only a Cox model uses a follow-up time. Remove it, or choose Cox.');
  }
  const outcomes = [outcome, followUp(check, time)];
  const terms = check.list(analysis.terms, 'term');
  check.explaining(terms, 'term', outcomes);
  check.explaining(check.optionalList(subgroups), 'subgroup', outcomes);
  check.among(splines, 'splines', analysis.terms, 'terms');
  check.among(Object.keys(reference), 'reference', analysis.terms, 'terms');

  for (const [name, term] of terms) {
    const isNumber = shownKindOf(term) === 'number';
    if (splines.includes(name) && !isNumber) {
      check.messages.add(`"${name}" is not a number, so it cannot be a spline. Remove it there.`);
    }
    if (Object.hasOwn(reference, name) && isNumber && !splines.includes(name)) {
      check.messages.add(
        `"${name}" is a number, so it has no reference level. Make it a category or a spline.`,
      );
    }
  }
  if (analysis.terms[0] !== undefined && subgroups.includes(analysis.terms[0])) {
    check.messages.add(
      `Subgroups divide the effect of the first term, so "${analysis.terms[0]}" cannot be both. Put another term first.`,
    );
  }
}

function effect(check: AnalysisCheck, analysis: EffectAnalysis): void {
  const { exposure, covariates, subgroups = [], time } = analysis;
  const outcomes = [check.yesOrNo(analysis.outcome, 'outcome', true), followUp(check, time)];
  const exposed = check.yesOrNo(exposure, 'exposure', false);
  check.explaining(exposed ? [exposed] : [], 'exposure', outcomes);
  check.explaining(check.optionalList(covariates), 'covariate', outcomes);
  check.explaining(check.optionalList(subgroups), 'subgroup', outcomes);
  if ([...covariates, ...subgroups].some((name) => name.toLowerCase() === exposure.toLowerCase())) {
    check.messages.add(
      `"${exposure}" is the exposure, so it cannot be a covariate or a subgroup. Remove it there.`,
    );
  }
  if (analysis.horizon !== undefined && time === undefined) {
    check.messages.add('A horizon needs a follow-up time. Choose one, or remove the horizon.');
  }
}

function overTime(check: AnalysisCheck, analysis: SurvivalAnalysis | IncidenceAnalysis): void {
  const outcomes = [
    check.yesOrNo(analysis.outcome, 'outcome', true),
    followUp(check, analysis.time),
  ];
  const groupings = analysis.by === undefined ? [] : [analysis.by];
  // Groups that are settled later than the index would give one of them immortal time.
  check.explaining(check.optionalList(groupings), 'group', outcomes);
  if (analysis.kind === 'incidence') {
    check.among(Object.keys(analysis.reference ?? {}), 'reference', groupings, 'groups');
  } else if (analysis.competing?.toLowerCase() === analysis.outcome.toLowerCase()) {
    check.messages.add('The competing event must differ from the outcome. Choose another.');
  } else if (analysis.competing !== undefined) {
    check.yesOrNo(analysis.competing, 'competing event', true);
  }
}

function accuracy(check: AnalysisCheck, { test, outcome, cutOff }: AccuracyAnalysis): void {
  check.yesOrNo(outcome, 'reference standard', true);
  const term = check.name(test, false);
  if (term && shownKindOf(term) === 'category' && !isLabelledZeroOrOne(term)) {
    check.messages.add(
      `The test "${test}" is a category, but it must be yes/no or a number. Define a variable that says which value is positive.`,
    );
  } else if (cutOff !== undefined) check.number(test, 'test with a cut-off', false);
  if (test.toLowerCase() === outcome.toLowerCase()) {
    check.messages.add('The test must differ from its reference standard. Choose another.');
  }
}

export function checkStatistics(check: AnalysisCheck, analysis: FramedAnalysis): void {
  if (analysis.kind === 'association') association(check, analysis);
  else if (analysis.kind === 'effect') effect(check, analysis);
  else if (analysis.kind === 'accuracy') accuracy(check, analysis);
  else if (analysis.kind === 'checklist') checkChecklist(check, analysis);
  else if (analysis.kind === 'surveillance') checkSurveillance(check, analysis);
  else overTime(check, analysis);
}
