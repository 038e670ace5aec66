'use client';

import { useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import { nextStep, STEP_IDS, STEP_NAMES } from '@/lib/study/steps';
import { api, type Outputs } from '../api/client';
import { StepMarker } from '../study/step-marker';
import { SURFACE } from '../ui/card';
import { DatasetBadges } from '../ui/dataset-badges';
import { Loaded } from '../ui/loaded';
import { Badge } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { When } from '../ui/when';
import { NewStudy } from './new-study';

function StudyRow({ study }: { study: Outputs['listStudies'][number] }) {
  const step = nextStep(study.steps);
  return (
    <Link
      href={`/studies/${study.id}/${step}`}
      className={`${SURFACE} flex flex-wrap items-center gap-x-8 gap-y-3 px-5 py-4 hover:border-accent`}
    >
      <div className="min-w-0 flex-1 basis-80 space-y-1.5">
        <p className="text-[15px] font-semibold">
          {study.title} {study.example && <Badge tone="good">Example</Badge>}
        </p>
        <p className="flex flex-wrap items-center gap-x-3 text-[13px] text-muted">
          <DatasetBadges dataset={study.dataset} />
          <When at={study.updatedAt} />
        </p>
      </div>
      <div className="w-60 space-y-1.5">
        <div className="flex gap-1.5">
          {STEP_IDS.map((id, position) => (
            <StepMarker key={id} number={position + 1} state={study.steps[id].state} />
          ))}
        </div>
        <p className="text-[13px] text-muted">
          <span className="font-medium text-ink">{STEP_NAMES[step]}</span> ·{' '}
          {study.steps[step].note}
        </p>
      </div>
    </Link>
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
