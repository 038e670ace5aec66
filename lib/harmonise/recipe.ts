import { z } from 'zod';
import { MAX_CRITERIA, MAX_EXPRESSION_LENGTH } from '../study/spec';

export const MAX_SOURCES = 20;
export const MAX_VARIABLES = 500;
export const MAX_LEVELS = 200;
export const MAX_COMBINED = 20;
export const MAX_LABEL_LENGTH = 60;

/** YAML reads `7` and `true` as values. They are kept as typed, and read by the column's type. */
function typed(length: number) {
  const asText = (value: unknown) =>
    typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
  return z.preprocess(asText, z.string().max(length));
}

const value = typed(300);
const values = z.array(value).max(MAX_LEVELS);
const expression = typed(MAX_EXPRESSION_LENGTH);
const name = z.string().max(200);
const unit = z.string().max(60);

/** As an expression spells it: `age`, or `body.weight` in a joined table. */
const column = z.string().max(500);
/** Codes such as 9 for "refused", which are read as missing before anything else is done. */
const missing = values.default([]);

export const COMBINATIONS = ['any', 'all', 'first', 'sum', 'min', 'max'] as const;

const rule = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('keep'), column, missing }),
  z.strictObject({
    kind: z.literal('recode'),
    column,
    missing,
    /** A level that goes to '' becomes missing. */
    levels: z.array(z.strictObject({ from: value, to: value })).max(MAX_LEVELS),
    others: z.enum(['missing', 'keep']).default('missing'),
  }),
  z.strictObject({
    kind: z.literal('cut'),
    column,
    missing,
    breaks: values,
    /** One more than the breaks, lowest first. */
    classes: values,
    /** The class of a value that equals a break. */
    boundary: z.enum(['lower', 'upper']).default('upper'),
  }),
  z.strictObject({
    kind: z.literal('convert'),
    column,
    missing,
    factor: value,
    offset: value.default('0'),
  }),
  z.strictObject({
    kind: z.literal('combine'),
    columns: z.array(column).max(MAX_COMBINED),
    missing,
    how: z.enum(COMBINATIONS),
    /** For `any` and `all`: the value that means yes, in a column that is not yes/no. */
    yes: value.default('1'),
  }),
  z.strictObject({ kind: z.literal('expression'), expression }),
]);

/** Bare text is an expression. */
export const ruleSchema = z.preprocess(
  (given) => (typeof given === 'object' ? given : { kind: 'expression', expression: given }),
  rule,
);

export const datasetVersionSchema = z.strictObject({
  dataset: name,
  version: z.int32().min(1).default(1),
});

const source = datasetVersionSchema.extend({
  label: typed(MAX_LABEL_LENGTH),
  /** The table that gives the result its rows. A flat file needs none. */
  entry: name.optional(),
  /** The tables of one row a patient whose columns the form offers. */
  joins: z.array(name).max(200).default([]),
  criteria: z
    .array(
      z.union([
        z.strictObject({ label: value.optional(), include: expression }),
        z.strictObject({ label: value.optional(), exclude: expression }),
      ]),
    )
    .max(MAX_CRITERIA)
    .default([]),
});

export const VARIABLE_TYPES = ['number', 'text', 'code', 'boolean', 'time'] as const;

export const variableSchema = z.strictObject({
  name,
  description: z.string().max(500).optional(),
  type: z.enum(VARIABLE_TYPES),
  unit: unit.optional(),
  /** The values that it should have, as when it is to match another dataset's column. */
  levels: values.optional(),
  afterOutcome: z.boolean().optional(),
  /** By the source's label. A source that is not here lacks the variable. */
  from: z.record(z.string().max(MAX_LABEL_LENGTH), ruleSchema).default({}),
});

/** It accepts an unfinished draft. `checkRecipe` says whether one can be applied. */
export const recipeSchema = z.strictObject({
  formatVersion: z.literal(1).default(1),
  sources: z.array(source).max(MAX_SOURCES),
  /** Whether one id in two datasets is one patient. It is never assumed. */
  samePatients: z.boolean().optional(),
  /** The dataset whose columns the variables were made to match. */
  matches: datasetVersionSchema.optional(),
  variables: z.array(variableSchema).max(MAX_VARIABLES).default([]),
});

export type Recipe = z.output<typeof recipeSchema>;
export type Source = Recipe['sources'][number];
export type Variable = Recipe['variables'][number];
export type Rule = z.output<typeof rule>;
export type RuleOf<Kind extends Rule['kind']> = Extract<Rule, { kind: Kind }>;
export type DatasetVersionName = z.output<typeof datasetVersionSchema>;

export const EMPTY_RECIPE: Recipe = { formatVersion: 1, sources: [], variables: [] };

export const TYPE_NAMES: Record<Variable['type'], string> = {
  number: 'number',
  text: 'category',
  code: 'code',
  boolean: 'yes/no',
  time: 'time',
};

export function ruleFor({ from }: Variable, label: string): Rule | undefined {
  return Object.hasOwn(from, label) ? from[label] : undefined;
}

export function columnsNamedBy(rule: Rule | undefined): string[] {
  if (!rule || rule.kind === 'expression') return [];
  return rule.kind === 'combine' ? rule.columns : [rule.column];
}

/** Text and codes differ only in how they are shown. */
export function typesAgree(first: string, second: string): boolean {
  const family = (type: string) => (type === 'code' ? 'text' : type);
  return family(first) === family(second);
}
