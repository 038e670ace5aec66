'use client';

import { useQuery } from '@tanstack/react-query';
import { useSearchParams } from 'next/navigation';
import { useEffect } from 'react';
import { api, refresh } from '../api/client';
import { isUnfinished, JOB_POLL_MS } from '../api/jobs';
import { ButtonLink } from '../ui/button';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/notice';
import { ChooseFiles } from './choose-files';
import { ReviewUpload } from './review-upload';
import type { Upload } from './use-draft';

function Imported({ name, dataset }: { name: string; dataset: NonNullable<Upload['dataset']> }) {
  useEffect(() => void refresh(api.listDatasets, api.listGrantedDatasets), []);
  return (
    <Notice tone="good">
      <p role="status">
        <strong className="font-semibold">{name} was imported.</strong>{' '}
        {!dataset.mayStudy && 'Open it to say who may study it.'}
      </p>
      <div className="flex flex-wrap gap-2">
        {dataset.mayStudy && (
          <ButtonLink look="primary" href={`/studies?dataset=${dataset.id}`}>
            Start a study on it
          </ButtonLink>
        )}
        <ButtonLink href={`/admin/datasets/${dataset.id}/quality`}>Check its quality</ButtonLink>
      </div>
    </Notice>
  );
}

/** The admin's uploads. Another can be chosen once none is waiting for answers. */
export function Imports({ takenNames }: { takenNames: string[] }) {
  const versionOf = useSearchParams().get('versionOf');
  const uploads = useQuery({
    ...api.listUploads.queryOptions(),
    refetchInterval: ({ state }) =>
      Boolean(state.data?.some(({ job }) => isUnfinished(job))) && JOB_POLL_MS,
  });
  return (
    <Loaded query={uploads}>
      {(loaded) => {
        const open = loaded.filter(({ dataset }) => dataset === null);
        const isLoading = ({ job, checkOnly }: Upload) => isUnfinished(job) && !checkOnly;
        const [latest] = loaded;
        return (
          <>
            {latest?.dataset && open.every(isLoading) && (
              <Imported key={latest.uploadId} name={latest.name} dataset={latest.dataset} />
            )}
            {open.map((upload) => (
              <ReviewUpload key={upload.uploadId} upload={upload} />
            ))}
            {open.every(isLoading) && <ChooseFiles takenNames={takenNames} versionOf={versionOf} />}
          </>
        );
      }}
    </Loaded>
  );
}
