import type { PathSegment } from '@/lib/present/fact-path';
import { formatEstimate, formatFixed, formatInterval, sentenceCase } from '@/lib/present/format';
import type { TableBlock } from '@/lib/present/table-one';
import { describeCalibration, discriminationVerdict } from '@/lib/present/verdict';
import { MODEL_NAMES, type Estimate, type PredictionResult } from '@/lib/study/results';
import type { Draft, NamedResult } from '../draft';
import { drawCalibration, drawRoc } from '../figures/charts';
import type { Block, Inline } from '../model';
import { blocks, fact, inlines, paragraph, present, prose, series, subheading } from '../prose';

type Prediction = NamedResult<PredictionResult>;

function leaderboard(draft: Draft, { path, result }: Prediction): TableBlock {
  const rows = result.leaderboard.map(({ model, settings, features, cv }, position) => {
    const place = [...path, 'leaderboard', position];
    const auroc = `${formatFixed(cv.auroc.estimate, 3)} (${formatInterval(cv.auroc)})`;
    const cells = [
      fact([...place, 'model'], MODEL_NAMES[model]),
      fact([...place, 'settings'], sentenceCase(settings)),
      fact([...place, 'features'], String(features.length)),
      fact([...place, 'cv', 'auroc'], auroc),
    ];
    return { cells: cells.map((cell) => inlines(cell)) };
  });
  return {
    type: 'table',
    caption: `Candidate models for ${draft.quoted(result.outcome)}, ranked by cross-validation`,
    columns: [
      { heading: 'Model', align: 'left' },
      { heading: 'Settings', align: 'left' },
      { heading: 'Predictors', align: 'right' },
      { heading: 'AUROC (95% CI)', align: 'right' },
    ],
    rows,
    note: 'These figures come from the training set and were used to choose the model, so the first may be optimistic. AUROC, area under the receiver operating characteristic curve; CI, confidence interval.',
  };
}

function setSize(
  draft: Draft,
  path: PathSegment[],
  sample: PredictionResult['training'],
): Inline[] {
  const events = { one: 'outcome event', many: 'outcome events' };
  return prose`${draft.size(path, sample)}, with ${draft.amount([...path, 'events'], sample.events, events)}`;
}

function development(draft: Draft, { path, result }: Prediction, table: string): Inline[][] {
  const { best, training } = result;
  const chosen = fact([...path, 'best', 'model'], MODEL_NAMES[best.model].toLowerCase());
  const auroc = fact([...path, 'best', 'cv', 'auroc'], formatEstimate(best.cv.auroc));
  return [
    prose`The training set held ${setSize(draft, [...path, 'training'], training)}.`,
    prose`The test set held ${setSize(draft, [...path, 'best', 'test'], best.test)}.`,
    prose`In cross-validation, ${chosen} ranked first, with an AUROC of ${auroc}, and was selected (${table}).`,
  ];
}

function figures(draft: Draft, { result }: Prediction) {
  const { synthetic } = draft.sources.dataset;
  const subject = `the model for ${draft.quoted(result.outcome)} in the test set`;
  const roc =
    result.roc.length > 0 &&
    draft.numbered({
      type: 'figure',
      caption: `Receiver operating characteristic curve of ${subject}.`,
      alt: `Sensitivity against 1 − specificity. The AUROC is ${formatEstimate(result.best.test.auroc)}.`,
      ...drawRoc(result, synthetic),
    });
  const calibration =
    result.calibration.length > 0 &&
    draft.numbered({
      type: 'figure',
      caption: `Calibration of ${subject}. Each point is a group of ${draft.noun.many} with similar predicted risk; points above the diagonal mean that risk was underestimated.`,
      alt: `Observed against predicted risk. ${describeCalibration(result.best.test)}`,
      ...drawCalibration(result, synthetic),
    });
  return { roc, calibration };
}

function calibrationFigures({ path, result }: Prediction): Inline[] {
  const { test } = result.best;
  const tested = [...path, 'best', 'test'];
  const measure = (field: string, name: string, value: Estimate | null) =>
    value && prose`the ${name} was ${fact([...tested, field], formatEstimate(value, 2))}`;
  const measures = present([
    measure('calibrationSlope', 'calibration slope (ideally 1)', test.calibrationSlope),
    measure('calibrationIntercept', 'calibration intercept (ideally 0)', test.calibrationIntercept),
  ]);
  return measures.length > 0 ? prose`In the same set, ${series(measures)}.` : [];
}

export function predictionResults(
  draft: Draft,
  prediction: Prediction,
  note: string | false,
): Block[] {
  const { name, path, result } = prediction;
  const { test } = result.best;
  const tested = [...path, 'best', 'test'];
  const table = draft.numbered(leaderboard(draft, prediction));
  const { roc, calibration } = figures(draft, prediction);
  const see = (figure: { name: string } | false) => (figure ? ` (${figure.name})` : '');
  const undrawn = present([!roc && 'an ROC curve', !calibration && 'a calibration plot']);
  return blocks(
    subheading(sentenceCase(draft.title(name).replace(/^the /, ''))),
    paragraph(note, ...development(draft, prediction, table.name)),
    table.block,
    paragraph(
      prose`In the test set, the AUROC was ${fact([...tested, 'auroc'], formatEstimate(test.auroc))}.`,
      `${discriminationVerdict(test.auroc)}${see(roc)}.`,
      calibrationFigures(prediction),
      describeCalibration(test).replace(/\.$/, `${see(calibration)}.`),
      test.brier !== null &&
        prose`The Brier score was ${fact([...tested, 'brier'], formatFixed(test.brier, 3))}.`,
      undrawn.length > 0 && `The test set held too few patients to show ${undrawn.join(' or ')}.`,
    ),
    roc && roc.block,
    calibration && calibration.block,
  );
}
