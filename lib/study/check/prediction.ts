import type { AnalysisCheck, Named } from './analysis-check';
import type { PredictionAnalysis } from '../spec';

export const NO_TIME_TO_SPLIT_BY =
  'The entries have no time, so they cannot be split by time. Give the cohort an index date, or split by patient.';

export function checkPrediction(check: AnalysisCheck, analysis: PredictionAnalysis): void {
  const { predictors, featureSets = {} } = analysis;
  const outcome = check.yesOrNo(analysis.outcome, 'outcome', true);
  check.explaining(check.list(predictors, 'predictor'), 'predictor', [outcome]);
  check.among(Object.values(featureSets).flat(), 'a feature set', predictors, 'predictors');
  for (const [name, chosen] of Object.entries(featureSets)) {
    if (chosen.length > 0) continue;
    check.messages.add(`The feature set "${name}" is empty. Add a predictor to it, or remove it.`);
  }
  if (analysis.split === 'time') check.needsIndex(NO_TIME_TO_SPLIT_BY);
  checkGroupsAndScores(check, analysis, outcome);
}

export function checkGroupsAndScores(
  check: AnalysisCheck,
  analysis: Pick<PredictionAnalysis, 'groups' | 'compareWith'>,
  outcome: Named | undefined,
): void {
  check.explaining(check.optionalList(analysis.groups), 'group', [outcome]);
  const scores = (analysis.compareWith ?? []).map((name) => check.number(name, 'score', false));
  check.explaining(
    scores.filter((score) => score !== undefined),
    'score to compare with',
    [outcome],
  );
}
