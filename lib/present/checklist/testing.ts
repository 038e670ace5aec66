// How a checklist did on patients whom it had not seen.
import { prose, sentences } from '../../documents/prose';
import type { CardComparison, Testing } from '../../study/kinds/checklist-result';
import { isWithheld } from '../../study/results';
import { formatCount, formatFixed, sentenceCase } from '../format';
import { AUROC_NOTE } from '../prediction/finding';
import { estimateRow } from '../statistics/forest';
import type { Finding } from '../statistics/model';
import { inSentence, partsOf } from '../statistics/numbers';
import { row, table } from '../statistics/tables';
import type { Checklist } from './building';
import { bandName, chosenRow, NOISY_COUNTS } from './card';

type Place = 'test' | 'external';

const MEASURES = [
  ['sensitivity', 'Sensitivity'],
  ['specificity', 'Specificity'],
  ['positivePredictiveValue', 'PPV'],
  ['negativePredictiveValue', 'NPV'],
] as const;

const POOLED = 'Scores that few patients have are pooled.';
const isPooled = ({ scores }: Testing) => scores.some(({ from, to }) => to > from);

function riskByScore(subject: Checklist, testing: Testing, place: Place, where: string) {
  const { scores, isApproximate } = testing;
  const caption = `Observed risk of ${subject.quoted(subject.result.outcome)} at each score, in ${where}`;
  const rows = scores.map((band, at) => {
    const count = (field: 'entries' | 'events') =>
      subject.fact(
        [place, 'scores', at, field],
        formatCount(band[field], isApproximate ? 'approximate' : 'exact'),
      );
    return row([
      subject.fact([place, 'scores', at, 'from'], `Score ${bandName(band)}`),
      count('entries'),
      count('events'),
      subject.cell([place, 'scores', at, 'risk'], band.risk, 'share'),
    ]);
  });
  const chart: Finding['chart'] = {
    type: 'forest',
    caption: `${caption}, with 95% confidence intervals.`,
    measure: 'Observed risk',
    isRatio: false,
    isShare: true,
    rows: scores.flatMap((band) =>
      band.risk ? estimateRow(`Score ${bandName(band)}`, band.risk, 'share') : [],
    ),
  };
  return {
    table: table(
      caption,
      ['Score', sentenceCase(subject.noun.many), 'Events', 'Risk (95% CI)'],
      rows,
      isPooled(testing) && POOLED,
      isApproximate && NOISY_COUNTS,
    ),
    chart: scores.length > 1 ? chart : null,
  };
}

export function scoresFinding(subject: Checklist): Finding {
  const { test } = subject.result;
  const ends = test.scores.flatMap((band, at) => {
    if (!band.risk) return [];
    const risk = subject.fact(['test', 'scores', at, 'risk'], partsOf(band.risk, 'share').centre);
    const score = subject.fact(['test', 'scores', at, 'from'], bandName(band));
    return [prose`${risk} at a score of ${score}`];
  });
  return {
    id: 'scores',
    title: 'Risk at each score',
    sentence:
      ends.length > 1
        ? prose`The observed risk was ${ends[0]!}, and ${ends.at(-1)!}.`
        : prose`The test set is too small to show the risk at different scores.`,
    ...riskByScore(subject, test, 'test', 'the test set'),
  };
}

export function thresholdsFinding(subject: Checklist): Finding | null {
  const { test, threshold, outcome } = subject.result;
  if (test.thresholds.length === 0) return null;
  const pointOf = ({ sensitivity, specificity }: Testing['thresholds'][number]) => ({
    falsePositiveRate: 1 - specificity!.estimate,
    sensitivity: sensitivity!.estimate,
  });
  const [chosen] = chosenRow(subject.result) ?? [];
  const rows = test.thresholds.map((each, at) =>
    row([
      subject.fact(
        ['test', 'thresholds', at, 'threshold'],
        `${each.threshold} or more${each === chosen ? ' (chosen)' : ''}`,
      ),
      ...MEASURES.map(([field]) =>
        subject.cell(['test', 'thresholds', at, field], each[field], 'share'),
      ),
    ]),
  );
  const ends = [0, 1].map((end) => ({ falsePositiveRate: end, sensitivity: end }));
  return {
    id: 'thresholds',
    title: 'Accuracy at each threshold',
    sentence: sentences(
      'A lower threshold misses fewer events, and raises more false alarms.',
      !chosen && 'The chosen threshold lies inside a pool of scores, so its figures are not shown.',
    ),
    table: table(
      'Accuracy of the checklist at each threshold, in the test set',
      ['Positive at', ...MEASURES.map(([, name]) => `${name} (95% CI)`)],
      rows,
      'PPV and NPV, positive and negative predictive values.',
      test.isApproximate && NOISY_COUNTS,
    ),
    chart: {
      type: 'roc',
      caption: `Receiver operating characteristic curve of the checklist for ${subject.quoted(outcome)}, in the test set.`,
      label: `AUROC ${inSentence(test.auroc, 'index')}`,
      points: [ends[0]!, ...test.thresholds.map(pointOf).reverse(), ends[1]!],
      cutOff: chosen ? { ...pointOf(chosen), label: `${threshold} or more` } : null,
    },
  };
}

