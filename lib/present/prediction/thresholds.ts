import type { Inline } from '../../documents/model';
import { prose, sentences } from '../../documents/prose';
import type { ThresholdRow } from '../../study/kinds/prediction-result';
import type { PredictionResult } from '../../study/results';
import { formatCount, formatEstimate, formatFixed, formatPercent } from '../format';
import {
  citing,
  formatRisk,
  formatShareOf,
  shareCell,
  shareInSentence,
  tableOf,
  testedIn,
  type Cite,
  type Finding,
  type Subject,
} from './finding';
import { describeDiscrimination, gradeDiscrimination, isBetterThanChance } from '../verdict';

export { formatRisk };

type Risks = Subject<PredictionResult>;
type Row = ThresholdRow & { cite: Cite; threshold: Inline };

const TABLED_THRESHOLDS = 9;
/** One more true case in a thousand. A smaller gain is lost in the noise. */
const LEAST_GAIN = 0.001;

export function chosenRow({ thresholds = [] }: Pick<PredictionResult, 'thresholds'>): number {
  return thresholds.findIndex(({ isChosen }) => isChosen);
}

function rowsOf(subject: Risks): Row[] {
  return (subject.result.thresholds ?? []).map((row, place) => {
    const cite = citing(subject, 'thresholds', place);
    return { ...row, cite, threshold: cite(formatRisk(row.risk), 'risk') };
  });
}

export function rocFinding(subject: Risks): Finding {
  const { result } = subject;
  const table = tableOf({
    caption: `Points of the receiver operating characteristic curve in ${testedIn(result)}`,
    words: [],
    figures: ['1 − specificity', 'Sensitivity'],
    rows: result.roc.map(({ falsePositiveRate, sensitivity }, place) => {
      const cite = citing(subject, 'roc', place);
      return [
        cite(formatShareOf(falsePositiveRate), 'falsePositiveRate'),
        cite(formatShareOf(sensitivity), 'sensitivity'),
      ];
    }),
  });
  return {
    title: 'ROC curve',
    sentence: prose`${describeDiscrimination(result.best.test.auroc)}`,
    table: result.roc.length > 0 ? table : null,
  };
}

export function precisionRecallFinding(subject: Risks): Finding | null {
  const { auprc, events, entries } = subject.result.best.test;
  if (!auprc) return null;
  const cite = citing(subject, 'best', 'test');
  const chance =
    events !== null && entries
      ? prose`, where guessing would give the event rate, ${cite(formatFixed(events / entries, 3), 'events')}`
      : '';
  const rows = rowsOf(subject);
  const table = tableOf({
    caption: `Points of the precision-recall curve in ${testedIn(subject.result)}`,
    words: [],
    figures: ['Threshold', 'Sensitivity', 'Positive predictive value'],
    rows: rows.map((row) => [
      row.threshold,
      row.cite(formatShareOf(row.sensitivity.estimate), 'sensitivity'),
      row.cite(formatShareOf(row.positivePredictiveValue.estimate), 'positivePredictiveValue'),
    ]),
  });
  return {
    title: 'Precision and recall',
    sentence: prose`The area under the precision-recall curve was ${cite(formatEstimate(auprc), 'auprc')}${chance}.`,
    table: rows.length > 0 ? table : null,
  };
}

/** The longest unbroken run of thresholds at which the model beats both defaults. */
function usefulRange(rows: Row[]): Row[] {
  let longest: Row[] = [];
  let run: Row[] = [];
  for (const row of rows) {
    const gain = row.netBenefit - Math.max(row.netBenefitOfAll, 0);
    run = gain >= LEAST_GAIN ? [...run, row] : [];
    if (run.length > longest.length) longest = run;
  }
  return longest;
}

function benefitInWords({ result }: Risks, rows: Row[]): Inline[] {
  const defaults = 'flagging everyone or flagging nobody';
  if (!isBetterThanChance(gradeDiscrimination(result.best.test.auroc))) {
    return prose`Since the model was not shown to beat chance, its decision curve gives no reason to prefer it to ${defaults}.`;
  }
  const range = usefulRange(rows);
  const [first, last] = [range[0], range.at(-1)];
  if (!first || !last) return prose`At no threshold did the model do better than ${defaults}.`;
  const where =
    first === last
      ? prose`only at a threshold of ${first.threshold}`
      : prose`at thresholds from ${first.threshold} to ${last.threshold}`;
  return prose`Acting on the model gave more net benefit than ${defaults} ${where}.`;
}

