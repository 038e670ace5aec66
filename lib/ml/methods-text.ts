import type { Effort } from '../study/spec';
import { LEARNING_RATES, SMALL_TREE_LEAVES, TREE_SHAPES, TRIES_SPLINES } from './recipes';
import {
  FOLDS,
  MAX_LEVEL_BINS,
  MAX_NUMBER_BINS,
  MAX_TREES,
  MIN_LEVEL_ENTRIES,
  OUTLIER_TAIL,
  PENALTIES,
  SPLINE_KNOT_QUANTILES,
  TEST_SHARE,
} from './settings';

export interface PredictionMethods {
  split: string;
  preprocessing: string;
  models: string;
  selection: string;
  evaluation: string;
}

/** Every sentence is in the passive, so that these two words carry its tense. */
interface Tense {
  was: string;
  were: string;
}

/** What the engine did, for a report. */
export function predictionMethods(effort: Effort): PredictionMethods {
  return methodsIn({ was: 'was', were: 'were' }, effort);
}

/** What the engine will do, for a protocol. */
export function plannedPredictionMethods(effort: Effort): PredictionMethods {
  return methodsIn({ was: 'will be', were: 'will be' }, effort);
}

function methodsIn(tense: Tense, effort: Effort): PredictionMethods {
  return {
    split: split(tense).join(' '),
    preprocessing: preprocessing(tense).join(' '),
    models: models(tense, effort).join(' '),
    selection: selection(tense, effort).join(' '),
    evaluation: evaluation(tense).join(' '),
  };
}

function split({ were }: Tense): string[] {
  const test = Math.round(TEST_SHARE * 100);
  return [
    `Patients ${were} assigned to a training set (about ${100 - test}%) or a test set (about ${test}%) by a seeded hash of their identifier, which keeps all of a patient's records on the same side.`,
    `Records with an unknown outcome ${were} left out.`,
  ];
}

function preprocessing({ was, were }: Tense): string[] {
  const central = Math.round((1 - 2 * OUTLIER_TAIL) * 100);
  return [
    `Predictors with no variation in the training set ${were} left out.`,
    `Categories with fewer than ${MIN_LEVEL_ENTRIES} training records ${were} pooled, and a missing category ${was} treated as a level of its own.`,
    `For logistic regression, numeric predictors ${were} limited to the range seen in training and standardised, far outliers (outside the central ${central}% of values by more than that interval's width) ${were} winsorised, and missing values ${were} replaced by the median and flagged by an indicator; these steps ${were} repeated within each cross-validation fold.`,
    `For gradient boosting, numeric predictors ${were} grouped into at most ${MAX_NUMBER_BINS} bins and categorical predictors into at most their ${MAX_LEVEL_BINS} commonest levels, using the training set without its outcomes, and the branch taken by missing values ${was} learned at each split.`,
  ];
}

function models({ was, were }: Tense, effort: Effort): string[] {
  const leaves = TREE_SHAPES[effort].map((shape) => shape.maxLeaves);
  const rates = LEARNING_RATES[effort];
  const terms = TRIES_SPLINES[effort]
    ? `with linear terms and, separately, with restricted cubic splines (${SPLINE_KNOT_QUANTILES.length} knots) for any continuous predictors`
    : 'with linear terms';
  return [
    `Logistic regression with an L2 (ridge) penalty ${was} fitted ${terms}.`,
    `Gradient-boosted decision trees ${were} fitted in ${leaves.length} configurations, with a limit of ${Math.min(...leaves)} to ${Math.max(...leaves)} leaves per tree, a learning rate of ${rates.large} (${rates.small} for trees of up to ${SMALL_TREE_LEAVES} leaves) and a random subset of predictors for each tree.`,
    `Boosting ${was} carried out with Wardlab's own implementation, which follows the published methods of XGBoost (Chen and Guestrin, 2016) and LightGBM (Ke et al., 2017).`,
  ];
}

function selection({ was, were }: Tense, effort: Effort): string[] {
  return [
    `Candidate models ${were} compared by ${FOLDS[effort]}-fold cross-validation within the training set, with folds formed by patient and stratified by outcome.`,
    `For each candidate, a single penalty (from ${Math.min(...PENALTIES)} to ${Math.max(...PENALTIES)}) or number of trees (up to ${MAX_TREES}) ${was} chosen for all folds by the lowest mean log loss, with early stopping.`,
    `The candidate with the highest mean area under the receiver operating characteristic curve (AUROC) ${was} refitted on the whole training set.`,
  ];
}

function evaluation({ was }: Tense): string[] {
  return [
    `Only the selected model ${was} evaluated on the test set.`,
    `Discrimination ${was} measured by the AUROC, with a 95% confidence interval on the logit scale from DeLong's variance, extended to allow for repeated records of a patient (Obuchowski, 1997).`,
    `Overall accuracy ${was} measured by the Brier score, and calibration by the calibration slope and intercept (calibration-in-the-large), with standard errors clustered by patient.`,
  ];
}