function rivalName(
  subject: Checklist,
  { against, name }: Pick<CardComparison, 'against' | 'name'>,
) {
  if (against === 'logistic') return 'Logistic regression on every predictor';
  return against === 'model' ? `The best model of “${name}”` : subject.quoted(name);
}

function standing({ difference }: CardComparison): string {
  if (difference.low > 0) return 'did worse than';
  return difference.high < 0 ? 'did better than' : 'was not shown to differ from';
}

export function comparisonsFinding(subject: Checklist): Finding {
  const { comparisons, test } = subject.result;
  const rows = comparisons.flatMap((each, at) => {
    if (isWithheld(each)) return [];
    const { estimate, low, high } = each.difference;
    const [centre, from, to] = [estimate, low, high].map((value) => formatFixed(value, 3));
    return row([
      `${rivalName(subject, each)}${each.isReversed ? ', reversed' : ''}`,
      subject.count(['comparisons', at, 'entries'], each.entries),
      subject.cell(['comparisons', at, 'auroc'], each.auroc, 'index'),
      subject.fact(['comparisons', at, 'difference'], `${centre} (${from} to ${to})`),
    ]);
  });
  const own = row([
    'The checklist',
    subject.count(['test', 'entries'], test.entries),
    subject.cell(['test', 'auroc'], test.auroc, 'index'),
  ]);
  return {
    id: 'comparisons',
    title: 'Against models and other scores',
    sentence: sentences(
      ...comparisons.map((each) =>
        isWithheld(each)
          ? `${rivalName(subject, each)} is not shown. ${each.withheld}`
          : `${rivalName(subject, each)} ${standing(each)} the checklist.`,
      ),
    ),
    table: table(
      'The checklist and its rivals in the test set',
      ['Score', sentenceCase(subject.noun.many), 'AUROC (95% CI)', 'Checklist’s lead (95% CI)'],
      [own, ...rows],
      `Each lead is for the ${subject.noun.many} that have both scores.`,
      `${AUROC_NOTE}.`,
    ),
    chart: null,
  };
}

export function groupsFinding(subject: Checklist): Finding | null {
  const { groups } = subject.result;
  if (groups.length === 0) return null;
  const rows = groups.flatMap((group, at) => {
    if (isWithheld(group)) return [];
    const levels = group.levels.map((level, place) => {
      const path = ['groups', at, 'levels', place];
      return row(
        [
          subject.fact([...path, 'level'], level.level),
          subject.count([...path, 'entries'], level.entries),
          subject.count([...path, 'events'], level.events),
          subject.cell([...path, 'auroc'], level.auroc, 'index'),
          subject.cell([...path, 'sensitivity'], level.sensitivity, 'share'),
          subject.cell([...path, 'specificity'], level.specificity, 'share'),
        ],
        true,
      );
    });
    return [row([subject.label(group.variable)]), ...levels];
  });
  const hidden = groups.flatMap((group, at) =>
    isWithheld(group)
      ? [
          prose`${subject.quoted(group.variable)} is not shown. ${subject.fact(['groups', at, 'withheld'], group.withheld)}`,
        ]
      : [],
  );
  const measures = ['AUROC', 'Sensitivity', 'Specificity'].map((name) => `${name} (95% CI)`);
  return {
    id: 'groups',
    title: 'In groups of patients',
    sentence: sentences(
      rows.length > 0 && 'Groups are small, so some will seem to differ by chance.',
      ...hidden,
    ),
    table:
      rows.length > 0
        ? table(
            'The checklist in groups of the test set',
            ['Group', sentenceCase(subject.noun.many), 'Events', ...measures],
            rows,
          )
        : null,
    chart: null,
  };
}

export function externalFinding(subject: Checklist): Finding | null {
  const { external } = subject.result;
  if (!external) return null;
  const finding = { id: 'external', title: 'On a second dataset' };
  if (isWithheld(external)) {
    const reason = subject.fact(['external', 'withheld'], external.withheld);
    const sentence = prose`The checklist was not validated. ${reason}`;
    return { ...finding, sentence, table: null, chart: null };
  }
  const where = `“${external.dataset}”`;
  return {
    ...finding,
    sentence: prose`Applied unchanged to ${subject.amount(['external', 'entries'], external.entries)} in ${where}, the checklist had an AUROC of ${subject.estimate(['external', 'auroc'], external.auroc, 'index')}.`,
    ...riskByScore(subject, external, 'external', where),
  };
}
