import { createHash } from 'node:crypto';
import { Refusal } from '../refusal';
import type { Frame } from '../study/frame';
import { MIN_TEST_PATIENTS, MIN_TRAINING_PATIENTS, TEST_SHARE } from './settings';

export interface RowRange {
  start: number;
  end: number;
}

/** The rows that models see: each fold of the training set in turn, and then the test set. */
export interface Partition {
  /** The frame's entry behind each row. */
  entries: Int32Array;
  folds: RowRange[];
  test: RowRange;
}

interface Patient {
  id: string;
  draw: number;
  entries: number[];
  hasEvent: boolean;
  hasNonEvent: boolean;
}

/** From 0 to 1. It depends on nothing else, so editing a cohort moves nobody across the split. */
function drawOf(seed: number, personId: string): number {
  return createHash('sha256').update(`${seed}:${personId}`).digest().readUInt32BE(0) / 2 ** 32;
}

export function isTestPatient(seed: number, personId: string): boolean {
  return drawOf(seed, personId) < TEST_SHARE;
}

/** Splits by patient. Entries whose outcome is NaN are left out. */
export function partitionEntries(
  frame: Pick<Frame, 'personIds' | 'person'>,
  outcome: Float64Array,
  seed: number,
  foldCount: number,
): Partition {
  const patients = patientsOf(frame, outcome, seed);
  const test = patients.filter(({ draw }) => draw < TEST_SHARE);
  const training = patients.filter(({ draw }) => draw >= TEST_SHARE);
  if (!hasEnough(training, MIN_TRAINING_PATIENTS) || !hasEnough(test, MIN_TEST_PATIENTS)) {
    throw new Refusal(
      `There are too few patients with the outcome, or without it, to build and test a model. ` +
        `At least ${MIN_TRAINING_PATIENTS} of each are needed for training, and ` +
        `${MIN_TEST_PATIENTS} more of each among the ${TEST_SHARE * 100}% set aside for testing. ` +
        `Widen the cohort, or choose an outcome that is neither rare nor nearly universal.`,
      'limit',
    );
  }

  const entries: number[] = [];
  const append = (group: Patient[]): RowRange => {
    const start = entries.length;
    for (const patient of group) for (const entry of patient.entries) entries.push(entry);
    return { start, end: entries.length };
  };
  const ranges = { folds: deal(training, foldCount).map(append), test: append(test) };
  return { entries: Int32Array.from(entries), ...ranges };
}

/** In the order of their draws, which is random and owes nothing to the order of the source. */
function patientsOf(
  frame: Pick<Frame, 'personIds' | 'person'>,
  outcome: Float64Array,
  seed: number,
): Patient[] {
  const patients = new Map<number, Patient>();
  frame.person.forEach((person, entry) => {
    if (Number.isNaN(outcome[entry])) return;
    let patient = patients.get(person);
    if (!patient) {
      const id = frame.personIds[person]!;
      patient = { id, draw: drawOf(seed, id), entries: [], hasEvent: false, hasNonEvent: false };
      patients.set(person, patient);
    }
    patient.entries.push(entry);
    if (outcome[entry] === 1) patient.hasEvent = true;
    else patient.hasNonEvent = true;
  });
  return [...patients.values()].sort((a, b) => a.draw - b.draw || (a.id < b.id ? -1 : 1));
}

function hasEnough(patients: Patient[], minimum: number): boolean {
  return (
    patients.filter((patient) => patient.hasEvent).length >= minimum &&
    patients.filter((patient) => patient.hasNonEvent).length >= minimum
  );
}

/** Patients with both outcomes are dealt in the middle, so every fold gets its share of each. */
function deal(patients: Patient[], foldCount: number): Patient[][] {
  const stratified = [
    ...patients.filter((patient) => !patient.hasNonEvent),
    ...patients.filter((patient) => patient.hasEvent && patient.hasNonEvent),
    ...patients.filter((patient) => !patient.hasEvent),
  ];
  return Array.from({ length: foldCount }, (_, fold) =>
    stratified.filter((_, place) => place % foldCount === fold),
  );
}
