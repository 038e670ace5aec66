import { resolveAudit } from '../../audit/resolve';
import { AnalysisCheck } from './analysis-check';
import { checkDescription } from './describe';
import { checkPrediction } from './prediction';
import { checkStatistics } from './statistics';
import type { Problem } from '../reading';
import type { ResolvedStudy } from '../resolve';
import type { StudySpec } from '../spec';

export function checkAnalyses(spec: StudySpec, study: ResolvedStudy): Problem[] {
  return Object.entries(spec.analyses).flatMap(([key, analysis]) => {
    const check = new AnalysisCheck(study);
    if (analysis.kind === 'describe') checkDescription(check, analysis);
    else if (analysis.kind === 'prediction') checkPrediction(check, analysis);
    else if (analysis.kind === 'audit') {
      resolveAudit(analysis, study).problems.forEach((problem) => check.messages.add(problem));
      if (analysis.by !== undefined) check.name(analysis.by, false);
    } else checkStatistics(check, analysis);
    return [...check.messages].map((message) => ({ path: ['analyses', key], message }));
  });
}
