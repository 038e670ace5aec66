import { z } from 'zod';
import { impactSchema } from '@/lib/mapping/impact';
import { withColumnEdit } from '@/lib/mapping/portable';
import { columnFields } from '@/lib/mapping/schema';
import type { Actor } from '@/lib/people/roles';
import { mappingOf } from '../datasets/catalogue';
import { assessMapping, saveMapping, type MappingChange } from '../datasets/mappings';
import { findVersion } from '../datasets/mappings-history';
import { defineTool } from './define';
import { id } from './shapes';

/** With no `version`, the dataset's current one. */
const versionInput = z.object({ datasetId: id, version: z.int32().optional() });
const sentence = z.string().trim().max(500).optional();
const savedShape = impactSchema.extend({ mappingVersion: z.number() });

const columnInput = versionInput.extend({
  table: z.string().max(1000),
  column: z.string().max(1000),
  ...columnFields,
  type: columnFields.type.optional(),
  reason: sentence,
  mappingVersion: z.int32().optional(),
});

async function columnChange(
  admin: Actor,
  input: z.output<typeof columnInput>,
): Promise<MappingChange> {
  const { datasetId, version: number, table, column, reason, mappingVersion, ...edit } = input;
  const version = await findVersion(datasetId, number);
  const next = withColumnEdit(mappingOf(version), { table, column }, edit);
  return { admin, version, next, mappingVersion, reason };
}

export const mappingTools = {
  previewColumnEdit: defineTool({
    description: 'What correcting a column would do to its values, and to studies and approvals.',
    effect: 'reads',
    permission: 'admin',
    input: columnInput,
    output: impactSchema,
    run: async (input, { actor }) => assessMapping(await columnChange(actor, input)),
  }),

  editColumn: defineTool({
    description: 'Corrects one column. A blank field is cleared, and an absent one is left alone.',
    effect: 'changes',
    permission: 'admin',
    input: columnInput,
    output: savedShape,
    run: async (input, { actor }) => saveMapping(await columnChange(actor, input)),
  }),
};
