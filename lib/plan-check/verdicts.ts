// Whether released counts are enough for a plan, in plain words.
import { z } from 'zod';
import { roundedDown } from '../documents/common/sample-size';
import { TEST_SHARE } from '../ml/settings';
import { formatCount, formatPercent } from '../present/format';
import { minimumSampleSize, minimumSampleSizeForNumber } from '../stats/sample-size';
import { supportedParameters } from '../stats/sample-size';
import type { Precision } from '../study/results';

export const planCheckSchema = z.object({
  subject: z.enum(['population', 'outcome', 'events']),
  verdict: z.enum(['good', 'doubt', 'bad', 'unknown']),
  heading: z.string(),
  text: z.string(),
  /** What to do about it. */
  next: z.string().nullable(),
});

export type PlanCheck = z.output<typeof planCheckSchema>;
export type Verdict = Omit<PlanCheck, 'subject'>;

/** A model with fewer is a small one, so a plan that has chosen no predictors should know. */
const ORDINARY_MODEL = 10;
/** Peduzzi et al., J Clin Epidemiol 1996;49:1373-9. */
const EVENTS_PER_TERM = 10;
const WIDEN = 'Widen the population, lengthen the period or choose a commoner outcome.';

export interface Sample {
  precision: Precision;
  patients: number;
  /** Entries in which the outcome is known. */
  known: number;
  /** What entries are called when counted. */
  noun: string;
  /** How many the study's model has: 0 before any is chosen, and null if it predicts nothing. */
  predictors: number | null;
}

function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** As in the protocol, each patient counts once, and the test set is held back. */
function trainingPatients({ patients, known }: Sample): number {
  return Math.min(patients, known) * (1 - TEST_SHARE);
}

function patientsNeeded(training: number): string {
  const whole = Math.ceil(training / (1 - TEST_SHARE));
  const unit = 10 ** Math.max(0, String(whole).length - 2);
  return formatCount(Math.ceil(whole / unit) * unit);
}

function forPrediction(sample: Sample, share: number, predictors: number): Verdict {
  const supported = supportedParameters(trainingPatients(sample), share);
  const wanted = predictors || ORDINARY_MODEL;
  const capacity =
    supported === 0
      ? 'By Riley’s criteria that is too few for any prediction model.'
      : `By Riley’s criteria that supports a model of about ${counted(roundedDown(supported), 'predictor')}. Each level of a category beyond the first counts as one, and a predictor with missing values as one more.`;
  if (supported >= wanted) {
    const text = predictors > 0 ? `${capacity} The study has ${predictors}.` : capacity;
    return { verdict: 'good', heading: 'There are enough events', text, next: null };
  }
  const needed = patientsNeeded(minimumSampleSize(wanted, share));
  const model =
    predictors > 0 ? `The study’s ${counted(wanted, 'predictor')}` : `${wanted} predictors`;
  const text = `${capacity} ${model} would need about ${needed} patients.`;
  if (supported === 0) {
    const next = `${WIDEN} Or describe these patients, and fit no model.`;
    return { verdict: 'bad', heading: 'There are too few events', text, next };
  }
  return {
    verdict: predictors > 0 ? 'bad' : 'doubt',
    heading: 'There are events enough for a small model only',
    text,
    next: `Keep to ${counted(roundedDown(supported), 'predictor')}, chosen in advance. Or ${WIDEN.toLowerCase()}`,
  };
}

function forEstimates({ known }: Sample, events: number): Verdict {
  const terms = Math.floor(Math.min(events, known - events) / EVENTS_PER_TERM);
  const text = `At ${EVENTS_PER_TERM} events for each, a regression could hold about ${counted(roundedDown(terms), 'term')}. That is a rule of thumb, and no calculation of power.`;
  return terms >= ORDINARY_MODEL
    ? {
        verdict: 'good',
        heading: 'There are events enough to adjust for several factors',
        text,
        next: null,
      }
    : {
        verdict: 'doubt',
        heading: 'There are few events',
        text,
        next: `Expect wide intervals. ${WIDEN}`,
      };
}

export function eventsVerdict(sample: Sample, events: number): Verdict {
  const { known, precision, predictors, noun } = sample;
  const percent = formatPercent(events, known, precision);
  const seen = `The outcome occurs in ${formatCount(events, precision)} of ${formatCount(known, precision)} ${noun} (${percent}).`;
  if (events === 0 || events >= known) {
    const heading = events === 0 ? 'Nobody has the outcome' : 'Everyone has the outcome';
    return {
      verdict: 'bad',
      heading,
      text: seen,
      next: 'Check how it is defined, or choose another.',
    };
  }
  const judged =
    predictors === null
      ? forEstimates(sample, events)
      : forPrediction(sample, events / known, predictors);
  return { ...judged, text: `${seen} ${judged.text}` };
}

/** For an outcome that is a measurement. */
export function valuesVerdict(sample: Sample): Verdict {
  const { known, precision, predictors, noun } = sample;
  const seen = `The outcome is a number, and is known for ${formatCount(known, precision)} ${noun}.`;
  if (predictors === null) {
    const next = 'Ask a statistician for a calculation of power.';
    return { verdict: 'unknown', heading: 'There are no events to count', text: seen, next };
  }
  const wanted = predictors || ORDINARY_MODEL;
  const required = minimumSampleSizeForNumber(wanted);
  const text = `${seen} By Riley’s criteria, a model of ${counted(wanted, 'predictor')} needs about ${patientsNeeded(required)} patients.`;
  return trainingPatients(sample) >= required
    ? { verdict: 'good', heading: 'There are enough patients', text, next: null }
    : {
        verdict: 'bad',
        heading: 'There are too few patients',
        text,
        next: 'Widen the population, or use fewer predictors.',
      };
}

export function hiddenEventsVerdict(minimumCell: number): Verdict {
  return {
    verdict: 'bad',
    heading: 'There are too few events to count',
    text: `The count is hidden, as it is when fewer than ${minimumCell} patients have the outcome, or fewer than ${minimumCell} lack it. No model could be fitted to so few.`,
    next: WIDEN,
  };
}
