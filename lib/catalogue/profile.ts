// What the catalogue releases about a dataset's rows. Every count is of rows, and is shown only
// where enough distinct patients stand behind it.
import { z } from 'zod';

export const MAX_DESCRIPTION_LENGTH = 4000;

export const precisionSchema = z.enum(['exact', 'approximate']);
const withheldSchema = z.object({ kind: z.literal('withheld'), reason: z.string() });

const levelSchema = z.object({
  /** The value, which may be followed by "or a rare value" and "or unknown"; or the pool's label. */
  label: z.string(),
  /** The value alone, as text. Null for the pool of rare values. */
  value: z.string().nullable(),
  rows: z.number(),
});

const binSchema = z.object({
  label: z.string(),
  /** It holds `from` and not `to`. Null is an open end. Times are in months since the year 0. */
  from: z.number().nullable(),
  to: z.number().nullable(),
  rows: z.number(),
});

const distributionSchema = z.discriminatedUnion('kind', [
  withheldSchema,
  /** Text, codes, yes or no, and numbers with few distinct values: up to 1,000, in reading order. */
  z.object({ kind: z.literal('levels'), levels: z.array(levelSchema) }),
  z.object({
    kind: z.literal('histogram'),
    bins: z.array(binSchema),
    /** For numbers, not times. */
    quartiles: z
      .object({
        q1: z.number().nullable(),
        median: z.number().nullable(),
        q3: z.number().nullable(),
      })
      .nullable(),
    /** The least and greatest values in words, on an open dataset alone. */
    range: z.object({ from: z.string(), to: z.string() }).nullable(),
  }),
]);

export const columnProfileSchema = z.object({
  name: z.string(),
  precision: precisionSchema,
  /** The table's rows. Null is hidden. */
  rows: z.number().nullable(),
  /** Rows with no value. It is hidden when only a few patients lack a value, or only a few have one. */
  missing: z.number().nullable(),
  distribution: distributionSchema,
});

export const periodSchema = z.discriminatedUnion('kind', [
  withheldSchema,
  /** Dates on an open dataset. On a protected one, years that leave out the earliest and latest patients. */
  z.object({
    kind: z.literal('period'),
    precision: precisionSchema,
    from: z.string(),
    to: z.string(),
  }),
]);

export type ProfileLevel = z.output<typeof levelSchema>;
export type ProfileBin = z.output<typeof binSchema>;
export type Distribution = z.output<typeof distributionSchema>;
export type ReleasedColumn = z.output<typeof columnProfileSchema>;
export type Period = z.output<typeof periodSchema>;

export interface TableProfile {
  table: string;
  columns: ReleasedColumn[];
}
