import { z } from 'zod';
import { PASSAGE_IDS, passagesSchema } from '@/lib/documents/passages';
import { REVIEW_STATUSES } from '@/lib/review/standing';
import { MAX_PASSAGE_LENGTH, planSchema } from '@/lib/study/plan/plan';
import { startPlan } from '@/lib/study/plan/template';
import { studySpecSchema } from '@/lib/study/spec';
import { readStudyFile } from '@/lib/study/study-file';
import { savePassage } from '../editing/save';
import * as edit from '../studies/edit-study';
import { listStudies } from '../studies/find-study';
import { studyLedger } from '../studies/ledger';
import { overviewOf } from '../studies/overview';
import { defineStudyTool, defineTool, studyInput } from './define';
import { created, id, listedStudy, mappingShape, moment, nothing } from './shapes';
import { submissionShape } from './shapes';

const ledgerEntry = z.object({ id, personName: z.string(), createdAt: moment });
const passageText = z.string().max(MAX_PASSAGE_LENGTH);

export const studyTools = {
  listStudies: defineTool({
    description: 'Your studies, and where each stands.',
    effect: 'reads',
    permission: 'clinician',
    input: nothing,
    output: z.array(listedStudy),
    run: async (_, { actor }) => Promise.all((await listStudies(actor)).map(overviewOf)),
  }),

  getStudy: defineStudyTool({
    description: 'A study’s spec, its dataset’s tables and concepts, and where each step stands.',
    effect: 'reads',
    input: studyInput,
    output: listedStudy.extend({
      datasetId: id,
      spec: studySpecSchema,
      revision: z.number(),
      mapping: mappingShape,
      purgedAt: moment.nullable(),
      otherVersion: z.number().nullable(),
      /** The protocol that is with the reviewer was written under another mapping. */
      protocolOutdated: z.boolean(),
      plan: planSchema,
      planVersion: z.object({ number: z.number(), revision: z.number() }),
      passages: passagesSchema,
      submissions: z.array(submissionShape),
      review: z.object({
        status: z.enum(REVIEW_STATUSES),
        unlocked: z.boolean(),
        changes: z.array(z.string()),
      }),
    }),
    run: (_, { study }) => overviewOf(study),
  }),

  createStudy: defineTool({
    description: 'Starts a study from a topic, on a dataset granted to you.',
    effect: 'changes',
    permission: 'clinician',
    input: z.object({ datasetId: id, topic: z.string().trim().min(1, 'is needed').max(2000) }),
    output: created,
    run({ datasetId, topic }, { actor }) {
      const plan = startPlan(topic);
      const spec = studySpecSchema.parse({ title: plan.title });
      return edit.createStudy(actor, { datasetId, spec, plan });
    },
  }),

  importStudyFile: defineTool({
    description: 'Starts a study from the text of a study file, on a dataset granted to you.',
    effect: 'changes',
    permission: 'clinician',
    input: z.object({ datasetId: id, text: z.string() }),
    output: created,
    run({ datasetId, text }, { actor }) {
      const spec = readStudyFile(text);
      return edit.createStudy(actor, { datasetId, spec, plan: startPlan(spec.title) });
    },
  }),

  copyStudy: defineStudyTool({
    description: 'Copies a study’s plan, papers and cohort. The copy needs its own approval.',
    effect: 'changes',
    leavesStudyAlone: true,
    input: studyInput.extend({ onCurrentVersion: z.boolean().optional() }),
    output: created,
    run: ({ onCurrentVersion }, { actor, study }) => edit.copyStudy(actor, study, onCurrentVersion),
  }),

  deleteStudy: defineStudyTool({
    description: 'Deletes a study that has never been sent for review. Its ledger is kept.',
    effect: 'changes',
    input: studyInput,
    output: nothing,
    run: (_, { actor, study }) => edit.deleteStudy(actor, study),
  }),

  saveSpec: defineStudyTool({
    description: 'Replaces the study’s spec, unless it has changed since `revision`.',
    effect: 'changes',
    input: studyInput.extend({ spec: studySpecSchema, revision: z.int32() }),
    output: z.object({ revision: z.number() }),
    run: async ({ spec, revision }, { study }) => ({
      revision: await edit.saveSpec(study, spec, revision),
    }),
  }),

  savePassage: defineStudyTool({
    description: 'Replaces one of the author’s passages, unless it no longer reads as `previous`.',
    effect: 'changes',
    input: studyInput.extend({
      passage: z.enum(PASSAGE_IDS),
      text: passageText,
      previous: passageText,
    }),
    output: nothing,
    run: (input, { actor }) => savePassage(actor, input.studyId, input),
  }),

  readLedger: defineStudyTool({
    description: 'The study’s latest releases from the data.',
    effect: 'reads',
    input: studyInput,
    output: z.object({
      releases: z.array(ledgerEntry.extend({ kind: z.string(), precision: z.string() })),
    }),
    run: ({ studyId }) => studyLedger(studyId),
  }),
};
