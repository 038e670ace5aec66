import { Refusal } from '../refusal';
import type { Frame, FrameColumn } from '../study/frame';
import type { PredictionAnalysis } from '../study/spec';
import { featureOf } from './features';
import type { ModelData } from './fit-job';
import { MIN_SPLINE_VALUES } from './logistic/terms';
import { partitionEntries, type Partition } from './partition';
import { looksLikeLeak, varies } from './screening';
import { FOLDS, MAX_VALUES } from './settings';
import { shared } from './shared-array';
import { binMatrixOf } from './trees/bin-matrix';
import { binFeature } from './trees/binning';

export interface Prepared extends Partition {
  data: ModelData;
  /** The predictors behind `data.features`. */
  names: string[];
  hasContinuousPredictor: boolean;
  /** Each row's patient. */
  patient: Int32Array;
  testOutcome: Uint8Array;
  /** Predictors that all but give the outcome. They stay in the models. */
  leaks: string[];
  /** Predictors that were left out. */
  constants: string[];
}

/** Checks the analysis against the frame, splits the patients and screens the predictors. */
export function prepare(frame: Frame, analysis: PredictionAnalysis, seed: number): Prepared {
  const known = binaryOutcome(frame, analysis.outcome);
  const requested = predictorNames(analysis);
  refuseIfTooLarge(frame.person.length * requested.length);
  const partition = partitionEntries(frame, known, seed, FOLDS[analysis.effort]);
  const { entries, folds, test } = partition;
  const outcomes = Uint8Array.from(entries, (entry) => known[entry]!);
  const outcome = shared.bytes(test.start);
  outcome.set(outcomes.subarray(0, test.start));

  const predictors = requested.map((name) => {
    const feature = featureOf(columnOf(frame.columns, name), entries);
    return { name, feature, binned: binFeature(feature, test.start) };
  });
  const usable = predictors.filter(({ binned }) => varies(binned));
  if (usable.length === 0) {
    throw new Refusal(
      'None of the predictors can tell patients apart: each is constant, always missing, or ' +
        'made up of rare categories. Add predictors that vary in this cohort.',
    );
  }

  const leaks = usable.filter(({ binned }) => looksLikeLeak(binned, outcome, folds));
  const constants = predictors.filter(({ binned }) => !varies(binned));
  const binned = usable.map((predictor) => predictor.binned);
  return {
    ...partition,
    data: {
      features: usable.map(({ feature }) => feature),
      matrix: binMatrixOf(binned, test.start),
      outcome,
    },
    names: usable.map(({ name }) => name),
    hasContinuousPredictor: binned.some(
      ({ kind, counts }) => kind === 'number' && counts.length > MIN_SPLINE_VALUES,
    ),
    patient: entries.map((entry) => frame.person[entry]!),
    testOutcome: outcomes.subarray(test.start),
    leaks: leaks.map(({ name }) => name),
    constants: constants.map(({ name }) => name),
  };
}

function columnOf(columns: Map<string, FrameColumn>, name: string): FrameColumn {
  const column = columns.get(name);
  if (!column) throw new Error(`The frame was built without "${name}".`);
  return column;
}

export function binaryOutcome(frame: Frame, name: string): Float64Array {
  const column = columnOf(frame.outcomes, name);
  const isBinary = (value: number) => value === 0 || value === 1 || Number.isNaN(value);
  if (column.kind === 'category' || !column.values.every(isBinary)) {
    throw new Refusal(
      `The outcome "${name}" must be yes or no, or a number that is always 0 or 1. Define an ` +
        `outcome that compares it with the value or threshold that counts as the event.`,
    );
  }
  return column.values;
}

function predictorNames({ predictors, outcome }: PredictionAnalysis): string[] {
  if (predictors.length === 0) throw new Refusal('Choose at least one predictor for the model.');
  if (predictors.includes(outcome)) {
    throw new Refusal(`"${outcome}" is the outcome. Remove it from the predictors.`);
  }
  return [...new Set(predictors)];
}

function refuseIfTooLarge(values: number): void {
  if (values <= MAX_VALUES) return;
  throw new Refusal(
    `The model is too large: entries times predictors may be at most ${MAX_VALUES / 1e6} ` +
      `million. Choose fewer predictors, or narrow the cohort.`,
    'limit',
  );
}
