'use client';

import { useQuery } from '@tanstack/react-query';
import { Undo2 } from 'lucide-react';
import { describeProblem } from '@/lib/study/check';
import { api, client, refresh } from '../api/client';
import { useAction } from '../api/use-action';
import { DocumentFiles } from '../documents/document-files';
import { Contents } from '../documents/document-view';
import { SubmittedProtocol } from '../review/review-page';
import { Decision, Versions, type Submission } from '../review/versions';
import { useSession } from '../shell/session';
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

/** The version that is with the reviewer, or that was approved. */
function SentProtocol({ version }: { version: Study['submissions'][number] }) {
  const { submissions } = useStudy().study;
  const sent = useQuery(api.getSubmission.queryOptions({ submissionId: version.id }));
  const aside = (
    <>
      <Card title={`Version ${version.number}`} hint="As the reviewer saw it.">
        <DocumentFiles address={`/api/submissions/${version.id}/protocol`} />
      </Card>
      <Versions
        title="Other versions"
        versions={submissions.filter(({ id }) => id !== version.id)}
      />
      {sent.data && <Contents document={sent.data.document} />}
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
  if (sent) return <SentProtocol key={sent.status} version={sent} />;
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
