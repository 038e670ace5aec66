'use client';

import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { GoToStep, StudyHeading } from '../study/step-frame';
import { useStudy } from '../study/study-context';
import { ButtonLink } from '../ui/button';
import { Empty } from '../ui/card';
import { WithCaseReview } from './with-case-review';

interface CasePageProps {
  title: string;
  lead: string;
  /** The analysis whose results it was opened from. */
  analysis: string;
  children: ReactNode;
}

/** The frame of a page that shows the rows behind an analysis. */
export function CasePage({ analysis, children, ...heading }: CasePageProps) {
  const { studyId } = useStudy();
  const back = (
    <ButtonLink href={`/studies/${studyId}/vibe-ml?analysis=${encodeURIComponent(analysis)}`}>
      <ArrowLeft aria-hidden className="size-4" />
      Go to the results
    </ButtonLink>
  );
  return (
    <>
      <StudyHeading {...heading} action={back} />
      <WithCaseReview>{children}</WithCaseReview>
    </>
  );
}

export function NoSuchAnalysis({ title, kind }: { title: string; kind: string }) {
  return (
    <>
      <StudyHeading title={title} />
      <Empty title={`The study has no such ${kind}`}>
        <p>It may have been removed. Add one, run it, and open this page from its results.</p>
        <GoToStep step="vibe-ml">Go to Vibe ML</GoToStep>
      </Empty>
    </>
  );
}
