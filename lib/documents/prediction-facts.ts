import { factPath, type PathSegment } from '../present/fact-path';
import { formatCount, formatEstimate, formatFixed, sentenceCase } from '../present/format';
import {
  amountInSentence,
  formatRisk,
  shareInSentence,
  type Subject,
} from '../present/prediction/finding';
import { modelName } from '../present/prediction/search';
import { chosenRow } from '../present/prediction/thresholds';
import type { NumberPerformance, Performance } from '../study/kinds/prediction-result';
import { isWithheld, type AnyPredictionResult, type Estimate } from '../study/results';
import type { Fact } from './facts';

/** A hidden figure has no text, and gives no fact. */
type Offer = [place: PathSegment[], label: string, text: string | null | undefined];

const FEATURES_OFFERED = 3;

const count = (value: number | null | undefined) =>
  typeof value === 'number' ? formatCount(value) : null;
const estimate = (value: Estimate | null | undefined, digits = 3) =>
  value && formatEstimate(value, digits);

function sizes(
  { noun }: Subject,
  place: string[],
  of: AnyPredictionResult['training'],
  where: string,
): Offer[] {
  return [
    [[...place, 'entries'], `${sentenceCase(noun.many)} ${where}`, count(of.entries)],
    [[...place, 'patients'], `Distinct patients ${where}`, count(of.patients)],
    [[...place, 'events'], `Outcome events ${where}`, count(of.events)],
  ];
}

function measures(place: string[], of: Performance | NumberPerformance, lead: string): Offer[] {
  const own: [string, string, Offer[2]][] =
    'r2' in of
      ? [
          ['r2', 'R²', estimate(of.r2)],
          ['rmse', 'root mean squared error', amountInSentence(of.rmse)],
          ['mae', 'mean absolute error', amountInSentence(of.mae)],
        ]
      : [
          ['auroc', 'AUROC', estimate(of.auroc)],
          ['auprc', 'AUPRC', estimate(of.auprc)],
          ['brier', 'Brier score', of.brier === null ? null : formatFixed(of.brier, 3)],
          ['calibrationIntercept', 'calibration intercept', estimate(of.calibrationIntercept, 2)],
        ];
  own.push(['calibrationSlope', 'calibration slope', estimate(of.calibrationSlope, 2)]);
  return own.map(([field, label, text]) => [[...place, field], `${lead} ${label}`, text]);
}

function atThreshold({ result }: Subject): Offer[] {
  if (result.kind !== 'prediction') return [];
  const place = ['thresholds', chosenRow(result)];
  const row = result.thresholds?.[chosenRow(result)];
  if (!row) return [];
  const shares = {
    sensitivity: 'Sensitivity',
    specificity: 'Specificity',
    positivePredictiveValue: 'Positive predictive value',
    negativePredictiveValue: 'Negative predictive value',
  };
  return [
    [[...place, 'risk'], 'Risk threshold', formatRisk(row.risk)],
    ...(Object.keys(shares) as (keyof typeof shares)[]).map((field): Offer => [
      [...place, field],
      `${shares[field]} at the threshold`,
      shareInSentence(row[field]),
    ]),
  ];
}

function differences({ result, label }: Subject): Offer[] {
  return (result.comparisons ?? []).flatMap((each, place): Offer[] => {
    if (isWithheld(each)) return [];
    const rival = each.against === 'score' ? label(each.name) : 'regression';
    const [measure, text] =
      'rmse' in each
        ? ['RMSE', amountInSentence(each.difference)]
        : ['AUROC', estimate(each.difference)];
    return [[['comparisons', place, 'difference'], `Difference in ${measure} from ${rival}`, text]];
  });
}

/** What a passage may cite of a model, the most important first. */
export function predictionFacts(subject: Subject): Fact[] {
  const { path, result, label } = subject;
  const { model, cv, test } = result.best;
  const external = result.external && !isWithheld(result.external) ? result.external : undefined;
  const leading = result.explanation?.features.slice(0, FEATURES_OFFERED) ?? [];
  const offers: Offer[] = [
    ...sizes(subject, [], result, 'analysed'),
    ...sizes(subject, ['training'], result.training, 'in the training set'),
    ...sizes(subject, ['best', 'test'], test, 'in the test set'),
    [['best', 'model'], 'Selected model', modelName(result, model).toLowerCase()],
    'auroc' in cv
      ? [['best', 'cv', 'auroc'], 'Cross-validated AUROC', estimate(cv.auroc)]
      : [['best', 'cv', 'r2'], 'Cross-validated R²', estimate(cv.r2)],
    ...measures(['best', 'test'], test, 'Test'),
    ...atThreshold(subject),
    ...differences(subject),
    ...(external ? sizes(subject, ['external'], external, 'in the second dataset') : []),
    ...(external ? measures(['external'], external, 'External') : []),
    ...leading.map(({ name }, place): Offer => [
      ['explanation', 'features', place, 'name'],
      `Predictor ranked ${place + 1} by importance`,
      label(name),
    ]),
    [
      ['readiness', 'sampleSize', 'required'],
      'Riley’s minimum sample size',
      count(result.readiness?.sampleSize.required),
    ],
  ];
  return offers.flatMap(([place, name, text]) =>
    text
      ? [{ path: factPath(...path, ...place), label: `${name} (${label(result.outcome)})`, text }]
      : [],
  );
}
