// An optional field is absent from results that were stored before it existed, or does not apply.
import { z } from 'zod';
import { estimate, figure, sample, testedEstimate, withheld } from './fields';
import { FAVOURS, MODELS } from './prediction';
import { readinessSchema } from './readiness';

const candidate = z.object({
  model: z.enum(MODELS),
  /** Its settings in words: "15 leaves, learning rate 0.05, 240 trees". */
  settings: z.string(),
  features: z.array(z.string()),
  /** How its features were chosen, in words: "all predictors", "mutual information". */
  featureSet: z.string().optional(),
  /** It was given up before the last fold, so its figure rests on fewer. */
  isDropped: z.boolean().optional(),
});

const searchFields = {
  outcome: z.string(),
  folds: z.number(),
  /** Under nested cross-validation, everyone is in both this and `best.test`. */
  training: sample,
  validation: z
    .object({
      /** A test set chosen by `patient` or by `time`, or repeated `nested` cross-validation. */
      kind: z.enum(['patient', 'time', 'nested']),
      outerFolds: z.number().optional(),
      repeats: z.number().optional(),
    })
    .optional(),
  /** What the search tried. `dropped` candidates were given up before their last fold. */
  budget: z
    .object({
      candidates: z.number(),
      dropped: z.number(),
      featureSets: z.number(),
      fits: z.number(),
    })
    .optional(),
  /** The predictions were rescaled by a line that was fitted inside the folds. */
  isRecalibrated: z.boolean().optional(),
  /** How many different analyses have been tested on these patients, this one included. */
  testLooks: z.number().optional(),
  readiness: readinessSchema.optional(),
  /** Those of the run's warnings that are about this analysis. */
  warnings: z.array(z.string()).optional(),
  /** SHAP values, in log odds, in risk, or in the outcome's unit. Most important first. */
  explanation: z
    .object({
      scale: z.enum(['logOdds', 'risk', 'outcome']),
      features: z.array(
        z.object({
          name: z.string(),
          /** The mean absolute SHAP value. */
          importance: z.number(),
          /** Whether `dependence` is ranges in rising order, with any "Unknown" last. */
          isOrdered: z.boolean(),
          /** The mean SHAP value in each bin. Only the leading features have any. */
          dependence: z.array(z.object({ label: z.string(), effect: z.number() })),
        }),
      ),
    })
    .optional(),
};

function byGroup<Level extends z.ZodType>(level: Level) {
  const variable = z.string();
  return z.array(
    z.union([z.object({ variable, levels: z.array(level) }), withheld.extend({ variable })]),
  );
}

/** With `logistic`, it is the search's best regression; with `score`, the variable `name`. */
const rival = { against: z.enum(['logistic', 'score']), name: z.string() };

function validatedOn<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.union([sample.extend({ dataset: z.string(), ...shape }), withheld]);
}

const performance = {
  auroc: estimate,
  /** Average precision. A useless model scores the share with the outcome. */
  auprc: estimate.optional(),
  brier: figure,
  calibrationSlope: estimate.nullable(),
  calibrationIntercept: estimate.nullable(),
};

/** What happens when entries at `risk` or above are flagged. */
const thresholdSchema = z.object({
  risk: z.number(),
  truePositives: z.number(),
  falsePositives: z.number(),
  falseNegatives: z.number(),
  trueNegatives: z.number(),
  sensitivity: estimate,
  specificity: estimate,
  positivePredictiveValue: estimate,
  negativePredictiveValue: estimate,
  /** The decision curve: of following the model, and of flagging everyone. Flagging nobody is 0. */
  netBenefit: z.number(),
  netBenefitOfAll: z.number(),
  /** The row at the chosen threshold, or else the nearest to it. */
  isChosen: z.boolean(),
});

/** All from the same bands of risk, and empty when too few patients can be shown. */
const curves = {
  /** From (0, 0) to (1, 1). */
  roc: z.array(z.object({ falsePositiveRate: z.number(), sensitivity: z.number() })),
  /** By rising risk. */
  calibration: z.array(
    z.object({ predicted: z.number(), observed: estimate, entries: z.number() }),
  ),
  /** By rising risk. They are also the points of the precision-recall and decision curves. */
  thresholds: z.array(thresholdSchema).optional(),
};

