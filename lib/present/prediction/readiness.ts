import { present, prose, sentences, series } from '../../documents/prose';
import { ASSUMED_SHARE_EXPLAINED } from '../../stats/sample-size';
import type { Leak, Readiness } from '../../study/kinds/readiness';
import { formatCount, formatFixed, formatPercent, sentenceCase } from '../format';
import { citing, quoted, tableOf, type Finding, type Subject } from './finding';
import { formatShare } from '../summary-text';

type Checked = Subject<Readiness>;

const STRONG_CORRELATION = 0.8;
const MOST_PAIRS = 10;
const MOST_NAMED = 3;

export function sampleSizeFinding(subject: Pick<Checked, 'path' | 'result'>): Finding {
  const { training, sampleSize, predictors, outcomeType } = subject.result;
  const cite = citing(subject);
  const own = citing(subject, 'sampleSize');
  const required = own(formatCount(sampleSize.required), 'required');
  const parameters = own(formatCount(sampleSize.parameters), 'parameters');
  const count = cite(formatCount(predictors.length), 'predictors');
  const patients = cite(formatCount(training.patients), 'training', 'patients');
  const ratio = (field: 'eventsPerPredictor' | 'eventsPerParameter') => {
    const value = sampleSize[field];
    return value === null ? null : own(formatFixed(value, 1), field);
  };
  const [perPredictor, perParameter] = [ratio('eventsPerPredictor'), ratio('eventsPerParameter')];
  const had =
    training.patients === null ? 'The number available' : prose`The ${patients} available`;
  const verb = training.patients === null ? 'was' : 'were';
  return {
    title: 'Sample size',
    sentence: sentences(
      prose`The candidate predictors take ${parameters} ${sampleSize.parameters === 1 ? 'parameter' : 'parameters'} in a regression, for which Riley’s criteria ask for at least ${required} training patients.`,
      prose`${had} ${verb} ${sampleSize.isEnough ? 'enough' : 'too few, so a model is likely to be overfitted'}.`,
      perPredictor && prose`There were ${perPredictor} events for each predictor.`,
    ),
    table: tableOf({
      caption: 'Size of the training set against the number of predictors',
      words: ['Measure'],
      figures: ['Value'],
      rows: present([
        ['Training patients', patients],
        ['Riley’s minimum', required],
        outcomeType === 'binary' && [
          'Outcome events',
          cite(formatCount(training.events), 'training', 'events'),
        ],
        ['Candidate predictors', count],
        ['Parameters', parameters],
        perPredictor && ['Events per predictor', perPredictor],
        perParameter && ['Events per parameter', perParameter],
      ]),
      note: `The minimum assumes that a model explains ${100 * ASSUMED_SHARE_EXPLAINED}% of what could be explained. It is a floor for regression; trees usually need more. A category takes a parameter for each level after the first.`,
    }),
  };
}

export function missingnessFinding(subject: Checked): Finding {
  const { predictors, entries } = subject.result;
  const incomplete = predictors
    .map((predictor, place) => ({ ...predictor, cite: citing(subject, 'predictors', place) }))
    .filter(({ missing }) => missing !== 0)
    .sort((a, b) => (b.missing ?? 0) - (a.missing ?? 0));
  const title = 'Missing values';
  if (incomplete.length === 0) {
    return { title, sentence: prose`No predictor had a missing value.`, table: null };
  }
  const worst = incomplete
    .filter(({ missing }) => missing !== null)
    .slice(0, MOST_NAMED)
    .map(
      ({ name, missing, cite }) =>
        prose`${quoted(subject, name)} (${cite(formatPercent(missing, entries), 'missing')})`,
    );
  const isAnyHidden = incomplete.some(({ missing }) => missing === null);
  return {
    title,
    sentence: sentences(
      worst.length > 0 && prose`Values were most often missing for ${series(worst)}.`,
      isAnyHidden && 'Some counts of missing values are hidden to protect small groups.',
      `No ${subject.noun.one} was left out for a missing predictor.`,
    ),
    table: tableOf({
      caption: 'Missing values of the candidate predictors in the cohort',
      words: ['Predictor'],
      figures: ['Missing'],
      rows: incomplete.map(({ name, missing, cite }) => [
        sentenceCase(subject.label(name)),
        cite(formatShare(missing, entries, 'exact'), 'missing'),
      ]),
      note: incomplete.length < predictors.length ? 'The other predictors were complete.' : '',
    }),
  };
}

