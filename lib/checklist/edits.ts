// What a clinician can do to a card. Each edit is a change to the analysis, so a study reruns to it.
import { withSettings } from '../study/forms/edit';
import { MAX_PROPOSALS, type Authored, type ChecklistAnalysis } from '../study/kinds/checklist';
import { DEFAULT_RULES, MOST_RULES } from './settings';

const distinct = (rules: string[]) => [...new Set(rules)];

/** The card is exactly these rules, and the search adds none. */
export function withCard(analysis: ChecklistAnalysis, rules: string[]): ChecklistAnalysis {
  const pinned = distinct(rules);
  return withSettings(analysis, { pinned, maxRules: pinned.length || DEFAULT_RULES });
}

/** The card grows only if every place on it is pinned already. */
export function withPin(analysis: ChecklistAnalysis, rule: string): ChecklistAnalysis {
  const pinned = distinct([...(analysis.pinned ?? []), rule]).slice(0, MOST_RULES);
  return withSettings(analysis, { pinned, maxRules: Math.max(analysis.maxRules, pinned.length) });
}

/** `isIt` says whether an expression is the rule, however it is spelt. */
export function withoutPin(analysis: ChecklistAnalysis, isIt: (expression: string) => boolean) {
  return withSettings(analysis, { pinned: analysis.pinned?.filter((each) => !isIt(each)) });
}

/** When a list is full, the oldest give way. */
export function withAuthored(
  analysis: ChecklistAnalysis,
  list: 'proposed' | 'vetoed',
  added: Authored[],
): ChecklistAnalysis {
  const all = [...(analysis[list] ?? []), ...added];
  const firsts = all.filter(
    ({ expression }, place) => all.findIndex((each) => each.expression === expression) === place,
  );
  return withSettings(analysis, { [list]: firsts.slice(-MAX_PROPOSALS) });
}

/** It is no longer pinned, proposed or part of a suggested card. */
export function withoutWritten(analysis: ChecklistAnalysis, isIt: (expression: string) => boolean) {
  return withSettings(withoutPin(analysis, isIt), {
    proposed: analysis.proposed?.filter(({ expression }) => !isIt(expression)),
    suggested: analysis.suggested
      ?.map((card) => card.filter((each) => !isIt(each)))
      .filter((card) => card.length > 0),
  });
}
