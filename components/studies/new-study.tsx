'use client';

import { useQuery } from '@tanstack/react-query';
import { FileUp, Sparkles } from 'lucide-react';
import { useRouter, useSearchParams } from 'next/navigation';
import { Suspense, useState, type MouseEvent } from 'react';
import { nameWithTraits } from '@/lib/dataset/profile';
import { MAX_STUDY_FILE_LENGTH } from '@/lib/study/study-file';
import { api, client, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { NoDataset, OwnFileLink } from '../catalogue/no-dataset';
import { useSession } from '../shell/session';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Field, Select, TextField, withFields } from '../ui/field';
import { FileButton } from '../ui/file-button';
import { Loaded } from '../ui/loaded';
import { Failure } from '../ui/notice';
import { Templates } from './templates';

type Datasets = Outputs['listGrantedDatasets'];

function NewStudyForm({ datasets }: { datasets: Datasets }) {
  const router = useRouter();
  const { model } = useSession();
  const wanted = useSearchParams().get('dataset');
  const [chosenId, setDatasetId] = useState(wanted);
  const dataset = datasets.find(({ id }) => id === chosenId) ?? datasets[0]!;
  const datasetId = dataset.id;
  const start = useAction(async (source: string | File) => {
    if (typeof source === 'string') {
      const { id } = await client.createStudy.mutate({ datasetId, topic: source });
      return router.push(`/studies/${id}/plan`);
    }
    if (source.size > MAX_STUDY_FILE_LENGTH) {
      throw new Error('That is too large to be a study file, which may be at most 1 MB.');
    }
    const { id } = await client.importStudyFile.mutate({ datasetId, text: await source.text() });
    router.push(`/studies/${id}/cohort`);
  });
  const draft = useAction(async (topic: string) => {
    const { id: studyId } = await client.createStudy.mutate({ datasetId, topic });
    // The study exists either way, and its page says why no draft has begun.
    await client.startDraft.mutate({ studyId }).catch(() => {});
    router.push(`/studies/${studyId}/draft`);
  });
  function draftItAll({ currentTarget: { form } }: MouseEvent<HTMLButtonElement>) {
    if (form?.reportValidity()) draft.mutate(String(new FormData(form).get('topic')));
  }

  return (
    <Card title="New study" action={<OwnFileLink />}>
      <form className="space-y-4" onSubmit={withFields((field) => start.mutate(field('topic')))}>
        <div className="grid gap-4 lg:grid-cols-[minmax(0,1fr)_21rem]">
          <TextField
            label="What would you like to find out?"
            name="topic"
            placeholder="Which patients are readmitted within 30 days of discharge?"
            maxLength={2000}
            required
          />
          <Field label="Dataset">
            {(control) => (
              <Select
                {...control}
                value={datasetId}
                onChange={(event) => setDatasetId(event.target.value)}
              >
                {datasets.map((each) => (
                  <option key={each.id} value={each.id}>
                    {nameWithTraits(each)}
                  </option>
                ))}
              </Select>
            )}
          </Field>
        </div>
        <Failure error={start.error ?? draft.error} />
        <div className="flex flex-wrap gap-2">
          <Button type="submit" look="primary" busy={start.isPending} disabled={draft.isPending}>
            Start study
          </Button>
          {model && (
            <Button
              icon={Sparkles}
              busy={draft.isPending}
              disabled={start.isPending}
              onClick={draftItAll}
            >
              Draft it all
            </Button>
          )}
          <FileButton
            look="quiet"
            icon={FileUp}
            accept=".yaml,.yml,.json"
            onFiles={([file]) => file && start.mutate(file)}
          >
            Import a study file
          </FileButton>
        </div>
        {model && (
          <p className="text-[13px] text-muted">
            Draft it all writes the plan, searches PubMed, builds the cohort and drafts the
            protocol, then waits for you. Your sentence goes to the language model, so leave out
            patients’ details.
          </p>
        )}
      </form>
      <Templates key={dataset.id} dataset={dataset} />
    </Card>
  );
}

export function NewStudy() {
  const datasets = useQuery(api.listGrantedDatasets.queryOptions());
  return (
    <Loaded query={datasets}>
      {(loaded) => (
        <Suspense>
          {loaded.length > 0 ? <NewStudyForm datasets={loaded} /> : <NoDataset />}
        </Suspense>
      )}
    </Loaded>
  );
}
