import { prose, sentences, series } from '../../documents/prose';
import type { Explanation } from '../../study/kinds/prediction-result';
import { formatAlike, formatNumber, formatPercent, sentenceCase } from '../format';
import { citing, quoted, tableOf, type Finding, type Subject } from './finding';
import { hasSkill } from '../verdict';

export const SCALE_NAMES: Record<Explanation['scale'], string> = {
  logOdds: 'log odds',
  risk: 'risk',
  outcome: 'the outcome’s unit',
};

export const TOP_FEATURES = 15;
const MOST_NAMED = 3;

export function importanceFinding(subject: Subject): Finding | null {
  const { explanation } = subject.result;
  if (!explanation) return null;
  const title = 'What the model relies on';
  const used = explanation.features.filter(({ importance }) => importance > 0);
  if (used.length === 0) {
    return { title, sentence: prose`No predictor’s contribution could be shown.`, table: null };
  }
  const total = used.reduce((sum, { importance }) => sum + importance, 0);
  const shown = used.slice(0, TOP_FEATURES);
  const cite = citing(subject, 'explanation', 'features');
  const share = (place: number) =>
    cite(formatPercent(shown[place]!.importance, total), place, 'importance');
  const leading = shown
    .slice(0, MOST_NAMED)
    .map(({ name }, place) => prose`${quoted(subject, name)} (${share(place)})`);
  return {
    title,
    sentence: sentences(
      prose`By their share of all SHAP values, the model relied most on ${series(leading)}.`,
      hasSkill(subject.result)
        ? 'This describes the model, not what causes the outcome.'
        : 'As the model was not shown to predict anything, this order may be noise.',
    ),
    table: tableOf({
      caption: 'Importance of the predictors in the selected model',
      words: ['Predictor'],
      figures: ['Mean absolute SHAP value', 'Share'],
      rows: shown.map(({ name, importance }, place) => [
        sentenceCase(subject.label(name)),
        cite(formatNumber(importance), place, 'importance'),
        share(place),
      ]),
      note: `A SHAP value is how far a predictor moves one prediction from the average, in ${SCALE_NAMES[explanation.scale]}.`,
    }),
  };
}

/** A step against the trend of under a tenth of the whole range does not break it. */
function trendOf(effects: number[]): 'rose' | 'fell' | undefined {
  const slack = (Math.max(...effects) - Math.min(...effects)) / 10;
  const steps = effects.slice(1).map((effect, place) => effect - effects[place]!);
  const overall = effects.at(-1)! - effects[0]!;
  if (overall > 5 * slack && steps.every((step) => step >= -slack)) return 'rose';
  return overall < -5 * slack && steps.every((step) => step <= slack) ? 'fell' : undefined;
}

export function dependenceFinding(subject: Subject, name: string): Finding | null {
  const { explanation, kind } = subject.result;
  const place = explanation?.features.findIndex((each) => each.name === name) ?? -1;
  const feature = explanation?.features[place];
  if (!explanation || !feature || feature.dependence.length < 2) return null;

  const { dependence, isOrdered } = feature;
  const what = kind === 'prediction' ? 'Predicted risk' : 'The prediction';
  const known = dependence.filter(({ label }) => label !== 'Unknown');
  const trend = isOrdered && known.length > 1 && trendOf(known.map(({ effect }) => effect));
  const byEffect = dependence.toSorted((a, b) => b.effect - a.effect);
  const [highest, lowest] = [byEffect[0]!, byEffect.at(-1)!];
  const cite = citing(subject, 'explanation', 'features', place, 'dependence');
  const level = (bin: typeof highest) => cite(`“${bin.label}”`, dependence.indexOf(bin), 'label');
  const effects = formatAlike(dependence.map(({ effect }) => effect));
  return {
    title: sentenceCase(subject.label(name)),
    sentence: trend
      ? prose`${what} ${trend} as ${quoted(subject, name)} rose.`
      : prose`${what} was raised most where ${quoted(subject, name)} was ${level(highest)}, and lowered most where it was ${level(lowest)}.`,
    table: tableOf({
      caption: `Mean SHAP value by ${quoted(subject, name)}, in ${SCALE_NAMES[explanation.scale]}`,
      words: ['Value'],
      figures: ['Mean SHAP value'],
      rows: dependence.map(({ label }, at) => [label, cite(effects[at]!, at, 'effect')]),
    }),
  };
}
