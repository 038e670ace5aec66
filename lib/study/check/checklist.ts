import { readRule } from '../../checklist/read-rule';
import type { AnalysisCheck } from './analysis-check';
import { checkGroupsAndScores } from './prediction';
import type { ChecklistAnalysis } from '../kinds/checklist';
import { shownKindOf } from '../value-kinds';

/** A proposal that cannot be read is only refused, with its reason. A pinned rule is a promise. */
export function checkChecklist(check: AnalysisCheck, analysis: ChecklistAnalysis): void {
  const { pinned = [], maxRules } = analysis;
  const outcome = check.yesOrNo(analysis.outcome, 'outcome', true);
  const predictors = check.list(analysis.predictors, 'predictor');
  check.explaining(predictors, 'predictor', [outcome]);
  checkGroupsAndScores(check, analysis, outcome);

  if (pinned.length > maxRules) {
    check.messages.add('More rules are pinned than the card may have. Unpin one, or allow more.');
  }
  const kinds = new Map(predictors.map(([name, term]) => [name, shownKindOf(term)]));
  for (const expression of pinned) {
    const rule = readRule(expression, kinds);
    if ('problem' in rule) {
      check.messages.add(`The pinned rule “${expression}” cannot be used. ${rule.problem}`);
    }
  }
}
