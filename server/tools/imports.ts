import { z } from 'zod';
import { reviewSchema } from '@/lib/dataset/questions';
import {
  importJobSchema,
  startCheck,
  startImport,
  uploadIdSchema,
  uploadImportSchema,
} from '../datasets/import-job';
import { abandonUpload, listUploads } from '../datasets/uploads';
import { cancelJobs } from '../jobs/queue';
import { defineTool } from './define';
import { id, jobShape, nothing, released } from './shapes';

export const importTools = {
  checkUpload: defineTool({
    description: 'Reads an upload with the answers so far, in a job, and stores nothing of it.',
    effect: 'changes',
    permission: 'admin',
    input: uploadImportSchema,
    output: jobShape,
    run: (input, { actor }) => startCheck(actor, input),
  }),

  listUploads: defineTool({
    description:
      'Your uploads that are not yet imported, with their questions, and the newly imported.',
    effect: 'reads',
    permission: 'admin',
    input: nothing,
    output: z.array(
      importJobSchema.extend({
        job: jobShape,
        review: released(reviewSchema).nullable(),
        dataset: z.object({ id, mayStudy: z.boolean() }).nullable(),
      }),
    ),
    run: (_, { actor }) => listUploads(actor),
  }),

  startImport: defineTool({
    description: 'Imports the files of an upload as a dataset or its next version, in a job.',
    effect: 'changes',
    permission: 'admin',
    input: uploadImportSchema,
    output: jobShape,
    run: (input, { actor }) => startImport(actor, input),
  }),

  cancelImport: defineTool({
    description: 'Stops an import and removes what it had loaded. The upload stays.',
    effect: 'changes',
    permission: 'admin',
    input: z.object({ jobId: id }),
    output: nothing,
    run: ({ jobId }) => cancelJobs({ id: jobId, kind: 'import' }),
  }),

  discardUpload: defineTool({
    description: 'Removes an upload’s files and questions, and stops its check or import.',
    effect: 'changes',
    permission: 'admin',
    input: z.object({ uploadId: uploadIdSchema }),
    output: nothing,
    run: ({ uploadId }) => abandonUpload(uploadId),
  }),
};
