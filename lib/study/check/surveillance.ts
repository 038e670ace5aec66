import { findingsOf } from '../../surveillance/findings';
import { scheduleProblem } from '../../surveillance/schedule';
import type { AnalysisCheck, Named } from './analysis-check';
import type { SurveillanceAnalysis } from '../kinds/surveillance';

function checkFinding(check: AnalysisCheck, [name, term]: Named): void {
  if (term.kind === 'reference' && term.definition.origin === 'outcome') {
    check.messages.add(
      `"${name}" is an outcome, which sees the whole record, so it cannot be replayed. Make it a variable.`,
    );
  } else if (term.type.kind !== 'boolean') {
    check.messages.add(
      `"${name}" must be yes/no to be replayed. Define a variable that compares it with a value.`,
    );
  }
}

export function checkSurveillance(check: AnalysisCheck, analysis: SurveillanceAnalysis): void {
  check.needsIndex('Surveillance counts its checkpoints from the index, so it needs timed data.');
  const problem = scheduleProblem(analysis);
  if (problem) check.messages.add(problem);

  const named = [
    ...(analysis.findings ? check.list(analysis.findings, 'finding') : []),
    ...check.optionalList(analysis.while === undefined ? [] : [analysis.while]),
  ];
  for (const each of named) checkFinding(check, each);
  if (check.messages.size === 0 && !findingsOf(analysis).some((name) => check.canReplay(name))) {
    check.messages.add(
      'This dataset records what none of the built-in findings needs. Define yes/no variables, and choose those.',
    );
  }
}
