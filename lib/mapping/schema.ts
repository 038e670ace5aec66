// The part of a mapping that an admin may set. It has no field for where or how rows are stored, so
// nothing that is typed or imported can reach another table or schema.
import { z } from 'zod';
import { ROLES } from '../dataset/mapping';
import { MAX_LENGTH } from '../language/syntax/tokens';

export const MAPPING_LIMITS = {
  fileBytes: 3_000_000,
  tables: 500,
  columns: 2000,
  concepts: 1000,
  missingCodes: 100,
  scales: 20,
};

const name = z.string().min(1, 'is needed').max(1000);
const label = z.string().trim().max(1000);
const unit = z.string().trim().max(200);
const description = z.string().trim().max(20_000);
const noun = z.string().trim().min(1, 'is needed').max(200);

export const columnFields = {
  label: label.optional(),
  description: description.optional(),
  unit: unit.optional(),
  type: z.enum(['number', 'text', 'code', 'time', 'boolean']),
  missingCodes: z
    .array(z.string().trim().min(1, 'may not be blank').max(200))
    .max(MAPPING_LIMITS.missingCodes)
    .optional(),
  afterOutcome: z.boolean().optional(),
  closed: z.enum(['identifier', 'freeText']).nullish(),
};

const columnSchema = z.strictObject({
  name,
  ...columnFields,
  valueLabels: z.record(z.string().max(1000), z.string().max(5000)).optional(),
  known: name.optional(),
});

const tableSchema = z.strictObject({
  name,
  noun: z.strictObject({ one: noun, many: noun }),
  description: description.optional(),
  roles: z.partialRecord(z.enum(ROLES), name),
  key: name.optional(),
  onePerPerson: z.boolean().optional(),
  columns: z.array(columnSchema).max(MAPPING_LIMITS.columns),
});

const scaleSchema = z.strictObject({
  column: name.optional(),
  unit: z.string().max(200).optional(),
  factor: z.number().positive(),
  offset: z.number().optional(),
});

const conceptSchema = z.strictObject({
  name: z.string().max(100),
  label: label.min(1, 'is needed'),
  kind: z.enum(['measurement', 'condition', 'drug', 'encounter', 'attribute']),
  expression: z.string().max(MAX_LENGTH),
  unit: unit.optional(),
  scales: z.array(scaleSchema).max(MAPPING_LIMITS.scales).optional(),
});

export const portableMappingSchema = z.strictObject({
  calendar: z.enum(['shifted', 'relative']).optional(),
  personTable: name.optional(),
  tables: z.array(tableSchema).max(MAPPING_LIMITS.tables),
  concepts: z.array(conceptSchema).max(MAPPING_LIMITS.concepts),
});

export type PortableMapping = z.output<typeof portableMappingSchema>;
export type PortableTable = z.output<typeof tableSchema>;
export type PortableColumn = z.output<typeof columnSchema>;

/** Only the fields that it has are changed. A blank one is cleared. */
export type ColumnEdit = Partial<Omit<PortableColumn, 'name'>>;
