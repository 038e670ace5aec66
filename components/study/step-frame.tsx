'use client';

import { ArrowRight } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { STEP_NAMES, stepAfter, type StepId } from '@/lib/study/steps';
import { ButtonLink } from '../ui/button';
import { PageHeading } from '../ui/page-frame';
import { useStudy } from './study-context';

export function GoToStep({ step, children }: { step: StepId; children: ReactNode }) {
  const { studyId } = useStudy();
  return (
    <ButtonLink href={`/studies/${studyId}/${step}`}>
      {children}
      <ArrowRight aria-hidden className="size-4" />
    </ButtonLink>
  );
}

/** Among the browser's tabs, it names the study too. */
export function StudyHeading(props: ComponentProps<typeof PageHeading>) {
  return <PageHeading {...props} titleWith={useStudy().study.title} />;
}

export function StepFrame(props: { step: StepId; lead: string; children: ReactNode }) {
  const next = stepAfter(props.step, useStudy().study.steps);
  return (
    <>
      <StudyHeading
        title={STEP_NAMES[props.step]}
        lead={props.lead}
        action={next && <GoToStep step={next}>Next: {STEP_NAMES[next]}</GoToStep>}
      />
      {props.children}
    </>
  );
}

/** Disables every control inside it on the read-only example. */
export function Editable({ className, children }: { className?: string; children: ReactNode }) {
  const { readOnly } = useStudy();
  return (
    <fieldset disabled={readOnly} className={`min-w-0 ${className ?? 'space-y-5'}`}>
      {children}
    </fieldset>
  );
}
