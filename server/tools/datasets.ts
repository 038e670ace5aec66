import { z } from 'zod';
import * as catalogue from '../datasets/catalogue';
import { recentImports } from '../datasets/import-job';
import { policySchema, setGrant, setPolicy } from '../datasets/policy';
import { releaseCensus } from '../release/census';
import { defineTool } from './define';
import { id, jobShape, mappingShape, nothing, profileShape, released } from './shapes';

const datasetInput = z.object({ datasetId: id });
const listedDataset = profileShape.extend({ id });

const censusShape = z.object({
  patients: z.number().nullable(),
  tables: z.record(z.string(), z.object({ rows: z.number().nullable() })),
  warnings: z.array(z.string()),
});

function listing(version: catalogue.VersionWithDataset) {
  return { id: version.datasetId, ...catalogue.profileOf(version) };
}

export const datasetTools = {
  listGrantedDatasets: defineTool({
    description: 'The datasets on which you may start a study.',
    effect: 'reads',
    permission: 'clinician',
    input: nothing,
    output: z.array(listedDataset),
    run: async (_, { actor }) =>
      (await catalogue.latestVersions(catalogue.grantedTo(actor))).map(listing),
  }),

  listDatasets: defineTool({
    description: 'Every dataset, and the latest imports with their progress.',
    effect: 'reads',
    permission: 'admin',
    input: nothing,
    output: z.object({
      datasets: z.array(listedDataset),
      imports: z.array(jobShape.extend({ name: z.string() })),
    }),
    async run() {
      // In this order, an import that shows as done always has its dataset listed.
      const imports = await recentImports();
      return { imports, datasets: (await catalogue.latestVersions({})).map(listing) };
    },
  }),

  getDataset: defineTool({
    description: 'A dataset’s policy, tables, columns and released sizes.',
    effect: 'reads',
    permission: 'admin',
    input: datasetInput,
    output: listedDataset.extend({ mapping: mappingShape, census: released(censusShape) }),
    async run({ datasetId }, { actor }) {
      const version = await catalogue.findDataset(datasetId);
      const census = await releaseCensus(version.id, actor.id);
      return { ...listing(version), mapping: catalogue.mappingOf(version), census };
    },
  }),

  setDatasetPolicy: defineTool({
    description: 'Marks a dataset as open or protected, and sets the smallest count it shows.',
    effect: 'changes',
    permission: 'admin',
    input: policySchema.extend(datasetInput.shape),
    output: nothing,
    run: ({ datasetId, ...policy }, { actor }) => setPolicy(actor, datasetId, policy),
  }),

  setDatasetGrant: defineTool({
    description: 'Lets a person study a dataset, or stops them.',
    effect: 'changes',
    permission: 'admin',
    input: datasetInput.extend({ userId: id, granted: z.boolean() }),
    output: nothing,
    run: ({ granted, ...grant }, { actor }) => setGrant(actor, grant, granted),
  }),
};