export function distributionFinding(subject: Checked, name: string): Finding | null {
  const { predictors, entries } = subject.result;
  const place = predictors.findIndex((each) => each.name === name);
  const predictor = predictors[place];
  if (!predictor) return null;
  const title = sentenceCase(subject.label(name));
  const { bars, isApproximate, missing } = predictor;
  if (bars.length === 0) {
    const sentence = prose`Too few patients had a value of ${quoted(subject, name)}, or nearly all had the same one.`;
    return { title, sentence, table: null };
  }
  const cite = citing(subject, 'predictors', place);
  const precision = isApproximate ? 'approximate' : 'exact';
  const share = (at: number) =>
    cite(formatShare(bars[at]!.entries, entries, precision), 'bars', at, 'entries');
  const tallest = bars.reduce(
    (best, bar, at) => (bar.entries > bars[best]!.entries ? at : best),
    0,
  );
  const unknown = missing ? cite(formatShare(missing, entries, 'exact'), 'missing') : null;
  return {
    title,
    sentence: prose`The largest group was “${bars[tallest]!.label}”, with ${share(tallest)} of the ${subject.noun.many}${unknown ? prose`; ${unknown} had no value` : ''}.`,
    table: tableOf({
      caption: `Distribution of ${quoted(subject, name)} in the cohort`,
      words: ['Value'],
      figures: [sentenceCase(subject.noun.many)],
      rows: present([
        ...bars.map(({ label }, at) => [label, share(at)]),
        unknown && ['Unknown', unknown],
      ]),
    }),
  };
}

export function correlationFinding(subject: Checked): Finding {
  const title = 'Correlations';
  const pairs = subject.result.correlations.slice(0, MOST_PAIRS).map((pair, place) => ({
    ...pair,
    cited: citing(subject, 'correlations', place)(formatFixed(pair.r, 2), 'r'),
  }));
  const [top] = pairs;
  if (!top) {
    const sentence = prose`There was no pair of numeric or yes/no predictors whose correlation could be shown.`;
    return { title, sentence, table: null };
  }
  return {
    title,
    sentence: sentences(
      prose`The most closely correlated predictors were ${quoted(subject, top.first)} and ${quoted(subject, top.second)} (Spearman’s correlation ${top.cited}).`,
      Math.abs(top.r) >= STRONG_CORRELATION
        ? 'Predictors so alike carry much the same information, and share their importance between them.'
        : 'No two were close enough to stand in for each other.',
    ),
    table: tableOf({
      caption: 'The most closely correlated predictors',
      words: ['Predictor', 'With'],
      figures: ['Correlation'],
      rows: pairs.map(({ first, second, cited }) => [
        sentenceCase(subject.label(first)),
        sentenceCase(subject.label(second)),
        cited,
      ]),
      note: 'Spearman’s rank correlation, among numeric and yes/no predictors.',
    }),
  };
}

const CAUSES: Record<Leak['cause'], string> = {
  value: 'Its value all but gives the outcome',
  missingness: 'Whether it was recorded all but gives the outcome',
  identifier: 'It looks like an identifier',
};

export function leakFinding(subject: Checked): Finding {
  const { leaks } = subject.result;
  const title = 'Leakage';
  if (leaks.length === 0) {
    const sentence = prose`The screen for leakage found no predictor that all but gave the outcome, by its value or by being recorded, and none that looked like an identifier. It cannot catch a weaker leak.`;
    return { title, sentence, table: null };
  }
  const names = series(leaks.map(({ name }) => quoted(subject, name)));
  return {
    title,
    sentence: prose`The screen for leakage flagged ${names}. A model that uses ${leaks.length === 1 ? 'it' : 'them'} may look far better here than it could ever be in practice.`,
    table: tableOf({
      caption: 'Predictors flagged by the screen for leakage',
      words: ['Predictor', 'Why'],
      figures: [],
      rows: leaks.map(({ name, cause }) => [sentenceCase(subject.label(name)), CAUSES[cause]]),
    }),
  };
}
