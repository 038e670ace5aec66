'use client';

import { useQuery } from '@tanstack/react-query';
import { useParams } from 'next/navigation';
import { api } from '../api/client';
import { DocumentFiles } from '../documents/document-files';
import { Contents, DocumentView } from '../documents/document-view';
import { Card } from '../ui/card';
import { DatasetBadges } from '../ui/dataset-badges';
import { Loaded } from '../ui/loaded';
import { Warnings } from '../ui/notice';
import { Page, WithAside } from '../ui/page-frame';
import { When } from '../ui/when';
import { Comments } from './comments';
import { DecisionCard } from './decision-card';
import { StatusBadge } from './status-badge';
import { Decision, Versions, type Submission } from './versions';

export function SubmittedProtocol({ submission }: { submission: Submission }) {
  return (
    <DocumentView
      document={submission.document}
      margin={(section) => <Comments submission={submission} section={section} />}
    />
  );
}

function Review({ submission }: { submission: Submission }) {
  const { id, number, status, submitterName, submittedAt, dataset, cautions } = submission;
  const lead = (
    <p className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <StatusBadge status={status} />
      <span>
        Submitted by {submitterName}, <When at={submittedAt} />
      </span>
      <DatasetBadges dataset={dataset} />
    </p>
  );
  const aside = (
    <>
      {submission.canDecide && (
        <DecisionCard submissionId={id} whyNotApprovable={submission.whyNotApprovable} />
      )}
      <Versions title="Earlier versions" versions={submission.earlier} />
      <Contents document={submission.document} />
    </>
  );
  return (
    <Page
      title={`Protocol, version ${number}`}
      lead={lead}
      action={<DocumentFiles address={`/api/submissions/${id}/protocol`} />}
    >
      <Decision {...submission} />
      <WithAside aside={aside}>
        {cautions.length > 0 && (
          <Card
            title="Privacy cautions"
            hint="Shown only to reviewers. Do not pass on which groups are small."
          >
            <Warnings warnings={cautions} />
          </Card>
        )}
        <SubmittedProtocol submission={submission} />
      </WithAside>
    </Page>
  );
}

export function ReviewPage() {
  const { submissionId } = useParams<{ submissionId: string }>();
  const submission = useQuery(api.getSubmission.queryOptions({ submissionId }));
  return <Loaded query={submission}>{(loaded) => <Review submission={loaded} />}</Loaded>;
}
