'use client';

import { FilePen, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { describeProblem } from '@/lib/study/check/check';
import { api, client, refresh } from '../api/client';
import { useAction } from '../api/use-action';
import { DocumentFiles } from '../documents/document-files';
import { Contents } from '../documents/document-view';
import { ChecklistRecord } from '../review/checklist';
import { useSubmission } from '../review/conversation';
import { SubmittedProtocol } from '../review/submitted-protocol';
import { UnlocksCard } from '../review/unlocks-card';
import { Decision, Versions, type Submission } from '../review/versions';
import { useSession } from '../shell/session';
import { CopyButton } from '../study/copy-button';
import type { Study } from '../study/editors';
import { GoToStep, StepFrame } from '../study/step-frame';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Card, Empty } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Failure, Notice } from '../ui/notice';
import { WithAside } from '../ui/page-frame';
import { When } from '../ui/when';
import { DraftProtocol } from './draft-protocol';

function Waiting({ submittedAt }: Pick<Submission, 'submittedAt'>) {
  const { studyId } = useStudy();
  const { mode } = useSession();
  const withdraw = useAction(async () => {
    await client.withdrawProtocol.mutate({ studyId });
    await refresh(api.getStudy);
  });
  return (
    <Notice>
      <div className="flex flex-wrap items-start justify-between gap-3">
        <p className="flex-1 basis-72">
          <strong className="font-semibold">
            With the reviewer since <When at={submittedAt} />.
          </strong>{' '}
          {mode === 'demo' &&
            'In the demo you are the reviewer too: choose Reviewer at the top of the page.'}
        </p>
        <Button icon={Undo2} busy={withdraw.isPending} onClick={() => withdraw.mutate()}>
          Withdraw
        </Button>
      </div>
      <Failure error={withdraw.error} />
    </Notice>
  );
}

interface SentProps {
  version: Study['submissions'][number];
  onAmend(): void;
}

/** The version that is with the reviewer, or that was approved or rejected. */
function SentProtocol({ version, onAmend }: SentProps) {
  const { study, readOnly } = useStudy();
  const { submissions } = study;
  const sent = useSubmission(version.id);
  const aside = (
    <>
      <Card title={`Version ${version.number}`} hint="As the reviewer saw it.">
        <DocumentFiles address={`/api/submissions/${version.id}/protocol`} />
        {version.status === 'approved' && !readOnly && (
          <Button icon={FilePen} onClick={onAmend}>
            Amend or renew
          </Button>
        )}
        {version.status === 'rejected' && <CopyButton>Start again from a copy</CopyButton>}
      </Card>
      <Versions
        title="Other versions"
        versions={submissions.filter(({ id }) => id !== version.id)}
      />
      {sent.data && (
        <>
          {version.status === 'rejected' ? (
            <ChecklistRecord answers={sent.data.checklist} />
          ) : (
            <UnlocksCard unlocks={sent.data.unlocks} />
          )}
          <Contents document={sent.data.document} />
        </>
      )}
    </>
  );
  return (
    <>
      {version.status === 'submitted' ? <Waiting {...version} /> : <Decision {...version} />}
      <WithAside aside={aside}>
        <Loaded query={sent}>
          {(submission) => <SubmittedProtocol submission={submission} />}
        </Loaded>
      </WithAside>
    </>
  );
}

function Protocol() {
  const { study, spec, problems } = useStudy();
  const sent = study.submissions.find(
    ({ status }) => status === study.review.status && status !== 'returned',
  );
  const latest = study.submissions.find(({ status }) => status !== 'withdrawn');
  // An amendment that was returned waits for its author, though the approval before it still holds.
  const [amending, setAmending] = useState<string | null>(null);
  const isAmending =
    sent?.status === 'approved' && (amending === sent.id || latest?.status === 'returned');
  if (sent && !isAmending) {
    return (
      <>
        {latest !== sent && latest?.status === 'rejected' && <Decision {...latest} />}
        <SentProtocol key={sent.status} version={sent} onAmend={() => setAmending(sent.id)} />
      </>
    );
  }
  const isBegun = Object.keys(spec.analyses).length > 0;
  if (isBegun && problems.length === 0) return <DraftProtocol />;
  return (
    <Empty title="The protocol is drafted from the cohort">
      <p>
        {isBegun && problems[0]
          ? describeProblem(problems[0])
          : 'Choose who is in, an outcome and some variables first.'}
      </p>
      <GoToStep step="cohort">Go to Cohort</GoToStep>
    </Empty>
  );
}

export function IrbStep() {
  return (
    <StepFrame
      step="irb"
      lead="A protocol for review, drafted from your plan and cohort. Approval unlocks exact figures and the analysis."
    >
      <Protocol />
    </StepFrame>
  );
}
