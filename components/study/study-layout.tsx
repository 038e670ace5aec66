'use client';

import { useQuery } from '@tanstack/react-query';
import { useParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { saveEverything } from '../api/autosaver';
import { api } from '../api/client';
import { AssistantProvider } from '../assistant/assistant-context';
import { AssistantPanel } from '../assistant/panel';
import { DatasetNotices } from '../mapping/dataset-notices';
import { Button } from '../ui/button';
import { DatasetBadges } from '../ui/dataset-badges';
import { LoadedPage } from '../ui/loaded';
import { Failure, Notice } from '../ui/notice';
import { CopyButton } from './copy-button';
import { StepRail } from './step-rail';
import { StudyProvider, useStudy } from './study-context';

const WAITING_POLL_MS = 3000;

function Banners() {
  const { readOnly, saveError } = useStudy();
  return (
    <>
      {readOnly && (
        <Notice>
          <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2">
            <p className="flex-1 basis-80">
              <strong className="font-semibold">A finished example, on synthetic patients.</strong>{' '}
              Its figures were computed when Wardlab was set up. Look through the six steps, then
              copy it to change the question.
            </p>
            <CopyButton look="primary">Copy and change it</CopyButton>
          </div>
        </Notice>
      )}
      <DatasetNotices />
      {Boolean(saveError) && (
        <div className="sticky top-2 z-10 flex items-center gap-3 rounded-lg bg-white p-2 shadow-md">
          <div className="flex-1">
            <Failure error={saveError} />
          </div>
          <Button onClick={() => saveEverything().catch(() => {})}>Save again</Button>
        </div>
      )}
    </>
  );
}

/** Names the study where the list of steps is too narrow to. */
function StudyLine() {
  const { spec, study } = useStudy();
  return (
    <p className="mb-2 hidden items-center gap-3 text-[13px] text-muted slim:flex">
      <span className="truncate font-medium">{spec.title}</span>
      <span className="shrink-0">
        <DatasetBadges dataset={study.dataset} />
      </span>
    </p>
  );
}

export function StudyLayout({ children }: { children: ReactNode }) {
  const { studyId } = useParams<{ studyId: string }>();
  const study = useQuery({
    ...api.getStudy.queryOptions({ studyId }),
    // The editors start from this answer, so it must never be one left over from an earlier visit.
    gcTime: 0,
    refetchInterval: ({ state }) =>
      Object.values(state.data?.steps ?? {}).some((step) => step.state === 'waiting') &&
      WAITING_POLL_MS,
  });

  return (
    <LoadedPage query={study} back={{ name: 'Studies', href: '/studies' }}>
      {(loaded) => (
        <StudyProvider key={loaded.id} study={loaded}>
          <AssistantProvider>
            <div className="min-h-[calc(100vh-3.5rem)] lg:grid lg:grid-cols-[15rem_minmax(0,1fr)] slim:grid-cols-[5.25rem_minmax(0,1fr)]">
              <StepRail />
              <main
                id="content"
                className="mx-auto w-full max-w-[82rem] space-y-5 px-5 pt-6 pb-20 lg:px-7 slim:px-5 slim:pt-4"
              >
                <StudyLine />
                <Banners />
                {children}
              </main>
            </div>
            <AssistantPanel />
          </AssistantProvider>
        </StudyProvider>
      )}
    </LoadedPage>
  );
}
