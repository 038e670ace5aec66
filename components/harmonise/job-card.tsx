import { useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import { api, client, refresh } from '../api/client';
import { isUnfinished, JOB_POLL_MS } from '../api/jobs';
import { useAction } from '../api/use-action';
import { Button, ButtonLink } from '../ui/button';
import { Card } from '../ui/card';
import { Loading } from '../ui/loaded';
import { Failure, Notice } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';

interface JobCardProps {
  jobId: string;
  onDone(): void;
  onLeave(): void;
}

export function JobCard({ jobId, onDone, onLeave }: JobCardProps) {
  const { data: job, error } = useQuery({
    ...api.getHarmonising.queryOptions({ jobId }),
    refetchInterval: ({ state }) => isUnfinished(state.data) && JOB_POLL_MS,
  });
  const cancel = useAction(async () => {
    await client.cancelHarmonising.mutate({ jobId });
    await refresh(api.getHarmonising);
  });
  const isDone = job?.status === 'done';
  const finish = useEffectEvent(onDone);
  useEffect(() => {
    if (isDone) finish();
  }, [isDone]);

  if (isDone) {
    return (
      <Card
        title="The dataset is ready"
        hint="Open it to say who may study it, or to see its recipe."
      >
        <div className="flex flex-wrap gap-2">
          <ButtonLink look="primary" href={`/admin/datasets/${job.datasetId}`}>
            Open the dataset
          </ButtonLink>
          <Button onClick={onLeave}>Harmonise another</Button>
        </div>
      </Card>
    );
  }
  const hasEnded = job !== undefined && !isUnfinished(job);
  return (
    <Card
      title="Making the dataset"
      hint="Either all of it is made, or none. You can leave this page."
    >
      {!job && !error && <Loading />}
      {job && !hasEnded && <ProgressBar {...job} onCancel={() => cancel.mutate()} />}
      {job?.status === 'failed' && <Notice tone="bad">Nothing was made. {job.message}</Notice>}
      {job?.status === 'cancelled' && <Notice tone="neutral">Cancelled. Nothing was made.</Notice>}
      <Failure error={error ?? cancel.error} />
      {(hasEnded || error) && <Button onClick={onLeave}>Back to the recipe</Button>}
    </Card>
  );
}
