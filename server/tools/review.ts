import { z } from 'zod';
import type { StudyReading } from '@/lib/study/reading';
import { studySpecSchema } from '@/lib/study/spec';
import { draftProtocol } from '../documents/study-documents';
import { addComment, decide } from '../review/decide';
import { findSubmission, reviewerInbox } from '../review/submissions';
import { submitProtocol, withdrawProtocol } from '../review/submit';
import { defineStudyTool, defineTool, studyInput } from './define';
import { created, documentShape, id, moment, nothing } from './shapes';
import { profileShape, submissionShape } from './shapes';

const submissionInput = z.object({ submissionId: id });
const listedSubmission = submissionShape.extend({ title: z.string(), dataset: profileShape });
const remark = z.string().trim().max(5000);

export const reviewTools = {
  getProtocolDraft: defineStudyTool({
    description: 'The protocol as it would be submitted now, written from the plan and cohort.',
    effect: 'reads',
    input: studyInput,
    output: documentShape,
    run: (_, { actor, study, signal }) => draftProtocol(actor, study, signal),
  }),

  submitProtocol: defineStudyTool({
    description: 'Sends the protocol for review, fixing the cohort and analyses that it describes.',
    effect: 'changes',
    input: studyInput,
    output: created,
    run: (_, { actor, study }) => submitProtocol(actor, study),
  }),

  withdrawProtocol: defineStudyTool({
    description: 'Takes back a protocol that has not been decided.',
    effect: 'changes',
    input: studyInput,
    output: nothing,
    run: (_, { actor, study }) => withdrawProtocol(actor, study),
  }),

  listSubmissions: defineTool({
    description: 'Protocols that you may review, waiting and decided.',
    effect: 'reads',
    permission: 'reviewer',
    input: nothing,
    output: z.array(listedSubmission),
    run: (_, { actor }) => reviewerInbox(actor),
  }),

  getSubmission: defineTool({
    description: 'A submitted protocol with its comments, for its study’s members and reviewers.',
    effect: 'reads',
    permission: 'signedIn',
    input: submissionInput,
    output: listedSubmission.extend({
      document: documentShape,
      spec: studySpecSchema,
      reading: z.custom<StudyReading>(),
      cautions: z.array(z.string()),
      canDecide: z.boolean(),
      whyNotApprovable: z.string().nullable(),
      canComment: z.boolean(),
      earlier: z.array(submissionShape),
      comments: z.array(
        z.object({
          id,
          sectionId: z.string().nullable(),
          authorName: z.string(),
          text: z.string(),
          createdAt: moment,
        }),
      ),
    }),
    run: ({ submissionId }, { actor }) => findSubmission(actor, submissionId),
  }),

  commentOnProtocol: defineTool({
    description: 'Adds a comment to a section of a submitted protocol, or to the whole.',
    effect: 'changes',
    permission: 'signedIn',
    input: submissionInput.extend({ sectionId: id.nullable(), text: remark.min(1, 'is needed') }),
    output: nothing,
    run: (input, { actor }) => addComment(actor, input),
  }),

  decideProtocol: defineTool({
    description: 'Approves a protocol for a year, or returns it with a note.',
    effect: 'changes',
    permission: 'reviewer',
    input: submissionInput.extend({ status: z.enum(['approved', 'returned']), note: remark }),
    output: nothing,
    run: (input, { actor }) => decide(actor, input),
  }),
};
