import { z } from 'zod';
import { startImport, uploadImportSchema } from '../datasets/import-job';
import { cancelJobs } from '../jobs/queue';
import { defineTool } from './define';
import { id, jobShape, nothing } from './shapes';

export const importTools = {
  startImport: defineTool({
    description: 'Imports the files of an upload as a new dataset, in a job.',
    effect: 'changes',
    permission: 'admin',
    input: uploadImportSchema,
    output: jobShape,
    run: (input, { actor }) => startImport(actor, input),
  }),

  cancelImport: defineTool({
    description: 'Stops an import and removes what it had loaded.',
    effect: 'changes',
    permission: 'admin',
    input: z.object({ jobId: id }),
    output: nothing,
    run: ({ jobId }) => cancelJobs({ id: jobId, kind: 'import' }),
  }),
};
