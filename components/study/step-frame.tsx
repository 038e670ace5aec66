'use client';

import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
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

export function StepFrame(props: { step: StepId; lead: string; children: ReactNode }) {
  const { study } = useStudy();
  const next = stepAfter(props.step, study.steps);
  return (
    <>
      <PageHeading
        title={STEP_NAMES[props.step]}
        titleWith={study.title}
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
