import type { Mapping } from '@/lib/dataset/mapping';
import { Refusal } from '@/lib/refusal';
import { checkStudy, describeProblem } from '@/lib/study/check/check';
import type { StudyReading } from '@/lib/study/reading';
import type { Analysis, StudySpec } from '@/lib/study/spec';

const PROBLEMS_LISTED = 10;

/** The study read back in words, or a refusal that lists what stops it from running. */
export function readOrRefuse(spec: StudySpec, mapping: Mapping, check = checkStudy): StudyReading {
  const { problems, reading } = check(spec, mapping);
  if (problems.length === 0) return reading;

  const lines = problems.slice(0, PROBLEMS_LISTED).map((problem) => describeProblem(problem));
  const unlisted = problems.length - lines.length;
  if (unlisted > 0) lines.push(`And ${unlisted} more.`);
  throw new Refusal(lines.join('\n'));
}

export function withAnalyses(spec: StudySpec, keep: (analysis: Analysis) => boolean): StudySpec {
  const kept = Object.entries(spec.analyses).filter(([, analysis]) => keep(analysis));
  return { ...spec, analyses: Object.fromEntries(kept) };
}
