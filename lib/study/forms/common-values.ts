import { POOLED_LABEL } from '../../disclosure/pooling';
import type { LevelsSummary } from '../results';

const WITH_UNKNOWN = / or unknown$/;
const WITH_RARE = / or a rare value$/;

/**
 * The values that a released summary's lines are named after, commonest first. The gate adds "or
 * unknown" to one line at most, and says when it has, so a real "Other or unknown" stays whole.
 */
export function commonValues({ levels, n, missing }: LevelsSummary): string[] {
  let lines = Object.keys(levels).sort((a, b) => (levels[b] ?? 0) - (levels[a] ?? 0));
  if (missing === null && n !== null) {
    const isPlainWhich = lines.filter((line) => WITH_UNKNOWN.test(line)).length === 1;
    lines = isPlainWhich
      ? lines.map((line) => line.replace(WITH_UNKNOWN, ''))
      : lines.filter((line) => !WITH_UNKNOWN.test(line));
  }
  return lines.map((line) => line.replace(WITH_RARE, '')).filter((line) => line !== POOLED_LABEL);
}
