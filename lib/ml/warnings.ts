import type { Estimate } from '../study/results';
import type { Prepared } from './preparation';
import { FEW_EVENTS_PER_PREDICTOR, FEW_TEST_EVENTS, LEAK_AUROC } from './settings';

/** What a reader should know before trusting the figures. It names columns, and gives no counts. */
export function warningsFor(
  prepared: Prepared,
  aurocs: { cv: Estimate; test: Estimate },
): string[] {
  const { data, names, leaks, constants, patient, test, testOutcome } = prepared;
  const warnings = [...leaks.map(leakWarning), ...constants.map(constantWarning)];

  if (leaks.length === 0 && aurocs.cv.estimate >= LEAK_AUROC) {
    warnings.push(
      `Possible leak: together, the predictors all but give the outcome (AUROC of ${LEAK_AUROC} ` +
        `or more). Check that each is known at the time of prediction, and that the outcome is ` +
        `not worked out from them.`,
    );
  }
  if (patientsInRarerGroup(data.outcome, patient) < FEW_EVENTS_PER_PREDICTOR * names.length) {
    warnings.push(
      `The training set is small for so many predictors: at least ${FEW_EVENTS_PER_PREDICTOR} ` +
        `patients with the outcome, and as many without it, are advised for each. Another sample ` +
        `could give quite a different model. Use fewer predictors, or widen the cohort.`,
    );
  }
  if (patientsInRarerGroup(testOutcome, patient.subarray(test.start)) < FEW_TEST_EVENTS) {
    warnings.push(
      `The test set is small: ${FEW_TEST_EVENTS} patients with the outcome and as many without ` +
        `it are advised. Read its AUROC and calibration as rough, and go by their intervals.`,
    );
  }
  if (aurocs.test.low <= 0.5) {
    warnings.push(
      `The model has not been shown to do better than chance: the interval of its test AUROC ` +
        `reaches 0.5 or below.`,
    );
  }
  return warnings;
}

/** Patients, since one patient's many entries say less than those of many patients. */
function patientsInRarerGroup(outcome: Uint8Array, patient: Int32Array): number {
  const withEvent = new Set<number>();
  const withoutEvent = new Set<number>();
  outcome.forEach((event, row) => (event ? withEvent : withoutEvent).add(patient[row]!));
  return Math.min(withEvent.size, withoutEvent.size);
}

function leakWarning(name: string): string {
  return (
    `Possible leak: "${name}" alone, or whether it was recorded, all but gives the outcome ` +
    `(AUROC of ${LEAK_AUROC} or more). Check that it is known at the time of prediction; if it ` +
    `is not, remove it and run the model again.`
  );
}

function constantWarning(name: string): string {
  return (
    `"${name}" was left out of the models: in the training set it is constant, always missing, ` +
    `or made up of rare categories.`
  );
}