export function decisionFinding(subject: Risks): Finding | null {
  const rows = rowsOf(subject);
  if (rows.length === 0) return null;
  const perHundred = (benefit: number) => formatFixed(100 * benefit, 1);
  return {
    title: 'Decision curve',
    sentence: benefitInWords(subject, rows),
    table: tableOf({
      caption: `Net benefit for each 100 ${subject.noun.many} in ${testedIn(subject.result)}`,
      words: [],
      figures: ['Threshold', 'Following the model', 'Flagging everyone'],
      rows: rows.map(({ threshold, cite, netBenefit, netBenefitOfAll }) => [
        threshold,
        cite(perHundred(netBenefit), 'netBenefit'),
        cite(perHundred(netBenefitOfAll), 'netBenefitOfAll'),
      ]),
      note: 'Net benefit is the true cases found, less the false alarms weighted by the odds of the threshold. Flagging nobody gives 0.',
    }),
  };
}

const CHOSEN_BY = {
  study: 'was set in the study',
  balance: 'was chosen inside the folds to balance sensitivity and specificity',
  sensitivity: 'was chosen inside the folds to favour sensitivity',
  specificity: 'was chosen inside the folds to favour specificity',
};

function howChosen(subject: Risks, row: Row): Inline[] | false {
  const { threshold, validation } = subject.result;
  if (!threshold || !row.isChosen) return false;
  const risk = citing(subject, 'threshold')(formatRisk(threshold.risk), 'risk');
  const nearest = row.risk === threshold.risk ? '' : '; the nearest that can be shown is given';
  return sentences(
    prose`A threshold of ${risk} ${CHOSEN_BY[threshold.chosenBy]}${nearest}.`,
    validation?.kind === 'nested' &&
      threshold.chosenBy !== 'study' &&
      'It was chosen on these same patients, so its figures are a little optimistic.',
  );
}

/** Evenly spaced, with the chosen row and the one being looked at. */
function tabled(rows: Row[], current: Row): Row[] {
  const step = Math.max(1, (rows.length - 1) / (TABLED_THRESHOLDS - 1));
  const places = Array.from({ length: TABLED_THRESHOLDS }, (_, place) => Math.round(place * step));
  return rows.filter((row, place) => places.includes(place) || row.isChosen || row === current);
}

export function thresholdFinding(
  subject: Risks,
  place = chosenRow(subject.result),
): Finding | null {
  const rows = rowsOf(subject);
  const row = rows[place];
  if (!row) return null;
  const { cite, truePositives, falsePositives, falseNegatives, trueNegatives } = row;
  const flaggedShare = (each: Row) => {
    const flagged = each.truePositives + each.falsePositives;
    return each.cite(formatPercent(flagged, flagged + each.falseNegatives + each.trueNegatives));
  };
  const count = (value: number, field?: string) =>
    cite(formatCount(value), ...(field ? [field] : []));
  const shares = [
    'sensitivity',
    'specificity',
    'positivePredictiveValue',
    'negativePredictiveValue',
  ] as const;
  const [sensitivity, specificity, positive, negative] = shares.map((field) =>
    cite(shareInSentence(row[field]), field),
  );
  return {
    title: 'Threshold',
    sentence: sentences(
      howChosen(subject, row),
      prose`Flagging risks of ${row.threshold} or more caught ${count(truePositives, 'truePositives')} of ${count(truePositives + falseNegatives)} events and missed ${count(falseNegatives, 'falseNegatives')}, with false alarms in ${count(falsePositives, 'falsePositives')} of the ${count(falsePositives + trueNegatives)} other ${subject.noun.many}.`,
      prose`Sensitivity was ${sensitivity!}, specificity ${specificity!}, positive predictive value ${positive!} and negative predictive value ${negative!}.`,
    ),
    table: tableOf({
      caption: `Accuracy at different thresholds of predicted risk in ${testedIn(subject.result)}`,
      words: ['Threshold'],
      figures: ['Flagged', 'Sensitivity', 'Specificity', 'PPV', 'NPV'],
      rows: tabled(rows, row).map((each) => [
        prose`${each.threshold}${each.isChosen ? '*' : ''}`,
        flaggedShare(each),
        ...shares.map((field) => each.cite(shareCell(each[field]), field)),
      ]),
      note: '*The chosen threshold, or the nearest to it. Brackets hold 95% confidence intervals. PPV, positive predictive value; NPV, negative predictive value.',
    }),
  };
}
