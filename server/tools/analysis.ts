import { z } from 'zod';
import { studySpecSchema } from '@/lib/study/spec';
import { draftReport } from '../documents/study-documents';
import { cancelJobs } from '../jobs/queue';
import { releasePreview } from '../release/study';
import { gateRequest } from '../studies/find-study';
import { latestJob, latestRun, startRun } from '../studies/runs';
import { defineStudyTool, studyInput } from './define';
import {
  documentShape,
  id,
  jobShape,
  mappingShape,
  moment,
  nothing,
  releasedResults,
} from './shapes';

export const analysisTools = {
  previewCohort: defineStudyTool({
    description:
      'Counts a cohort and describes its variables, without the queue. ' +
      'On a protected dataset the figures are approximate unless an approval covers the spec.',
    effect: 'reads',
    input: studyInput.extend({ spec: studySpecSchema }),
    output: z.object({ id, results: releasedResults }),
    run: ({ spec }, { actor, study, signal }) =>
      releasePreview(gateRequest(actor, study, spec), { signal }),
  }),

  startRun: defineStudyTool({
    description: 'Runs all of the study’s analyses in a job. A protected dataset needs approval.',
    effect: 'changes',
    input: studyInput,
    output: jobShape,
    run: (_, { actor, study }) => startRun(actor, study),
  }),

  cancelRun: defineStudyTool({
    description: 'Stops the study’s run. Earlier results are kept.',
    effect: 'changes',
    input: studyInput,
    output: nothing,
    run: ({ studyId }) => cancelJobs({ studyId }),
  }),

  getProgress: defineStudyTool({
    description: 'How the study’s latest job is going, or how it ended.',
    effect: 'reads',
    input: studyInput,
    output: jobShape.nullable(),
    run: (_, { study }) => latestJob(study),
  }),

  getResults: defineStudyTool({
    description: 'The released results of the study’s latest finished run, with the spec it ran.',
    effect: 'reads',
    input: studyInput,
    output: z
      .object({
        id,
        spec: studySpecSchema,
        results: releasedResults,
        createdAt: moment,
        stale: z.boolean(),
        /** The mapping that it ran under, if a correction since then may alter its numbers. */
        supersededMapping: mappingShape.nullable(),
      })
      .nullable(),
    run: (_, { study }) => latestRun(study),
  }),

  getReport: defineStudyTool({
    description: 'The report, written from the latest run’s spec and released results.',
    effect: 'reads',
    input: studyInput,
    output: documentShape,
    run: (_, { study }) => draftReport(study),
  }),
};
