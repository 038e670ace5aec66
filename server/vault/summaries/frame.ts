import type { Threshold } from '@/lib/disclosure/policy';
import type { StudyTally } from '@/lib/disclosure/tally';
import type { Frame } from '@/lib/study/frame';
import type { StudySpec } from '@/lib/study/spec';
import { tallyCohort } from './cohort';
import { tallyDescription } from './describe';

/** The cohort and the study's `describe` analyses. */
export function tallyFrame(frame: Frame, spec: StudySpec, threshold: Threshold): StudyTally {
  const analyses: StudyTally['analyses'] = new Map();
  for (const [name, analysis] of Object.entries(spec.analyses)) {
    if (analysis.kind !== 'describe') continue;
    analyses.set(name, tallyDescription(frame, analysis, threshold));
  }
  return { cohort: tallyCohort(frame, threshold), analyses };
}
