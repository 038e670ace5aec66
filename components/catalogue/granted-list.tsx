'use client';

import { useQuery } from '@tanstack/react-query';
import { LAYOUT_NAMES } from '@/lib/dataset/profile';
import { sentenceCase } from '@/lib/present/format';
import { shorten } from '@/lib/present/shorten';
import { api, type Outputs } from '../api/client';
import { DatasetBadges } from '../ui/dataset-badges';
import { LinkRow } from '../ui/link-row';
import { Loaded } from '../ui/loaded';
import { Page } from '../ui/page-frame';
import { NoDataset } from './no-dataset';

function Datasets({ datasets }: { datasets: Outputs['listGrantedDatasets'] }) {
  if (datasets.length === 0) return <NoDataset />;
  return (
    <div className="space-y-2.5">
      {datasets.map((dataset) => (
        <LinkRow
          key={dataset.id}
          href={`/datasets/${dataset.id}`}
          title={<DatasetBadges dataset={dataset} />}
          end={<span className="text-[13px] text-accent">See what it holds</span>}
        >
          {shorten(dataset.description, 200) ||
            `${sentenceCase(LAYOUT_NAMES[dataset.layout])}, version ${dataset.version}`}
        </LinkRow>
      ))}
    </div>
  );
}

export function GrantedList() {
  const datasets = useQuery(api.listGrantedDatasets.queryOptions());
  return (
    <Page title="Explore data" lead="Open a dataset to see whether it can answer your question.">
      <Loaded query={datasets}>{(loaded) => <Datasets datasets={loaded} />}</Loaded>
    </Page>
  );
}
