'use client';

import { useQuery } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useMemo, useState } from 'react';
import { SHIPPED_AUDITS, studyOf, type ShippedAudit } from '@/lib/audit/definition';
import type { Mapping } from '@/lib/dataset/mapping';
import { nameWithTraits } from '@/lib/dataset/profile';
import { checkStudy } from '@/lib/study/check/check';
import { studySpecSchema } from '@/lib/study/spec';
import { OptionField } from '../analysis-forms/fields';
import { api, client, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { NoDataset } from '../catalogue/no-dataset';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Failure } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { StandardView } from './policy-view';

function AuditCard({
  audit,
  datasetId,
  mapping,
}: {
  audit: ShippedAudit;
  datasetId: string;
  mapping: Mapping;
}) {
  const router = useRouter();
  const [problem] = useMemo(
    () => checkStudy(studySpecSchema.parse(studyOf(audit)), mapping).problems,
    [audit, mapping],
  );
  const start = useAction(async () => {
    const text = JSON.stringify(studyOf(audit));
    const { id } = await client.importStudyFile.mutate({ datasetId, text });
    router.push(`/studies/${id}/vibe-ml`);
  });
  return (
    <Card
      title={audit.title}
      hint={`${audit.specialty} · ${audit.population.words}`}
      action={
        <Button disabled={Boolean(problem)} busy={start.isPending} onClick={() => start.mutate()}>
          Start this audit
        </Button>
      }
    >
      <p>{audit.definition.question}</p>
      {problem && (
        <p className="text-[13px] text-amber-800">
          It cannot run on this dataset. {problem.message}
        </p>
      )}
      <details>
        <summary className="mb-2 min-h-6 text-[13px] font-medium text-accent">
          Policy and criteria
        </summary>
        <StandardView {...audit.definition} />
      </details>
      <Failure error={start.error} />
    </Card>
  );
}

function OnDatasets({ datasets }: { datasets: Outputs['listGrantedDatasets'] }) {
  const [datasetId, setDatasetId] = useState(datasets[0]!.id);
  const dataset = useQuery(api.getGrantedDataset.queryOptions({ datasetId }));
  return (
    <>
      <div className="max-w-sm">
        <OptionField
          label="Dataset"
          options={datasets.map((each) => [each.id, nameWithTraits(each)] as const)}
          value={datasetId}
          onChange={setDatasetId}
        />
      </div>
      <Loaded query={dataset}>
        {({ mapping }) => (
          <div className="grid gap-4 lg:grid-cols-2">
            {SHIPPED_AUDITS.map((audit) => (
              <AuditCard key={audit.name} {...{ audit, datasetId, mapping }} />
            ))}
          </div>
        )}
      </Loaded>
    </>
  );
}

export function AuditLibrary() {
  const datasets = useQuery(api.listGrantedDatasets.queryOptions());
  return (
    <Page
      title="Audits"
      lead="Did care meet a standard? Each of these starts a study, in which you can change it to fit your own policy. The policies are model-written summaries, not clinical guidance."
    >
      <Loaded query={datasets}>
        {(granted) => (granted.length > 0 ? <OnDatasets datasets={granted} /> : <NoDataset />)}
      </Loaded>
    </Page>
  );
}
