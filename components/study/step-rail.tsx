'use client';

import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { STEP_IDS, STEP_NAMES } from '@/lib/study/steps';
import { NoAssistant } from '../assistant/no-assistant';
import { DraftLink } from '../draft/draft-link';
import { DatasetBadges } from '../ui/dataset-badges';
import { StepMarker } from './step-marker';
import { useStudy } from './study-context';

const LINK =
  'flex items-center gap-3 rounded-lg px-2.5 py-2 hover:bg-canvas aria-[current]:bg-tint slim:flex-col slim:gap-1 slim:px-0.5 slim:text-center slim:text-xs';

const UNDER_RESULTS = ['cases', 'timelines'];

function saveStatus({ readOnly, unsaved, saveFailed }: ReturnType<typeof useStudy>): string {
  if (readOnly) return 'Read-only example';
  if (saveFailed) return 'Not saved';
  return unsaved ? 'Saving…' : 'All changes saved';
}

export function StepRail() {
  const workspace = useStudy();
  const { study, spec } = workspace;
  const here = usePathname().split('/').at(-1) ?? '';
  const current = UNDER_RESULTS.includes(here) ? 'vibe-ml' : here;
  const linkTo = (page: string) => ({
    href: `/studies/${study.id}/${page}`,
    'aria-current': page === current ? ('page' as const) : undefined,
  });

  return (
    <aside aria-label="Study" className="border-line bg-white max-lg:border-b lg:border-r">
      <div className="space-y-1.5 p-3 lg:sticky lg:top-0 lg:space-y-3 lg:py-6 slim:px-1.5 slim:py-4">
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-2.5 slim:hidden">
          <p className="line-clamp-4 leading-snug font-semibold">{spec.title}</p>
          <p className="text-[13px] text-muted">
            <DatasetBadges dataset={study.dataset} />
          </p>
        </div>
        <nav aria-label="Steps">
          <ol className="grid gap-0.5 max-lg:grid-cols-6 max-md:grid-cols-3 max-sm:grid-cols-2">
            {STEP_IDS.map((id, position) => (
              <li key={id}>
                <Link
                  {...linkTo(id)}
                  prefetch={false}
                  title={study.steps[id].note}
                  className={`${LINK} max-lg:h-full max-lg:items-start max-lg:gap-2 max-lg:px-2`}
                >
                  <StepMarker number={position + 1} state={study.steps[id].state} />
                  <span>
                    <span className="block font-medium">{STEP_NAMES[id]}</span>
                    <span className="block text-xs text-muted slim:sr-only">
                      {study.steps[id].note}
                    </span>
                  </span>
                </Link>
              </li>
            ))}
          </ol>
        </nav>
        <div className="flex-wrap items-center border-t border-line pt-1.5 text-[13px] text-muted max-lg:flex lg:pt-3">
          {!workspace.readOnly && (
            <DraftLink {...linkTo('draft')} prefetch={false} className={LINK} />
          )}
          <Link {...linkTo('questions')} prefetch={false} className={LINK}>
            Questions
          </Link>
          <Link {...linkTo('record')} prefetch={false} className={LINK}>
            Ledger and study file
          </Link>
          <p
            role="status"
            className="px-2.5 py-1 text-xs max-lg:ml-auto slim:h-10 slim:px-0 slim:text-center"
          >
            {saveStatus(workspace)}
          </p>
        </div>
        <NoAssistant />
      </div>
    </aside>
  );
}
