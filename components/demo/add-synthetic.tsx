'use client';

import { useQuery, useQueryClient } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useEffect } from 'react';
import { LAYOUT_NAMES } from '@/lib/dataset/profile';
import { formatCount } from '@/lib/present/format';
import { DEMO_PATIENTS, SYNTHETIC_DATASETS, type SyntheticLayout } from '@/lib/synthetic/datasets';
import { api, client } from '../api/client';
import { isUnfinished, JOB_POLL_MS } from '../api/jobs';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Failure, Notice } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';

/** Offers the synthetic hospital in each layout that is not here yet. */
export function AddSynthetic() {
  const queries = useQueryClient();
  const { data, refetch } = useQuery({
    ...api.listSyntheticDatasets.queryOptions(),
    refetchInterval: ({ state }) => isUnfinished(state.data?.job) && JOB_POLL_MS,
  });
  const adding = useAction(async (layout: SyntheticLayout) => {
    await client.addSyntheticDataset.mutate({ layout });
    await refetch();
  });
  const cancelling = useAction((jobId: string) => client.cancelSyntheticDataset.mutate({ jobId }));
  const job = data?.job;
  const doneId = job?.status === 'done' && job.id;
  useEffect(() => {
    if (doneId) void queries.invalidateQueries(api.listDatasets.queryFilter());
  }, [doneId, queries]);

  if (!data || data.offered.length === 0) return null;
  const isBusy = isUnfinished(job) || adding.isPending;
  return (
    <Card
      title="Add a synthetic dataset"
      hint={`${formatCount(DEMO_PATIENTS.patients)} invented patients to practise on. It is open, so its studies need no approval.`}
    >
      <ul className="space-y-3">
        {data.offered.map((layout) => {
          const { name, suits } = SYNTHETIC_DATASETS[layout];
          return (
            <li key={layout} className="flex items-center justify-between gap-4">
              <div className="min-w-0">
                <p className="font-medium">{suits}</p>
                <p className="text-[13px] text-muted">
                  {name}, in the {LAYOUT_NAMES[layout]} layout
                </p>
              </div>
              <Button
                icon={Plus}
                aria-label={`Add ${name}`}
                disabled={isBusy}
                onClick={() => adding.mutate(layout)}
              >
                Add
              </Button>
            </li>
          );
        })}
      </ul>
      {job && isUnfinished(job) && (
        <ProgressBar {...job} onCancel={() => cancelling.mutate(job.id)} />
      )}
      {job?.status === 'failed' && data.offered.includes(job.layout) && (
        <Notice tone="bad">
          {SYNTHETIC_DATASETS[job.layout].name} was not added. {job.message}
        </Notice>
      )}
      <Failure error={adding.error ?? cancelling.error} />
    </Card>
  );
}
