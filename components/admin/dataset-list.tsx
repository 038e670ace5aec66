'use client';

import { useQuery } from '@tanstack/react-query';
import { Suspense } from 'react';
import { LAYOUT_NAMES } from '@/lib/dataset/profile';
import { sentenceCase } from '@/lib/present/format';
import { api, type Outputs } from '../api/client';
import { AddSynthetic } from '../demo/add-synthetic';
import { Imports } from '../import/imports';
import { DatasetBadges } from '../ui/dataset-badges';
import { LinkRow } from '../ui/link-row';
import { Loaded } from '../ui/loaded';
import { Badge } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { Shelf } from '../ui/shelf';

function Datasets({ datasets }: Outputs['listDatasets']) {
  return (
    <>
      <Suspense>
        <Imports datasets={datasets} />
      </Suspense>
      {datasets.length > 0 && (
        <Shelf heading="In this Wardlab">
          {datasets.map((dataset) => (
            <LinkRow
              key={dataset.id}
              href={`/admin/datasets/${dataset.id}`}
              title={<DatasetBadges dataset={dataset} />}
              end={<span className="text-[13px] text-accent">Access and columns</span>}
            >
              {sentenceCase(LAYOUT_NAMES[dataset.layout])}, version {dataset.version}{' '}
              {dataset.purged && <Badge tone="caution">Rows deleted</Badge>}
              {dataset.retired && !dataset.purged && <Badge tone="caution">Retired</Badge>}
            </LinkRow>
          ))}
        </Shelf>
      )}
      <AddSynthetic />
    </>
  );
}

export function DatasetList() {
  const catalogue = useQuery(api.listDatasets.queryOptions());
  return (
    <Page title="Datasets" lead="Import a dataset, then open it to say who may study it.">
      <Loaded query={catalogue}>{(loaded) => <Datasets {...loaded} />}</Loaded>
    </Page>
  );
}
