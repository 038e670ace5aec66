import type { Inline } from '../../documents/model';
import {
  present,
  prose,
  sentences,
  series,
  strong,
  type Optional,
  type Phrase,
} from '../../documents/prose';
import type {
  Comparison,
  GroupLevel,
  NumberComparison,
  NumberGroupLevel,
} from '../../study/kinds/prediction-result';
import { isWithheld } from '../../study/results';
import {
  formatCount,
  formatEstimate,
  formatFixed,
  formatNumber,
  formatP,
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
  quoted,
  shareCell,
  tableOf,
  testedIn,
  type Cite,
  type Finding,
  type Subject,
} from './finding';
import { modelName } from './search';

type Level = (GroupLevel | NumberGroupLevel) & { cite: Cite };

/** A group's predicted risk must be out by this share of the observed, as well as outside its interval. */
const MATERIAL_ERROR = 0.2;

function spreadInWords(by: string, levels: Level[]): Inline[] {
  const scored = levels
    .flatMap((level) => {
      const score = 'mae' in level ? level.mae : level.auroc;
      return score ? [{ ...level, score }] : [];
    })
    .sort((a, b) => a.score.estimate - b.score.estimate);
  const [least, most] = [scored[0], scored.at(-1)];
  if (!least || !most || least === most)
    return prose`By ${by}, the groups were too small to compare.`;
  const isError = 'mae' in least;
  const end = ({ score, level, cite }: typeof least) =>
    prose`${isError ? cite(formatNumber(score.estimate), 'mae') : cite(formatFixed(score.estimate, 3), 'auroc')} for ${cite(`“${level}”`, 'level')}`;
  const differ = scored.some((a) => scored.some((b) => a.score.high < b.score.low));
  const verdict = differ ? 'and some groups clearly differed' : 'but all the intervals overlapped';
  return prose`By ${by}, the ${isError ? 'mean absolute error' : 'AUROC'} ranged from ${end(least)} to ${end(most)}, ${verdict}.`;
}

/** Above 0 if the predictions were clearly too high, and below 0 if clearly too low. */
function errorOf(level: Level): number {
  if ('bias' in level) {
    const { bias, mae } = level;
    const isClear = bias.low * bias.high > 0;
    return isClear && Math.abs(bias.estimate) > MATERIAL_ERROR * mae.estimate ? -bias.estimate : 0;
  }
  const { predicted, observed } = level;
  const error = predicted - observed.estimate;
  const isClear = predicted < observed.low || predicted > observed.high;
  return isClear && Math.abs(error) > MATERIAL_ERROR * observed.estimate ? error : 0;
}

function errorsInWords(levels: Level[]): Inline[] | false {
  const faults = (['high', 'low'] as const).flatMap((way) => {
    const own = levels.filter((level) => Math.sign(errorOf(level)) === (way === 'high' ? 1 : -1));
    const names = own.map(({ level, cite }) => cite(`“${level}”`, 'level'));
    return own.length > 0 ? [prose`too ${way} for ${series(names)}`] : [];
  });
  return faults.length > 0 && prose`Predictions were ${series(faults)}.`;
}

