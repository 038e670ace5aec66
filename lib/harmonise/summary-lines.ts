import type { Column } from '../dataset/mapping';
import { formatCount } from '../present/format';
import { formatMeanSd, formatMedianIqr, levelName } from '../present/summary-text';
import type { LevelsSummary, NumberSummary, Precision } from '../study/results';
import type { Rule } from './recipe';

const WHETHER_TIMED = new Map([
  ['true', 'Known'],
  ['false', 'Missing'],
  ['false or unknown', 'Missing'],
]);

/** "1 (Yes)" where a dictionary says what a code means. */
export function levelWords(
  level: string,
  { valueLabels = {} }: Pick<Column, 'valueLabels'>,
): string {
  return Object.hasOwn(valueLabels, level) ? `${level} (${valueLabels[level]})` : level;
}

/** A rule's results in its own order, so that each stands beside the value that it came from. */
export function resultsOf(rule: Rule | undefined): string[] {
  if (rule?.kind === 'cut') return rule.classes;
  return rule?.kind === 'recode' ? rule.levels.map(({ to }) => to) : [];
}

/** A released summary as labelled figures. A time is summarised by whether there is one. */
export function summaryLines(
  summary: NumberSummary | LevelsSummary,
  precision: Precision,
  column: Partial<Pick<Column, 'type' | 'valueLabels'>> = {},
  order: string[] = [],
): { label: string; figure: string }[] {
  const missing = { label: 'Missing', figure: formatCount(summary.missing, precision) };
  if (summary.type === 'number') {
    return [
      { label: 'Known', figure: formatCount(summary.n, precision) },
      { label: 'Mean (SD)', figure: formatMeanSd(summary, precision) },
      { label: 'Median [IQR]', figure: formatMedianIqr(summary, precision) },
      missing,
    ];
  }
  const nameOf = (level: string) => {
    if (column.type === 'time') return WHETHER_TIMED.get(level) ?? level;
    return summary.type === 'boolean' ? levelName(level) : levelWords(level, column);
  };
  const rank = ([level]: [string, unknown]) =>
    order.includes(level) ? order.indexOf(level) : order.length;
  const ordered = Object.entries(summary.levels).sort((a, b) => rank(a) - rank(b));
  const levels = ordered.map(([level, count]) => ({
    label: nameOf(level),
    figure: formatCount(count, precision),
  }));
  return column.type === 'time' ? levels : [...levels, missing];
}
