import type { StoredDataset } from '@/lib/dataset/mapping';
import type { Threshold } from '@/lib/disclosure/policy';
import type { StudySpec } from '@/lib/study/spec';
import { extractFrame } from '../cohort/extract';
import { areNearCohorts, narrowCriteria, nearTwins } from './near-matches';

/** Where exact results would differ by a few patients. It holds no sizes. */
export interface NearMatches {
  criteria: number[];
  variables: [string, string][];
  /** Whether the cohort all but matches one of the earlier ones. */
  earlierCohort: boolean;
}

export async function findNearMatches(
  dataset: StoredDataset,
  study: { spec: StudySpec; names: string[]; earlier: StudySpec[] },
  threshold: Threshold,
): Promise<NearMatches> {
  const frame = await extractFrame(dataset, study.spec, { names: study.names, outcomes: [] });
  let earlierCohort = false;
  for (const spec of study.earlier) {
    const earlier = await extractFrame(dataset, spec, { names: [], outcomes: [] });
    earlierCohort = areNearCohorts(frame, earlier, threshold);
    if (earlierCohort) break;
  }
  return {
    criteria: narrowCriteria(frame, threshold),
    variables: nearTwins(frame, threshold),
    earlierCohort,
  };
}
