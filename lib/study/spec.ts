import { z } from 'zod';

export const MAX_EXPRESSION_LENGTH = 4000;
export const MAX_CRITERIA = 50;
export const MAX_DEFINITIONS = 500;
export const MAX_ANALYSES = 20;

// YAML reads `include: true` and `weight: 1` as values, but they are expressions all the same.
const expression = z
  .union([z.string().max(MAX_EXPRESSION_LENGTH), z.number(), z.boolean()], {
    error: `must be an expression of at most ${MAX_EXPRESSION_LENGTH} characters`,
  })
  .transform(String);

const name = z.string().min(1).max(200);
const names = z.array(name).max(MAX_DEFINITIONS);
const label = z.string().max(300);

function byName<Value extends z.ZodType>(value: Value, limit: number) {
  return z
    .record(name, value)
    .refine((record) => Object.keys(record).length <= limit, `may hold at most ${limit} items`)
    .default({});
}

const criterion = z.union(
  [
    z.strictObject({ label: label.optional(), include: expression }),
    z.strictObject({ label: label.optional(), exclude: expression }),
  ],
  { error: 'needs either "include" or "exclude" with an expression, and may have a "label"' },
);

const describeAnalysis = z.strictObject({
  kind: z.literal('describe'),
  variables: names,
  by: name.optional(),
});

export const EFFORTS = ['quick', 'standard', 'thorough'] as const;

const predictionAnalysis = z.strictObject({
  kind: z.literal('prediction'),
  outcome: name,
  predictors: names,
  effort: z.enum(EFFORTS).default('standard'),
});

const analysis = z.discriminatedUnion('kind', [describeAnalysis, predictionAnalysis], {
  error: 'must be "describe" or "prediction", the kinds of analysis that this version runs',
});

/** The study file. The web app edits this same structure. */
export const studySpecSchema = z.strictObject({
  formatVersion: z.literal(1).default(1),
  title: label.default('Untitled study'),
  dataset: name.optional(),
  seed: z.int().default(1),
  cohort: z
    .strictObject({
      entry: expression.optional(),
      index: expression.optional(),
      criteria: z.array(criterion).max(MAX_CRITERIA).default([]),
    })
    .default({ criteria: [] }),
  variables: byName(expression, MAX_DEFINITIONS),
  outcomes: byName(expression, MAX_DEFINITIONS),
  /** How names read in tables and reports, where the name itself will not do. */
  labels: byName(label, 2 * MAX_DEFINITIONS),
  analyses: byName(analysis, MAX_ANALYSES),
});

export type StudySpec = z.output<typeof studySpecSchema>;
export type Criterion = z.output<typeof criterion>;
export type Analysis = z.output<typeof analysis>;
export type DescribeAnalysis = z.output<typeof describeAnalysis>;
export type PredictionAnalysis = z.output<typeof predictionAnalysis>;
export type Effort = (typeof EFFORTS)[number];

export function expressionOf(criterion: Criterion): string {
  return 'include' in criterion ? criterion.include : criterion.exclude;
}

/** The author's label for a variable, or else its name as words: "Last creatinine". */
export function labelOf(spec: Pick<StudySpec, 'labels'>, name: string): string {
  const given = Object.hasOwn(spec.labels, name) ? spec.labels[name] : undefined;
  if (given) return given;
  const words = name.replaceAll('_', ' ').trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
