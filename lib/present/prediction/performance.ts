import type { Inline } from '../../documents/model';
import { present, prose, sentences, series, type Phrase } from '../../documents/prose';
import type { NumberPerformance, Performance } from '../../study/kinds/prediction-result';
import { isWithheld, type Estimate } from '../../study/results';
import {
  formatCount,
  formatEstimate,
  formatFixed,
  formatNumber,
  NOT_AVAILABLE,
  sentenceCase,
  withFullStop,
} from '../format';
import {
  amountCell,
  amountInSentence,
  AUROC_NOTE,
  citing,
  estimateCell,
  formatShareOf,
  shareCell,
  tableOf,
  testedIn,
  type Cite,
  type Finding,
  type Subject,
} from './finding';
import { sizeInWords } from './search';
import {
  describeCalibration,
  describeNumberCalibration,
  discriminationVerdict,
  numberVerdict,
} from '../verdict';

type Measured = Performance | NumberPerformance;

/** Each measure's name, what it would ideally be, and its figure. */
function measuresOf(of: Measured, cite: Cite): [string, string, Inline][] {
  const slope = cite(estimateCell(of.calibrationSlope, 2), 'calibrationSlope');
  if ('r2' in of) {
    return [
      ['R²', '1 is perfect; 0 is the mean', cite(estimateCell(of.r2), 'r2')],
      ['Root mean squared error', 'Lower is better', cite(amountCell(of.rmse), 'rmse')],
      ['Mean absolute error', 'Lower is better', cite(amountCell(of.mae), 'mae')],
      ['Calibration slope', 'Ideally 1', slope],
      [
        'Mean error',
        'Ideally 0',
        cite(amountCell(of.calibrationIntercept), 'calibrationIntercept'),
      ],
    ];
  }
  const intercept = cite(estimateCell(of.calibrationIntercept, 2), 'calibrationIntercept');
  const brier = of.brier === null ? NOT_AVAILABLE : formatFixed(of.brier, 3);
  return present<[string, string, Inline]>([
    ['AUROC', '1 is perfect; 0.5 is chance', cite(estimateCell(of.auroc), 'auroc')],
    of.auprc && ['AUPRC', 'Chance is the event rate', cite(estimateCell(of.auprc), 'auprc')],
    ['Brier score', 'Lower is better', cite(brier, 'brier')],
    ['Calibration slope', 'Ideally 1', slope],
    ['Calibration intercept', 'Ideally 0', intercept],
  ]);
}

function noteOn(of: Measured): string {
  return 'r2' in of
    ? 'Errors are in the outcome’s unit; the mean error is observed less predicted. CI, confidence interval.'
    : `${AUROC_NOTE}; AUPRC, area under the precision-recall curve; CI, confidence interval.`;
}

function headline(of: Measured, cite: Cite, where: Phrase): Inline[] {
  if ('r2' in of) {
    return prose`In ${where}, R² was ${cite(formatEstimate(of.r2), 'r2')}, and predictions were out by ${cite(amountInSentence(of.mae), 'mae')} on average. ${numberVerdict(of.r2)}.`;
  }
  return prose`In ${where}, the AUROC was ${cite(formatEstimate(of.auroc), 'auroc')}. ${discriminationVerdict(of.auroc)}.`;
}

export function performanceFinding(subject: Subject): Finding {
  const { result } = subject;
  const { test } = result.best;
  const cite = citing(subject, 'best', 'test');
  return {
    title: 'Performance',
    sentence: headline(test, cite, testedIn(result)),
    table: tableOf({
      caption: `Performance of the model for “${subject.label(result.outcome)}” in ${testedIn(result)}`,
      words: ['Measure', 'How to read it'],
      figures: ['Estimate (95% CI)'],
      rows: measuresOf(test, cite),
      note: noteOn(test),
    }),
  };
}

function calibrationInWords(of: Measured, cite: Cite): Inline[] {
  const isNumber = 'r2' in of;
  const measure = (field: string, name: string, value: Estimate | null, text: typeof amountCell) =>
    value && prose`${name} was ${cite(text(value), field)}`;
  const twoPlaces = (value: Estimate | null) => formatEstimate(value, 2);
  const measures = present([
    measure('calibrationSlope', 'calibration slope (ideally 1)', of.calibrationSlope, twoPlaces),
    measure(
      'calibrationIntercept',
      `${of.calibrationSlope ? 'the ' : ''}${isNumber ? 'mean error' : 'calibration intercept'} (ideally 0)`,
      of.calibrationIntercept,
      isNumber ? (value) => amountInSentence(value!) : twoPlaces,
    ),
  ]);
  return sentences(
    measures.length > 0 && prose`The ${series(measures)}.`,
    isNumber ? describeNumberCalibration(of) : describeCalibration(of),
  );
}

export function calibrationFinding(subject: Subject): Finding {
  const { result, noun } = subject;
  const { test } = result.best;
  const cite = citing(subject, 'best', 'test');
  const isRisk = result.kind === 'prediction';
  const brier = 'brier' in test ? test.brier : null;
  const table = tableOf({
    caption: `Predicted and observed ${isRisk ? 'risk' : 'means'} in ${testedIn(result)}`,
    words: [],
    figures: ['Predicted', 'Observed (95% CI)', sentenceCase(noun.many)],
    rows: result.calibration.map(({ predicted, observed, entries }, place) => {
      const own = citing(subject, 'calibration', place);
      return [
        own(isRisk ? formatShareOf(predicted) : formatNumber(predicted), 'predicted'),
        own(isRisk ? shareCell(observed) : amountCell(observed), 'observed'),
        own(formatCount(entries), 'entries'),
      ];
    }),
  });
  return {
    title: 'Calibration',
    sentence: sentences(
      calibrationInWords(test, cite),
      brier !== null && prose`The Brier score was ${cite(formatFixed(brier, 3), 'brier')}.`,
    ),
    table: result.calibration.length > 0 ? table : null,
  };
}

/** Only intervals that do not overlap count as a change. */
function change(inside: Measured, outside: Measured): string | false {
  const scoreOf = (of: Measured) => ('r2' in of ? of.r2 : of.auroc);
  const [before, after] = [scoreOf(inside), scoreOf(outside)];
  if (after.high < before.low) return 'That is clearly worse than where the model was developed.';
  return after.low > before.high && 'That is better than where the model was developed.';
}

export function externalFinding(subject: Subject): Finding | null {
  const { result } = subject;
  const { external } = result;
  if (!external) return null;
  const title = 'Validation on a second dataset';
  if (isWithheld(external)) {
    const sentence = prose`The validation on a second dataset was withheld. ${withFullStop(external.withheld)}`;
    return { title, sentence, table: null };
  }
  const cite = citing(subject, 'external');
  const inside = measuresOf(result.best.test, citing(subject, 'best', 'test'));
  const dataset = `“${external.dataset}”`;
  return {
    title,
    sentence: sentences(
      prose`The model was applied unchanged to the dataset ${dataset}, which gave ${sizeInWords(subject, external, 'external')}.`,
      headline(external, cite, 'that dataset'),
      change(result.best.test, external),
      calibrationInWords(external, cite),
    ),
    table: tableOf({
      caption: `Performance of the model in ${testedIn(result)} and in the dataset ${dataset}`,
      words: ['Measure'],
      figures: ['Internal (95% CI)', 'External (95% CI)'],
      rows: measuresOf(external, cite).map(([name, , figure]) => [
        name,
        inside.find(([each]) => each === name)?.[2] ?? NOT_AVAILABLE,
        figure,
      ]),
      note: noteOn(external),
    }),
  };
}
