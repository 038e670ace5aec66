'use client';

import { useQuery } from '@tanstack/react-query';
import { nextStep, STEP_IDS, STEP_NAMES } from '@/lib/study/steps';
import { api, type Outputs } from '../api/client';
import { StepMarker } from '../study/step-marker';
import { DatasetBadges } from '../ui/dataset-badges';
import { LinkRow } from '../ui/link-row';
import { Loaded } from '../ui/loaded';
import { Badge } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { When } from '../ui/when';
import { NewStudy } from './new-study';

function StudyRow({ study }: { study: Outputs['listStudies'][number] }) {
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

export function StudyList() {
  const studies = useQuery(api.listStudies.queryOptions());
  return (
    <Page title="Studies" lead="Start from a question, or pick up where you left off.">
      <NewStudy />
      <Loaded query={studies}>
        {(loaded) => (
          <ul aria-label="Your studies" className="space-y-2.5">
            {loaded.map((study) => (
              <li key={study.id}>
                <StudyRow study={study} />
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Page>
  );
}
