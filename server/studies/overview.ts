import { reviewStanding } from '@/lib/review/standing';
import { checkStudy } from '@/lib/study/check/check';
import { stepStatuses, type StudyFacts } from '@/lib/study/steps';
import type { Study } from './find-study';
import { latestRun } from './run-history';
import { latestJob } from './runs';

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
  if (study.purgedAt && !run) steps['vibe-ml'] = { state: 'locked', note: 'Its rows were deleted' };
  else if (run?.supersededMapping && steps['vibe-ml'].state === 'attention') {
    steps['vibe-ml'] = { state: 'attention', note: 'Mapping changed since the run' };
  }
  const waiting = study.submissions.find(({ status }) => status === 'submitted');
  const protocolOutdated = waiting !== undefined && waiting.mappingVersion !== study.mappingVersion;
  if (protocolOutdated) steps.irb = { state: 'attention', note: 'Must be sent again' };
  return { ...study, protocolOutdated, title: study.spec.title, review, steps, job };
}