function levelRow(level: Level): Phrase[] {
  const { cite } = level;
  if ('mae' in level) {
    return [
      level.level,
      cite(formatCount(level.entries), 'entries'),
      cite(amountCell(level.mae), 'mae'),
      cite(amountCell(level.bias), 'bias'),
    ];
  }
  const brief = (field: 'sensitivity' | 'specificity') =>
    cite(shareCell(level[field]).replace(/ \(.*/, ''), field);
  return [
    level.level,
    prose`${cite(formatCount(level.events), 'events')}/${cite(formatCount(level.entries), 'entries')}`,
    cite(estimateCell(level.auroc), 'auroc'),
    cite(formatShareOf(level.predicted), 'predicted'),
    cite(formatShareOf(level.observed.estimate), 'observed'),
    brief('sensitivity'),
    brief('specificity'),
  ];
}

export function groupsFinding(subject: Subject): Finding | null {
  const { result, noun } = subject;
  if (!result.groups?.length) return null;
  const groups = result.groups.map((group, place) => ({
    by: quoted(subject, group.variable),
    heading: sentenceCase(subject.label(group.variable)),
    withheld: isWithheld(group) && group.withheld,
    levels: (isWithheld(group) ? [] : group.levels).map((level, at): Level => ({
      ...level,
      cite: citing(subject, 'groups', place, 'levels', at),
    })),
  }));
  const shown = groups.filter(({ withheld }) => !withheld);
  const isRisk = result.kind === 'prediction';
  const table = tableOf({
    caption: `Performance by group in ${testedIn(result)}`,
    words: ['Group'],
    figures: isRisk
      ? ['Events/total', 'AUROC (95% CI)', 'Predicted', 'Observed', 'Sensitivity', 'Specificity']
      : [sentenceCase(noun.many), 'Mean absolute error (95% CI)', 'Mean error (95% CI)'],
    rows: shown.flatMap(({ heading, levels }) => [
      [strong(heading)],
      ...levels.map((level) => ({ indented: levelRow(level) })),
    ]),
    note: isRisk
      ? `Predicted and observed are mean risks. Sensitivity and specificity are at the chosen threshold; a dash stands where they cannot be shown. ${AUROC_NOTE}; CI, confidence interval.`
      : 'The mean error is observed less predicted. CI, confidence interval.',
  });
  return {
    title: 'Performance by group',
    sentence: sentences(
      ...groups.flatMap(({ by, withheld, levels }): Optional<Phrase>[] =>
        withheld
          ? [`Performance by ${by} is not shown. ${withFullStop(withheld)}`]
          : [spreadInWords(by, levels), errorsInWords(levels)],
      ),
    ),
    table: shown.length > 0 ? table : null,
  };
}

function comparisonInWords(rival: string, of: Comparison | NumberComparison, cite: Cite): Inline[] {
  const { difference } = of;
  const isError = 'rmse' in of;
  const isClear = difference.low * difference.high > 0;
  const way = difference.estimate > 0 === isError ? 'worse' : 'better';
  const verdict = isClear ? `did ${way} than` : 'was not shown to do better than';
  const figures = isError
    ? prose`whose root mean squared error was ${cite(formatNumber(of.rmse.estimate), 'rmse')}: the difference was ${cite(amountInSentence(difference), 'difference')}`
    : prose`whose AUROC was ${cite(formatFixed(of.auroc.estimate, 3), 'auroc')}: the difference was ${cite(formatEstimate(difference), 'difference')}`;
  return prose`The model ${verdict} ${rival}, ${figures}.`;
}

function comparisonRow(rival: string, of: Comparison | NumberComparison, cite: Cite): Phrase[] {
  const figures =
    'rmse' in of
      ? (['rmse', 'modelRmse', 'difference'] as const).map((key) => cite(amountCell(of[key]), key))
      : (['auroc', 'modelAuroc', 'difference'] as const).map((key) =>
          cite(estimateCell(of[key]), key),
        );
  return [
    `${sentenceCase(rival)}${'isReversed' in of && of.isReversed ? ' (lower is worse)' : ''}`,
    cite(formatCount(of.entries), 'entries'),
    ...figures,
    cite(formatP(of.difference.p), 'difference', 'p'),
  ];
}

export function comparisonFinding(subject: Subject): Finding | null {
  const { result, noun } = subject;
  if (!result.comparisons) return null;
  const regression = modelName(result, 'logistic').toLowerCase();
  const rivals = result.comparisons.map((of, place) => ({
    of,
    cite: citing(subject, 'comparisons', place),
    name: of.against === 'logistic' ? regression : subject.label(of.name),
    inSentence: of.against === 'logistic' ? regression : quoted(subject, of.name),
  }));
  const rows = rivals.flatMap(({ of, name, cite }) =>
    isWithheld(of) ? [] : [comparisonRow(name, of, cite)],
  );
  const measure = result.kind === 'prediction' ? 'AUROC' : 'RMSE';
  const table = tableOf({
    caption: `The model against simpler alternatives in ${testedIn(result)}`,
    words: ['Alternative'],
    figures: [sentenceCase(noun.many), `Its ${measure}`, `Model’s ${measure}`, 'Difference', 'P'],
    rows,
    note: `Each line compares the two on the same ${noun.many}. Brackets hold 95% confidence intervals. ${result.kind === 'prediction' ? AUROC_NOTE : 'RMSE, root mean squared error'}.`,
  });
  const isRegression =
    result.best.model === 'logistic' && rivals.every(({ of }) => of.against !== 'logistic');
  const hadRivals = result.leaderboard.some(({ model }) => model !== 'logistic');
  const parts = present([
    isRegression &&
      `The selected model was itself ${regression}: nothing more complex was ${hadRivals ? 'needed' : 'tried'}.`,
    ...rivals.map(({ of, inSentence, cite }) =>
      isWithheld(of)
        ? `The comparison with ${inSentence} is not shown. ${withFullStop(of.withheld)}`
        : comparisonInWords(inSentence, of, cite),
    ),
  ]);
  if (parts.length === 0) return null;
  return {
    title: 'Against simpler alternatives',
    sentence: sentences(...parts),
    table: rows.length > 0 ? table : null,
  };
}
