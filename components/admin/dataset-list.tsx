'use client';

import { useQuery } from '@tanstack/react-query';
import { LAYOUT_NAMES } from '@/lib/dataset/profile';
import { sentenceCase } from '@/lib/present/format';
import { api, client, refresh, type Outputs } from '../api/client';
import { isUnfinished, JOB_POLL_MS } from '../api/jobs';
import { useAction } from '../api/use-action';
import { Card } from '../ui/card';
import { DatasetBadges } from '../ui/dataset-badges';
import { LinkRow } from '../ui/link-row';
import { Loaded } from '../ui/loaded';
import { Failure, Notice } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { ProgressBar } from '../ui/progress-bar';
import { ImportCard } from './import-card';

type Catalogue = Outputs['listDatasets'];

function Imports({ imports }: Pick<Catalogue, 'imports'>) {
  const cancel = useAction(async (jobId: string) => {
    await client.cancelImport.mutate({ jobId });
    await refresh(api.listDatasets);
  });
  const [latest] = imports;
  return (
    <>
      {imports.filter(isUnfinished).map((job) => (
        <Card key={job.id} title={`Importing ${job.name}`}>
          <ProgressBar {...job} onCancel={() => cancel.mutate(job.id)} />
        </Card>
      ))}
      <Failure error={cancel.error} />
      {latest?.status === 'failed' && (
        <Notice tone="bad">
          <strong className="font-semibold">{latest.name} was not imported.</strong>{' '}
          {latest.message}
        </Notice>
      )}
    </>
  );
}

function Datasets({ datasets, imports }: Catalogue) {
  return (
    <>
      <ImportCard takenNames={datasets.map(({ name }) => name)} />
      <Imports imports={imports} />
      <div className="space-y-2.5">
        {datasets.map((dataset) => (
          <LinkRow
            key={dataset.id}
            href={`/admin/datasets/${dataset.id}`}
            title={<DatasetBadges dataset={dataset} />}
            end={<span className="text-[13px] text-accent">Access and columns</span>}
          >
            {sentenceCase(LAYOUT_NAMES[dataset.layout])}, version {dataset.version}
          </LinkRow>
        ))}
      </div>
    </>
  );
}

export function DatasetList() {
  const catalogue = useQuery({
    ...api.listDatasets.queryOptions(),
    refetchInterval: ({ state }) => Boolean(state.data?.imports.some(isUnfinished)) && JOB_POLL_MS,
  });
  return (
    <Page title="Datasets" lead="Import a dataset, then open it to say who may study it.">
      <Loaded query={catalogue}>{(loaded) => <Datasets {...loaded} />}</Loaded>
    </Page>
  );
}