const groupLevelSchema = z.object({
  level: z.string(),
  entries: z.number(),
  events: z.number(),
  /** Null when the group has only a handful with the outcome, or without it. */
  auroc: estimate.nullable(),
  /** The mean predicted risk, beside the share who had the outcome. */
  predicted: z.number(),
  observed: estimate,
  /** At the chosen row of `thresholds`. */
  sensitivity: estimate.nullable(),
  specificity: estimate.nullable(),
});

const comparisonSchema = z.object({
  ...rival,
  /** Test entries that have both scores, which all three figures are for. */
  entries: figure,
  auroc: estimate,
  modelAuroc: estimate,
  /** The model's less the rival's, paired by patient. */
  difference: testedEstimate,
  /** In the training set, a lower score went with the outcome, so it is read that way round. */
  isReversed: z.boolean(),
});

const candidateSchema = candidate.extend({ cv: z.object({ auroc: estimate }) });

export const predictionResultSchema = sample.extend({
  kind: z.literal('prediction'),
  ...searchFields,
  /** Best first, by cross-validated AUROC. */
  leaderboard: z.array(candidateSchema),
  best: candidateSchema.extend({ test: sample.extend(performance) }),
  ...curves,
  /** Given by the study, or chosen inside the folds by what it favours. */
  threshold: z.object({ risk: z.number(), chosenBy: z.enum([...FAVOURS, 'study']) }).optional(),
  groups: byGroup(groupLevelSchema).optional(),
  comparisons: z.array(z.union([comparisonSchema, withheld.extend(rival)])).optional(),
  external: validatedOn({ ...performance, ...curves }).optional(),
});

const errors = { r2: estimate, rmse: estimate, mae: estimate };

const numberPerformance = {
  ...errors,
  /** The slope of the outcome on the prediction, ideally 1. */
  calibrationSlope: estimate.nullable(),
  /** The mean of the outcome less the prediction, ideally 0. */
  calibrationIntercept: estimate.nullable(),
};

const numberGroupLevelSchema = z.object({
  level: z.string(),
  entries: z.number(),
  mae: estimate,
  /** The mean of the outcome less the prediction. */
  bias: estimate,
});

const numberComparisonSchema = z.object({
  ...rival,
  entries: figure,
  rmse: estimate,
  modelRmse: estimate,
  /** The model's less the rival's, so that below 0 is better. */
  difference: testedEstimate,
});

const numberCandidateSchema = candidate.extend({ cv: z.object({ r2: estimate }) });

/** What a `prediction` analysis gives when its outcome is a number. Its `events` are null. */
export const numberPredictionResultSchema = sample.extend({
  kind: z.literal('numberPrediction'),
  ...searchFields,
  /** Best first, by cross-validated R². */
  leaderboard: z.array(numberCandidateSchema),
  best: numberCandidateSchema.extend({ test: sample.extend(numberPerformance) }),
  /** Mean outcome against mean prediction. */
  calibration: curves.calibration,
  groups: byGroup(numberGroupLevelSchema).optional(),
  comparisons: z.array(z.union([numberComparisonSchema, withheld.extend(rival)])).optional(),
  external: validatedOn({ ...numberPerformance, calibration: curves.calibration }).optional(),
});

export type Candidate = z.output<typeof candidateSchema>;
export type PredictionResult = z.output<typeof predictionResultSchema>;
export type NumberPredictionResult = z.output<typeof numberPredictionResultSchema>;
export type AnyPredictionResult = PredictionResult | NumberPredictionResult;
export type Explanation = NonNullable<PredictionResult['explanation']>;
export type ThresholdRow = z.output<typeof thresholdSchema>;
export type GroupLevel = z.output<typeof groupLevelSchema>;
export type NumberGroupLevel = z.output<typeof numberGroupLevelSchema>;
export type Comparison = z.output<typeof comparisonSchema>;
export type NumberComparison = z.output<typeof numberComparisonSchema>;
export type Performance = z.output<z.ZodObject<typeof performance>>;
export type NumberPerformance = z.output<z.ZodObject<typeof numberPerformance>>;
export type Curves = z.output<z.ZodObject<typeof curves>>;
