'use client';

import { useQuery } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { sentenceCase } from '@/lib/present/format';
import { api, client, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { StudyCaseViews } from '../case-review/views';
import { StudyModelCard } from '../models/study-model-card';
import { StudyClientCalls } from '../tokens/client-calls';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { DownloadButton } from '../ui/download';
import { Loaded } from '../ui/loaded';
import { Failure } from '../ui/notice';
import { Table } from '../ui/table';
import { When } from '../ui/when';
import { Colleagues } from './colleagues';
import { CopyButton } from './copy-button';
import { releaseName } from './release-names';
import { StudyHeading } from './step-frame';
import { useStudy } from './study-context';

type Ledger = Outputs['readLedger'];

function StudyFile() {
  const { study, studyId, readOnly } = useStudy();
  const router = useRouter();
  const remove = useAction(async () => {
    if (!window.confirm('Delete this study? This cannot be undone.')) return;
    await client.deleteStudy.mutate({ studyId });
    router.push('/studies');
  });
  return (
    <Card
      title="Study file"
      hint="The cohort, variables and analyses, and no data. Another site can import it, or run it with wardlab run."
    >
      <div className="flex flex-wrap gap-2">
        <DownloadButton href={`/api/studies/${studyId}/study.yaml`}>Study file</DownloadButton>
        <CopyButton>Make a copy</CopyButton>
        {!readOnly && study.submissions.length === 0 && (
          <Button icon={Trash2} busy={remove.isPending} onClick={() => remove.mutate()}>
            Delete study
          </Button>
        )}
      </div>
      <Failure error={remove.error} />
    </Card>
  );
}

/** To whom it went, what it was, and how precise its figures were. */
function describeRelease({ kind, personName, precision }: Ledger['releases'][number]): string[] {
  if (kind === 'cautions') return ['The reviewer', releaseName(kind), 'None'];
  return [personName, releaseName(kind), kind === 'failure' ? 'None' : sentenceCase(precision)];
}

function Releases({ releases }: Ledger) {
  return (
    <Card
      title="Released from the data"
      hint="The latest 100 sets of figures, each checked first against the rules of privacy."
    >
      {releases.length === 0 ? (
        <p className="text-muted">Nothing has been released.</p>
      ) : (
        <Table
          label="Releases"
          columns={['When', 'To', 'What', 'Figures', 'Release']}
          rows={releases.map((release) => [
            <When key="when" at={release.createdAt} />,
            ...describeRelease(release),
            <code key="id">{release.id}</code>,
          ])}
        />
      )}
    </Card>
  );
}

export function StudyRecord() {
  const { studyId } = useStudy();
  const ledger = useQuery(api.readLedger.queryOptions({ studyId }));
  return (
    <>
      <StudyHeading
        title="Ledger and study file"
        lead="Who is on this study, what has left the data for it, and what a language model has been told."
      />
      <Colleagues />
      <StudyFile />
      <StudyModelCard studyId={studyId} />
      <Loaded query={ledger}>{(entries) => <Releases {...entries} />}</Loaded>
      <StudyClientCalls studyId={studyId} />
      <StudyCaseViews studyId={studyId} />
    </>
  );
}
