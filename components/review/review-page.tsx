'use client';

import Link from 'next/link';
import { useParams } from 'next/navigation';
import { useState } from 'react';
import { DocumentFiles } from '../documents/document-files';
import { Contents } from '../documents/document-view';
import { Differences } from '../documents/wording';
import { Card } from '../ui/card';
import { DatasetBadges } from '../ui/dataset-badges';
import { LoadedPage } from '../ui/loaded';
import { Notice, Warnings } from '../ui/notice';
import { PageHeading, WithAside } from '../ui/page-frame';
import { Tabs } from '../ui/tabs';
import { When } from '../ui/when';
import { Changes } from './changes';
import { ChecklistRecord } from './checklist';
import { useSubmission } from './conversation';
import { DecisionCard } from './decision-card';
import { PURPOSE_NAMES, StatusBadge } from './status-badge';
import { SubmittedProtocol } from './submitted-protocol';
import { UnlocksCard } from './unlocks-card';
import { Decision, Versions, type Submission } from './versions';

interface Props {
  submission: Submission;
}

function Aside({ submission }: Props) {
  const [chosen, choose] = useState('unlocks');
  const tabs = [
    { id: 'unlocks', title: 'Summary' },
    { id: 'decision', title: submission.canDecide ? 'Checklist and decision' : 'Record' },
  ];
  const hasRecord = submission.earlier.length + Object.keys(submission.checklist).length > 0;
  const shown = submission.canDecide || hasRecord ? tabs : tabs.slice(0, 1);
  return (
    <Tabs label="Review" tabs={shown} chosen={chosen} onChoose={choose}>
      {chosen === 'unlocks' || shown.length === 1 ? (
        <UnlocksCard unlocks={submission.unlocks} />
      ) : (
        <>
          {submission.canDecide && <DecisionCard submission={submission} />}
          <ChecklistRecord answers={submission.checklist} />
          <Versions title="Earlier versions" versions={submission.earlier} />
        </>
      )}
    </Tabs>
  );
}

function Reading({ submission }: Props) {
  const { changes, reworded, document } = submission;
  const [chosen, choose] = useState(changes && submission.canDecide ? 'changes' : 'protocol');
  const tabs = [
    ...(changes ? [{ id: 'changes', title: `Changes since version ${changes.since}` }] : []),
    { id: 'protocol', title: 'The whole protocol' },
    ...(reworded.length > 0 ? [{ id: 'reworded', title: 'The authors’ edits' }] : []),
  ];
  return (
    <Tabs label="Protocol" tabs={tabs} chosen={chosen} onChoose={choose}>
      {chosen === 'changes' && changes && <Changes submission={submission} changes={changes} />}
      {chosen === 'protocol' && (
        <>
          <Contents document={document} folded />
          <SubmittedProtocol submission={submission} />
        </>
      )}
      {chosen === 'reworded' && (
        <Card
          title="Where the authors changed Wardlab’s wording"
          hint="Wardlab writes the protocol from what will really run. An edit changes only the text."
        >
          <Differences sections={reworded} />
        </Card>
      )}
    </Tabs>
  );
}

function Review({ submission }: Props) {
  const { id, number, title, purpose, submitterName, submittedAt, dataset } = submission;
  const { cautions, coverNote, later } = submission;
  const lead = (
    <>
      <p className="font-medium text-ink">{title}</p>
      <p className="mt-1 flex flex-wrap items-center gap-x-3 gap-y-1">
        <StatusBadge version={submission} />
        <span>
          Submitted by {submitterName}, <When at={submittedAt} />
        </span>
        <DatasetBadges dataset={dataset} />
      </p>
    </>
  );
  return (
    <main id="content" className="mx-auto max-w-7xl space-y-5 px-5 py-7 [--aside:25rem]">
      <PageHeading
        title={`${PURPOSE_NAMES[purpose]}, version ${number}`}
        titleWith={submission.title}
        lead={lead}
        action={<DocumentFiles address={`/api/submissions/${id}/protocol`} />}
      />
      {later && (
        <Notice>
          There is a{' '}
          <Link href={`/reviews/${later.id}`} className="link">
            later version
          </Link>
          .
        </Notice>
      )}
      <Decision {...submission} />
      <WithAside aside={<Aside submission={submission} />}>
        {coverNote && (
          <Card title={`Note from ${submitterName}`}>
            <p className="whitespace-pre-line">{coverNote}</p>
          </Card>
        )}
        {cautions.length > 0 && (
          <Card
            title="Privacy cautions"
            hint="Shown only to reviewers. Do not pass on which groups are small."
          >
            <Warnings warnings={cautions} />
          </Card>
        )}
        <Reading submission={submission} />
      </WithAside>
    </main>
  );
}

export function ReviewPage() {
  const { submissionId } = useParams<{ submissionId: string }>();
  return (
    <LoadedPage query={useSubmission(submissionId)} back={{ name: 'Home', href: '/' }}>
      {(loaded) => <Review key={loaded.id} submission={loaded} />}
    </LoadedPage>
  );
}
