'use client';

import { Sparkles } from 'lucide-react';
import type { ModelStatus } from '@/lib/models/status';
import { client } from '../api/client';
import { GoToStep, StudyHeading } from '../study/step-frame';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Failure } from '../ui/notice';
import { NowCard } from './now-card';
import { StageList } from './stage-list';
import { useDraft, useDraftAction } from './use-draft';

function StartCard({ model }: { model: ModelStatus }) {
  const { studyId, readOnly } = useStudy();
  const starting = useDraftAction(() => client.startDraft.mutate({ studyId }));
  if (readOnly) return null;
  if (!model.ready) {
    return (
      <Card title="This needs a language model" hint={model.message}>
        <p>
          You can reach the same report without one. Answer five questions for the plan, and pick
          the cohort from ready-made sentences. Wardlab still writes the protocol and the report.
        </p>
        <GoToStep step="plan">Go to the plan</GoToStep>
      </Card>
    );
  }
  return (
    <Card title="Ready when you are" hint={`It uses ${model.name}, which sees no patient’s row.`}>
      <p>
        It fills in what the study lacks, and leaves whatever you have written as it is. It stops
        wherever you must decide.
      </p>
      <Button
        look="primary"
        icon={Sparkles}
        busy={starting.isPending}
        onClick={() => starting.mutate()}
      >
        Start the draft
      </Button>
      <Failure error={starting.error} />
    </Card>
  );
}

function EndDraft() {
  const { studyId } = useStudy();
  const ending = useDraftAction(() => client.endDraft.mutate({ studyId }));
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Button look="quiet" busy={ending.isPending} onClick={() => ending.mutate()}>
          Finish by hand
        </Button>
        <p className="text-[13px] text-muted">What it has written stays in the study.</p>
      </div>
      <Failure error={ending.error} />
    </>
  );
}

export function DraftPage() {
  const { plan } = useStudy();
  const { query, standing } = useDraft();
  return (
    <div className="max-w-3xl space-y-5">
      <StudyHeading title="Draft it all" lead={<p className="line-clamp-4">“{plan.topic}”</p>} />
      <Loaded query={query}>
        {({ draft, model }) => (
          <>
            {draft && standing ? (
              <NowCard draft={draft} standing={standing} />
            ) : (
              <StartCard model={model} />
            )}
            <StageList draft={draft} standing={standing} />
            {standing && standing !== 'finished' && <EndDraft />}
          </>
        )}
      </Loaded>
    </div>
  );
}
