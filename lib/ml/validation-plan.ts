import { Refusal } from '../refusal';
import { NO_TIME_TO_SPLIT_BY } from '../study/check/prediction';
import type { Frame } from '../study/frame';
import type { PredictionAnalysis } from '../study/spec';
import { columnOf } from './features';
import type { OutcomeType, ValidationPlan } from './fit-summary';
import { patientsOf, rarerCount, splitByPatient, splitByTime } from './partition';
import type { Patient, Sides } from './partition';
import {
  MIN_NUMBER_PATIENTS,
  MIN_TEST_PATIENTS,
  MIN_TRAINING_PATIENTS,
  NESTED_BELOW_EVENTS,
  NESTED_BELOW_PATIENTS,
} from './settings';

export interface Outcome {
  type: OutcomeType;
  /** By entry of the frame. NaN is unknown. */
  values: Float64Array;
}

/** Under nested cross-validation, everyone is in `training` and nobody in `test`. */
export interface Split extends Sides {
  kind: ValidationPlan['kind'];
  outcome: Outcome;
}

export function outcomeOf(frame: Frame, name: string): Outcome {
  const column = columnOf(frame.outcomes, name);
  if (column.kind === 'category') {
    throw new Refusal(
      `The outcome "${name}" must be yes or no, or a number. Define an outcome that compares it ` +
        `with the value that counts as the event.`,
    );
  }
  const values = column.values.map((value) => (Number.isFinite(value) ? value : NaN));
  const isBinary = values.every((value) => value === 0 || value === 1 || Number.isNaN(value));
  return { type: isBinary ? 'binary' : 'number', values };
}

export interface SplitRequest extends Pick<PredictionAnalysis, 'outcome' | 'split'> {
  /** However few the events. A checklist is one card, which nested cross-validation cannot test. */
  keepsTestSet?: boolean;
}

/** It refuses nothing for a count: the gate has thresholds of its own, which must come first. */
export function splitOf(frame: Frame, analysis: SplitRequest, seed: number): Split {
  const outcome = outcomeOf(frame, analysis.outcome);
  const isBinary = outcome.type === 'binary';
  const times = analysis.split === 'time' ? timesOf(frame) : undefined;
  const patients = patientsOf(frame, outcome.values, isBinary, seed);
  const isSmall = isBinary
    ? rarerCount(patients) < NESTED_BELOW_EVENTS
    : patients.length < NESTED_BELOW_PATIENTS;
  if (isSmall && !analysis.keepsTestSet) {
    return { kind: 'nested', outcome, training: patients, test: [] };
  }
  return times
    ? { kind: 'time', outcome, ...splitByTime(patients, times) }
    : { kind: 'patient', outcome, ...splitByPatient(patients) };
}

export function planValidation(frame: Frame, analysis: SplitRequest, seed: number): ValidationPlan {
  return planOf(splitOf(frame, analysis, seed));
}

export function planOf({ kind, outcome, training, test }: Split): ValidationPlan {
  const entriesOf = (patients: Patient[]) =>
    Int32Array.from(patients.flatMap(({ entries }) => entries)).sort();
  const trainingEntries = entriesOf(training);
  const testEntries = kind === 'nested' ? trainingEntries : entriesOf(test);
  return { outcomeType: outcome.type, kind, trainingEntries, testEntries };
}

function timesOf({ indexTimes }: Frame): Float64Array {
  if (indexTimes) return indexTimes;
  throw new Refusal(NO_TIME_TO_SPLIT_BY);
}

export function refuseIfTooFew({ kind, outcome, training, test }: Split): void {
  const isBinary = outcome.type === 'binary';
  const sizeOf = (patients: Patient[]) => (isBinary ? rarerCount(patients) : patients.length);
  const needed = isBinary ? MIN_TRAINING_PATIENTS : MIN_NUMBER_PATIENTS;
  if (sizeOf(training) >= needed && (kind === 'nested' || sizeOf(test) >= MIN_TEST_PATIENTS))
    return;

  if (kind === 'time') {
    throw new Refusal(
      `A split by time leaves too few patients${isBinary ? ' with the outcome, or without it,' : ''} ` +
        `in the earlier or the later period. Check that the entries' times are recorded and ` +
        `differ, or split by patient.`,
      'limit',
    );
  }
  throw new Refusal(
    isBinary
      ? `There are too few patients with the outcome, or without it, to build and test a model. ` +
          `At least ${needed} of each are needed. Widen the cohort, or choose an outcome that is ` +
          `neither rare nor nearly universal.`
      : `There are too few patients with a known outcome to build and test a model. At least ` +
          `${needed} are needed. Widen the cohort.`,
    'limit',
  );
}
