import { nextStep, STEP_IDS, STEP_NAMES } from '@/lib/study/steps';
import type { Outputs } from '../api/client';
import { StepMarker } from '../study/step-marker';
import { DatasetBadges } from '../ui/dataset-badges';
import { LinkRow } from '../ui/link-row';
import { Badge } from '../ui/notice';
import { When } from '../ui/when';

export function StudyRow({ study }: { study: Outputs['listStudies'][number] }) {
  const step = nextStep(study.steps);
  const title = (
    <>
      {study.title} {study.example && <Badge tone="good">Example</Badge>}
    </>
  );
  const standing = (
    <div className="w-60 space-y-1.5">
      <div className="flex gap-1.5">
        {STEP_IDS.map((id, position) => (
          <StepMarker key={id} number={position + 1} state={study.steps[id].state} />
        ))}
      </div>
      <p className="text-[13px] text-muted">
        <span className="font-medium text-ink">{STEP_NAMES[step]}</span> · {study.steps[step].note}
      </p>
    </div>
  );
  return (
    <LinkRow href={`/studies/${study.id}/${step}`} title={title} end={standing}>
      <DatasetBadges dataset={study.dataset} />
      <When at={study.updatedAt} />
    </LinkRow>
  );
}
