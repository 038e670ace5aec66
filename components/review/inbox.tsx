'use client';

import { useQuery } from '@tanstack/react-query';
import { api, type Outputs } from '../api/client';
import { Empty } from '../ui/card';
import { DatasetBadges } from '../ui/dataset-badges';
import { LinkRow } from '../ui/link-row';
import { Loaded } from '../ui/loaded';
import { Page } from '../ui/page-frame';
import { Shelf } from '../ui/shelf';
import { When } from '../ui/when';
import { PURPOSE_NAMES, StatusBadge } from './status-badge';

type Submissions = Outputs['listSubmissions'];

function Protocols({ heading, submissions }: { heading: string; submissions: Submissions }) {
  if (submissions.length === 0) return null;
  return (
    <Shelf heading={heading}>
      {submissions.map(
        ({ id, title, number, purpose, submitterName, submittedAt, dataset, ...version }) => (
          <LinkRow
            key={id}
            href={`/reviews/${id}`}
            title={title}
            end={<StatusBadge version={version} />}
          >
            <span>
              {PURPOSE_NAMES[purpose]}, version {number}, from {submitterName},{' '}
              <When at={submittedAt} />
            </span>
            <DatasetBadges dataset={dataset} />
          </LinkRow>
        ),
      )}
    </Shelf>
  );
}

function Shelves({ submissions }: { submissions: Submissions }) {
  const waiting = submissions.filter(({ status }) => status === 'submitted');
  const withAuthors = submissions.filter(({ status, later }) => status === 'returned' && !later);
  const decided = submissions.filter((each) => ![...waiting, ...withAuthors].includes(each));
  return (
    <>
      {waiting.length === 0 && (
        <Empty title="Nothing is waiting for you">
          <p>A protocol appears here when a clinician submits it.</p>
        </Empty>
      )}
      <Protocols heading="Waiting, oldest first" submissions={waiting.toReversed()} />
      <Protocols heading="Back with their authors" submissions={withAuthors} />
      <Protocols heading="Decided" submissions={decided} />
    </>
  );
}

export function Inbox() {
  const submissions = useQuery(api.listSubmissions.queryOptions());
  return (
    <Page
      title="Reviews"
      lead="Read a protocol, comment on its passages, then approve, return or reject it."
    >
      <Loaded query={submissions}>{(loaded) => <Shelves submissions={loaded} />}</Loaded>
    </Page>
  );
}
