'use client';

import { useQuery } from '@tanstack/react-query';
import { listFacts } from '@/lib/documents/facts';
import { api } from '../api/client';
import { DocumentFiles, Gaps } from '../documents/document-files';
import { Contents, DocumentView } from '../documents/document-view';
import { PassagesCard } from '../documents/passages-card';
import { GoToStep, StepFrame } from '../study/step-frame';
import { useStudy } from '../study/study-context';
import { Card, Empty } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { WithAside } from '../ui/page-frame';
import { useLatestRun, type Run } from '../vibe-ml/use-run';

function Report({ run }: { run: Run }) {
  const { studyId } = useStudy();
  const report = useQuery(api.getReport.queryOptions({ studyId }));
  const aside = (
    <>
      <Card title="Download" hint="With its tables, figures and references.">
        <DocumentFiles address={`/api/studies/${studyId}/report`} />
        {report.data && <Gaps document={report.data} />}
      </Card>
      {report.data && <Contents document={report.data} />}
    </>
  );
  return (
    <WithAside aside={aside}>
      <PassagesCard
        kind="report"
        document={report.data}
        facts={listFacts(run.results, run.spec, run.reading)}
      />
      <Loaded query={report} waiting="Writing the report…">
        {(document) => <DocumentView document={document} />}
      </Loaded>
    </WithAside>
  );
}

function NoResults() {
  return (
    <Empty title="There are no results to report yet">
      <p>The report is written from the study’s analysis, once that has run.</p>
      <GoToStep step="vibe-ml">Go to Vibe ML</GoToStep>
    </Empty>
  );
}

export function ReportStep() {
  const latest = useLatestRun();
  return (
    <StepFrame
      step="report"
      lead="A manuscript of the study as it was run. Every underlined number is a released result, not typed text."
    >
      <Loaded query={latest}>{(run) => (run ? <Report run={run} /> : <NoResults />)}</Loaded>
    </StepFrame>
  );
}
