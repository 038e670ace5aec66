import { z } from 'zod';
import { precisionSchema } from '../profile';

const findingSchema = z.object({
  kind: z.enum([
    'duplicateRows',
    'duplicateKey',
    'noPatient',
    'orphan',
    'endsBeforeStart',
    'beforeBirth',
    'afterDeath',
    'tooOld',
    'future',
    'ancient',
    'implausible',
    'farValues',
    'twoScales',
    'mixedUnits',
    'missingCodes',
    'missingWord',
    'empty',
    'constant',
  ]),
  /** A problem can change a study's answer. A note is worth knowing. */
  severity: z.enum(['problem', 'note']),
  columns: z.array(z.string()),
  /** Null when it is hidden, or the finding is about whole columns. */
  rows: z.number().nullable(),
  sentence: z.string(),
  nextStep: z.string(),
  /** Declaring these as the column's missing codes settles it. */
  remedy: z.object({ column: z.string(), missingCodes: z.array(z.string()) }).nullable(),
});

export const qualityReportSchema = z.object({
  table: z.string(),
  precision: precisionSchema,
  /** Why the table was not checked, if it was not. */
  skipped: z.string().nullable(),
  findings: z.array(findingSchema),
});

export type Finding = z.output<typeof findingSchema>;
export type QualityReport = z.output<typeof qualityReportSchema>;
