import { z } from 'zod';
import { columnProfileSchema, periodSchema } from '@/lib/catalogue/profile';
import { qualityReportSchema } from '@/lib/catalogue/quality/report';
import type { Actor } from '@/lib/people/roles';
import { findDataset, findGrantedDataset, type VersionWithDataset } from '../datasets/catalogue';
import { releaseColumnProfiles, releasePeriod } from '../release/catalogue';
import { releaseQuality } from '../release/catalogue-quality';
import { defineTool } from './define';
import { id, released } from './shapes';

const datasetInput = z.object({ datasetId: id });
const tableInput = datasetInput.extend({ table: z.string().max(1000) });
const tableProfileShape = z.object({ table: z.string(), columns: z.array(columnProfileSchema) });

/** Who asks, and how the datasets that they may see are found. */
interface Audience {
  permission: 'admin' | 'clinician';
  find(actor: Actor, datasetId: string): Promise<VersionWithDataset>;
}

const ADMINS: Audience = { permission: 'admin', find: (_, datasetId) => findDataset(datasetId) };
const CLINICIANS: Audience = { permission: 'clinician', find: findGrantedDataset };

function profileTool({ permission, find }: Audience) {
  return defineTool({
    description: 'A column’s missing share and distribution, as the dataset’s policy allows.',
    effect: 'reads',
    permission,
    input: tableInput.extend({ column: z.string().max(1000) }),
    output: released(tableProfileShape),
    async run({ datasetId, table, column }, { actor }) {
      const version = await find(actor, datasetId);
      return releaseColumnProfiles(version.id, table, actor.id, [column]);
    },
  });
}

function periodTool({ permission, find }: Audience) {
  return defineTool({
    description: 'The time that a dataset’s records cover, or why that cannot be said.',
    effect: 'reads',
    permission,
    input: datasetInput,
    output: released(periodSchema),
    run: async ({ datasetId }, { actor }) =>
      releasePeriod((await find(actor, datasetId)).id, actor.id),
  });
}

export const catalogueTools = {
  getColumnProfile: profileTool(ADMINS),
  getGrantedColumnProfile: profileTool(CLINICIANS),
  getDatasetPeriod: periodTool(ADMINS),
  getGrantedDatasetPeriod: periodTool(CLINICIANS),

  getTableQuality: defineTool({
    description: 'What looks wrong in one table, each with a released count and the next step.',
    effect: 'reads',
    permission: 'admin',
    input: tableInput,
    output: released(qualityReportSchema),
    run: async ({ datasetId, table }, { actor }) =>
      releaseQuality((await findDataset(datasetId)).id, table, actor.id),
  }),
};
