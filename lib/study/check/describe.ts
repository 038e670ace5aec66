import type { AnalysisCheck } from './analysis-check';
import type { DescribeAnalysis } from '../spec';
import { isLabelledZeroOrOne, shownKindOf } from '../value-kinds';

export function checkDescription(check: AnalysisCheck, analysis: DescribeAnalysis): void {
  const { variables, by, pairs = [] } = analysis;
  if (pairs.length === 0) check.list(variables, 'variable');
  else check.optionalList(variables);
  if (by !== undefined) check.name(by, false);

  for (const pair of pairs) {
    const [first, second] = check
      .optionalList(pair)
      .map(([, term]) => (isLabelledZeroOrOne(term) ? 'number' : shownKindOf(term)));
    if (second !== undefined && (first !== second || first === 'category')) {
      check.messages.add(
        `"${pair[0]}" and "${pair[1]}" cannot be paired: both must be numbers, or both yes/no. Choose two measurements of the same thing.`,
      );
    }
  }
}
