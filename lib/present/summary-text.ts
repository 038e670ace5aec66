import type { LevelsSummary, NumberSummary, Precision } from '../study/results';
import {
  HIDDEN,
  NOT_AVAILABLE,
  formatAlike,
  formatCount,
  formatPercent,
  markApproximate,
} from './format';

/** "14 (14.1%)". The percentage comes from the two released counts, and goes when either is hidden. */
export function formatShare(
  part: number | null,
  whole: number | null,
  precision: Precision,
): string {
  const count = formatCount(part, precision);
  if (part === null || whole === null || whole === 0) return count;
  return `${count} (${formatPercent(part, whole, precision)})`;
}

/** "64.2 (15.8)" */
export function formatMeanSd({ n, mean, sd }: NumberSummary, precision: Precision): string {
  if (mean === null) return n === 0 ? NOT_AVAILABLE : HIDDEN;
  const [centre, spread] = formatAlike(sd === null ? [mean] : [mean, sd]);
  return markApproximate(spread ? `${centre} (${spread})` : `${centre}`, precision);
}

/** "65 [54, 76]" */
export function formatMedianIqr(summary: NumberSummary, precision: Precision): string {
  const { n, median, q1, q3 } = summary;
  if (median === null) return n === 0 ? NOT_AVAILABLE : HIDDEN;
  const [centre, low, high] = formatAlike(q1 === null || q3 === null ? [median] : [median, q1, q3]);
  return markApproximate(low ? `${centre} [${low}, ${high}]` : `${centre}`, precision);
}

/** Undefined when the summary does not list the level, and null when its count is hidden. */
export function countOfLevel(summary: LevelsSummary, level: string): number | null | undefined {
  return Object.hasOwn(summary.levels, level) ? summary.levels[level] : undefined;
}

const YES_OR_NO = new Map([
  ['true', 'yes'],
  ['false', 'no'],
  ['false or unknown', 'no or unknown'],
]);

export function levelName(level: string): string {
  return YES_OR_NO.get(level) ?? level;
}
