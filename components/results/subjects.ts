// Hands a run's results to the presenters that the report uses too.
import type { Subject } from '@/lib/present/prediction/finding';
import { presentStatistics } from '@/lib/present/statistics/present';
import { withColumnLabels } from '@/lib/study/check/check';
import type { StudyReading } from '@/lib/study/reading';
import type { AnalysisResult, StatisticalResult } from '@/lib/study/results';
import type { AnyPredictionResult } from '@/lib/study/kinds/prediction-result';
import { labelOf, type StudySpec } from '@/lib/study/spec';
import type { Run } from '../vibe-ml/use-run';

interface AsRun {
  spec: StudySpec;
  reading: StudyReading;
}

export function labelsOf({ spec, reading }: AsRun): (name: string) => string {
  const labelled = withColumnLabels(spec, reading);
  return (name) => labelOf(labelled, name);
}

export function subjectOf<Result>(run: AsRun, name: string, result: Result): Subject<Result> {
  return { path: ['analyses', name], result, label: labelsOf(run), noun: run.reading.noun };
}

export function readinessOf<Part>(subject: Subject<unknown>, result: Part): Subject<Part> {
  return { ...subject, path: [...subject.path, 'readiness'], result };
}

export function presented(
  { spec, reading, results }: Run,
  name: string,
  result: StatisticalResult,
) {
  return presentStatistics({ name, result, spec, reading, precision: results.precision });
}

export function isModel(result: AnalysisResult): result is AnyPredictionResult {
  return 'leaderboard' in result;
}

/** A run's analyses in the study's order, without the descriptive tables. */
export function answersOf({ spec, results }: Run) {
  return Object.entries(spec.analyses).flatMap(([name, analysis]) => {
    const result = Object.hasOwn(results.analyses, name) ? results.analyses[name] : undefined;
    return result && analysis.kind !== 'describe' ? [{ name, analysis, result }] : [];
  });
}

export type Answer = ReturnType<typeof answersOf>[number];
