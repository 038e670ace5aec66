// What the abstract and the discussion say of the models.
import { formatEstimate, formatFixed, formatList, midSentence } from '@/lib/present/format';
import { citing, testedIn } from '@/lib/present/prediction/finding';
import { modelName } from '@/lib/present/prediction/search';
import {
  describeCalibration,
  describeNumberCalibration,
  discriminationVerdict,
  isPromising,
  numberVerdict,
} from '@/lib/present/verdict';
import type { NumberPerformance, Performance } from '@/lib/study/kinds/prediction-result';
import { isWithheld, type AnyPredictionResult } from '@/lib/study/results';
import type { Draft, NamedResult } from '../draft';
import type { Block, Inline } from '../model';
import { counted, joined, paragraph, present, prose, sentences } from '../prose';

type Prediction = NamedResult<AnyPredictionResult>;

const EVENTS = { one: 'event', many: 'events' };

const verdictOf = (of: Performance | NumberPerformance) =>
  'r2' in of ? numberVerdict(of.r2) : discriminationVerdict(of.auroc);

const hasLeak = ({ readiness }: AnyPredictionResult) => Boolean(readiness?.leaks.length);

function externalOf({ external }: AnyPredictionResult) {
  return external && !isWithheld(external) ? external : undefined;
}

export function modelsInAbstract({ predictions, plannedPredictions }: Draft): string | false {
  if (predictions.length === 0) return false;
  const names = predictions.flatMap(({ result }) =>
    result.leaderboard.map(({ model }) => modelName(result, model).toLowerCase()),
  );
  const ways = predictions.map(({ result }) =>
    result.validation?.kind === 'nested'
      ? 'by repeated nested cross-validation'
      : `in a test set of ${result.validation?.kind === 'time' ? 'later' : 'other'} patients`,
  );
  const second = predictions.some(({ result }) => externalOf(result))
    ? ['in a second dataset']
    : [];
  const predictors = new Set(plannedPredictions.flatMap(([, each]) => each.predictors));
  return `Candidate models (${formatList([...new Set(names)].sort())}) built from ${counted(predictors.size, 'predictor')} were compared by cross-validation, and the best was evaluated ${formatList([...new Set(ways), ...second])}.`;
}

export function performanceInAbstract(draft: Draft, prediction: Prediction): Inline[] {
  const { name, result } = prediction;
  const { model, test } = result.best;
  const measured = (of: Performance | NumberPerformance, inFull: boolean, ...place: string[]) => {
    const cite = citing(prediction, ...place);
    const auroc = inFull
      ? 'area under the receiver operating characteristic curve (AUROC)'
      : 'AUROC';
    const score =
      'r2' in of
        ? prose`an R² of ${cite(formatEstimate(of.r2), 'r2')}`
        : prose`an ${auroc} of ${cite(formatEstimate(of.auroc), 'auroc')}`;
    if (!of.calibrationSlope) return score;
    return prose`${score} and a calibration slope of ${cite(formatEstimate(of.calibrationSlope, 2), 'calibrationSlope')}`;
  };
  const chosen = citing(prediction)(modelName(result, model).toLowerCase(), 'best', 'model');
  const outcome = draft.predictions.length > 1 ? ` for ${draft.title(name)}` : '';
  const external = externalOf(result);
  const place = [...prediction.path, 'best', 'test'];
  const size = [draft.amount([...place, 'entries'], test.entries)];
  if (test.events !== null) size.push(draft.amount([...place, 'events'], test.events, EVENTS));
  const tested = result.validation?.kind === 'nested' ? '' : prose` (${joined(size, ', ')})`;
  return sentences(
    prose`In ${testedIn(result)}${tested}, the selected model${outcome} (${chosen}) had ${measured(test, true, 'best', 'test')}.`,
    external && prose`In the second dataset it had ${measured(external, false, 'external')}.`,
  );
}

export function verdictOn(draft: Draft, { name, result }: Prediction): string {
  const verdict = verdictOf(result.best.test);
  const external = externalOf(result);
  return present([
    draft.predictions.length === 1
      ? `${verdict}.`
      : `In ${draft.title(name)}, ${midSentence(verdict)}.`,
    external && `In the second dataset, ${midSentence(verdictOf(external))}.`,
    hasLeak(result) && 'A possible leak was flagged, so these figures may not hold.',
  ]).join(' ');
}

/** A model that ranks patients well can still give each of them the wrong figure. */
export function calibrationOn({ result }: Prediction): string | false {
  const { test } = result.best;
  if (hasLeak(result) || !isPromising(test)) return false;
  return 'r2' in test ? describeNumberCalibration(test) : describeCalibration(test);
}

export function nextStepForModels({ predictions }: Draft): string {
  const useful = predictions.filter(
    ({ result }) =>
      !hasLeak(result) && present([result.best.test, externalOf(result)]).every(isPromising),
  );
  if (useful.length === 0) return 'The results do not support clinical use.';
  return useful.every(({ result }) => externalOf(result))
    ? 'Evidence that acting on the model benefits patients is needed before any clinical use.'
    : 'Validation in other patients and settings, and evidence of benefit, are needed before any clinical use.';
}

function againstRegression({ result }: Prediction): string | false {
  const paired = result.comparisons?.find(({ against }) => against === 'logistic');
  if (!paired || isWithheld(paired)) return false;
  const { low, high } = paired.difference;
  const isBetter = result.kind === 'prediction' ? low > 0 : high < 0;
  const regression = modelName(result, 'logistic').toLowerCase();
  return isBetter
    ? `It did better than ${regression}, which is easier to interpret.`
    : `It was not shown to do better than ${regression}, which is easier to interpret.`;
}

export function modelFinding(draft: Draft, prediction: Prediction): Block {
  const { result } = prediction;
  const { test } = result.best;
  const verdict = verdictOn(draft, prediction);
  if (hasLeak(result) || !isPromising(test)) return paragraph(verdict);
  if ('r2' in test) {
    return paragraph(verdict, againstRegression(prediction), describeNumberCalibration(test));
  }
  const times = citing(prediction)(
    formatFixed(100 * test.auroc.estimate, 0),
    'best',
    'test',
    'auroc',
  );
  return paragraph(
    verdict,
    prose`Given one patient with the outcome and one without, the model would give the higher risk to the right one about ${times} times in 100, where guessing would manage 50.`,
    againstRegression(prediction),
    describeCalibration(test),
  );
}

export function modelLimitations({ predictions }: Draft): string | false {
  if (predictions.length === 0) return false;
  const results = predictions.map(({ result }) => result);
  const hasGroups = results.some(({ groups }) => groups?.some((group) => !isWithheld(group)));
  const period = results.every(({ validation }) => validation?.kind === 'time')
    ? ''
    : ' and period';
  return present([
    !results.every(externalOf) &&
      `Validation was internal: the patients who tested the model came from the same source${period} as those who trained it.`,
    hasGroups
      ? 'Performance was examined in a few groups only, which does not establish fairness.'
      : 'Performance in subgroups and fairness were not assessed.',
    'Benefit in practice was not tested, and a predictor’s usefulness does not show that it is a cause.',
    'The fitted model was not released, since it could give away its training records; running the study again on the same data rebuilds it.',
  ]).join(' ');
}
