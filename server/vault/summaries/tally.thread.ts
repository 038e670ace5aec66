import type { Threshold } from '@/lib/disclosure/policy';
import type { Frame } from '@/lib/study/frame';
import type { StudySpec } from '@/lib/study/spec';
import { defineTask } from '../task';
import { tallyFrame } from './frame';

export default defineTask((input: { frame: Frame; spec: StudySpec; threshold: Threshold }) =>
  tallyFrame(input.frame, input.spec, input.threshold),
);
