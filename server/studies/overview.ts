import { reviewStanding } from '@/lib/review/standing';
import { checkStudy } from '@/lib/study/check';
import { stepStatuses, type StudyFacts } from '@/lib/study/steps';
import type { Study } from './find-study';
import { latestJob, latestRun } from './runs';

function resultsState(run: { stale: boolean } | null): StudyFacts['results'] {
  if (!run) return 'none';
  return run.stale ? 'stale' : 'current';
}

/** A study with where its review and each of its steps stand. */
export async function overviewOf(study: Study) {
  const [job, run] = await Promise.all([latestJob(study), latestRun(study)]);
  const review = reviewStanding(study, new Date());
  const steps = stepStatuses({
    ...study,
    review,
    problemCount: checkStudy(study.spec, study.mapping).problems.length,
    results: resultsState(run),
    running: job?.status === 'queued' || job?.status === 'running',
  });
  return { ...study, title: study.spec.title, review, steps };
}
