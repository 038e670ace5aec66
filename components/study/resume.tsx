'use client';

import { redirect } from 'next/navigation';
import { nextStep } from '@/lib/study/steps';
import { useStudy } from './study-context';

/** Opens a study at the step that is waiting for its author. */
export function Resume(): never {
  const { study } = useStudy();
  redirect(`/studies/${study.id}/${nextStep(study.steps)}`);
}
