'use client';

import { useQuery } from '@tanstack/react-query';
import { Archive, ArchiveRestore, Trash2 } from 'lucide-react';
import { useParams } from 'next/navigation';
import { useState } from 'react';
import { api, client, queryClient, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { Button, ButtonLink } from '../ui/button';
import { Card } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Badge, Failure } from '../ui/notice';
import { When } from '../ui/when';
import { SentenceList } from './impact-summary';
import { PurgeDialog } from './purge-dialog';

type Listing = Outputs['listVersions'] & { datasetId: string };
type Version = Listing['versions'][number];

const ORIGINS = { imported: 'Imported', attached: 'Attached', harmonised: 'Harmonised' };

function VersionItem({ listing, version }: { listing: Listing; version: Version }) {
  const { number, origin, createdAt, purgedAt, isCurrent, studies } = version;
  const [isPurging, setPurging] = useState(false);
  const mapping = `/admin/datasets/${listing.datasetId}/mapping`;
  return (
    <li className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2 py-3">
      <div className="min-w-0 flex-1 basis-64 space-y-1">
        <h3 className="flex items-center gap-2 font-medium">
          Version {number}
          {isCurrent && <Badge tone="good">Current</Badge>}
          {purgedAt && <Badge>Purged</Badge>}
        </h3>
        <p className="text-[13px] text-muted">
          {ORIGINS[origin]} <When at={createdAt} />
          {purgedAt && (
            <>
              {' · purged '}
              <When at={purgedAt} />
            </>
          )}
          {studies.length === 0 && ' · no studies'}
        </p>
        {studies.length > 0 && (
          <details className="text-[13px]">
            <summary className="marker:text-muted">
              {studies.length === 1 ? '1 study' : `${studies.length} studies`}
            </summary>
            <SentenceList
              sentences={studies.map(({ title, members }) => [title, ...members].join(' · '))}
            />
          </details>
        )}
      </div>
      {!purgedAt && (
        <div className="flex gap-2">
          <ButtonLink look="quiet" href={isCurrent ? mapping : `${mapping}?version=${number}`}>
            Mapping {version.mappingVersion}
          </ButtonLink>
          <Button
            icon={Trash2}
            aria-label={`Purge version ${number}`}
            onClick={() => setPurging(true)}
          >
            Purge
          </Button>
        </div>
      )}
      {isPurging && (
        <PurgeDialog {...listing} version={version} onClose={() => setPurging(false)} />
      )}
    </li>
  );
}

function Retirement({ datasetId, retiredAt }: Listing) {
  const retire = useAction(async (retired: boolean) => {
    await client.setDatasetRetired.mutate({ datasetId, retired });
    await queryClient.invalidateQueries();
  });
  return (
    <Card
      title={retiredAt ? 'This dataset is retired' : 'Retire this dataset'}
      action={
        <Button
          icon={retiredAt ? ArchiveRestore : Archive}
          busy={retire.isPending}
          onClick={() => retire.mutate(!retiredAt)}
        >
          {retiredAt ? 'Bring it back' : 'Retire'}
        </Button>
      }
    >
      <p className="text-muted">
        {retiredAt ? (
          <>
            Since <When at={retiredAt} />, nobody can start or copy a study of it.
          </>
        ) : (
          'Nobody will be able to start or copy a study of it.'
        )}{' '}
        Existing studies carry on, and nothing is deleted.
      </p>
      <Failure error={retire.error} />
    </Card>
  );
}

function Versions(listing: Listing) {
  const page =
    listing.versions[0]?.origin === 'attached' ? '/admin/datasets/attach' : '/admin/datasets';
  const address = `${page}?versionOf=${encodeURIComponent(listing.name)}`;
  return (
    <div className="space-y-5">
      <Card
        title="Versions"
        hint="New studies start on the current version, and old ones keep theirs. A new version takes over the policy, the grants and your corrections."
        action={
          <ButtonLink look="primary" href={address}>
            Add a version
          </ButtonLink>
        }
      >
        <ol className="divide-y divide-line">
          {listing.versions.map((version) => (
            <VersionItem key={version.number} listing={listing} version={version} />
          ))}
        </ol>
      </Card>
      <Retirement {...listing} />
    </div>
  );
}

export function VersionsPage() {
  const { datasetId } = useParams<{ datasetId: string }>();
  const query = useQuery(api.listVersions.queryOptions({ datasetId }));
  return (
    <Loaded query={query}>{(listing) => <Versions {...listing} datasetId={datasetId} />}</Loaded>
  );
}
