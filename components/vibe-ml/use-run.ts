import { skipToken, useQuery } from '@tanstack/react-query';
import { useCallback, useEffect } from 'react';
import { checkStudy } from '@/lib/study/check/check';
import type { StudyReading } from '@/lib/study/reading';
import type { StudySpec } from '@/lib/study/spec';
import { computeTheSame } from '@/lib/study/steps';
import { api, refresh, type Outputs } from '../api/client';
import { isUnfinished, JOB_POLL_MS } from '../api/jobs';
import { useStudy } from '../study/study-context';

export type Run = NonNullable<Outputs['getResults']> & { reading: StudyReading };

function useAsItWasRun() {
  const { mapping } = useStudy().study;
  return useCallback(
    (run: Outputs['getResults']): Run | null =>
      run && { ...run, reading: checkStudy(run.spec, run.supersededMapping ?? mapping).reading },
    [mapping],
  );
}

export function useLatestRun() {
  const { studyId } = useStudy();
  return useQuery({ ...api.getResults.queryOptions({ studyId }), select: useAsItWasRun() });
}

export function useRun(runId: string | undefined) {
  const { studyId } = useStudy();
  const options = api.getRun.queryOptions(runId === undefined ? skipToken : { studyId, runId });
  return useQuery({ ...options, select: useAsItWasRun() });
}

/** Whether a run still answers the study as it now stands. */
export function isCurrent(run: Run, spec: StudySpec): boolean {
  return !run.supersededMapping && computeTheSame(run.spec, spec);
}

/** The study's latest job, watched while it lasts. */
export function useJob() {
  const { studyId } = useStudy();
  const { data: job } = useQuery({
    ...api.getProgress.queryOptions({ studyId }),
    refetchInterval: ({ state }) => isUnfinished(state.data) && JOB_POLL_MS,
  });
  const stage = job && `${job.id} ${job.status}`;
  useEffect(() => {
    if (stage) void refresh(api.getStudy, api.getResults, api.listRuns, api.openDocument);
  }, [stage]);
  return job;
}
