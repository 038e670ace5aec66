import { z } from 'zod';
import { startSynthesis, synthesisSchema, synthesisState } from '../demo/synthesise-job';
import { cancelJobs } from '../jobs/queue';
import { defineTool } from './define';
import { id, jobShape, nothing } from './shapes';

const { layout } = synthesisSchema.shape;

export const syntheticTools = {
  listSyntheticDatasets: defineTool({
    description: 'The synthetic datasets that can still be added, and the latest job to add one.',
    effect: 'reads',
    permission: 'admin',
    input: nothing,
    output: z.object({ offered: z.array(layout), job: jobShape.extend({ layout }).nullable() }),
    run: () => synthesisState(),
  }),

  addSyntheticDataset: defineTool({
    description: 'Generates the synthetic patients in one layout and imports them, in a job.',
    effect: 'changes',
    permission: 'admin',
    input: synthesisSchema,
    output: jobShape,
    run: (input, { actor }) => startSynthesis(actor, input),
  }),

  cancelSyntheticDataset: defineTool({
    description: 'Stops adding a synthetic dataset, and removes what had been loaded.',
    effect: 'changes',
    permission: 'admin',
    input: z.object({ jobId: id }),
    output: nothing,
    run: ({ jobId }) => cancelJobs({ id: jobId, kind: 'synthesise' }),
  }),
};
