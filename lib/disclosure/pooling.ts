import { isLarge, isSmall, type Threshold } from './policy';
import { combine, type Tally } from './tally';

export const POOLED_LABEL = 'Rare values (pooled)';
/** Past this many, the rarest levels are pooled even on an open dataset. */
export const MAX_LEVELS = 1000;

export interface Level {
  label: string;
  tally: Tally;
}

/** One line of a table, and the levels that it counts, by their places in the list given. */
export interface Line {
  label: string;
  levels: number[];
  includesUnknown: boolean;
}

/**
 * The lines that a variable is counted in. A hidden cell would come back from any total, so none is
 * left over: rare levels are pooled, label and all, and a pool or a set of unknown values that is
 * still too small joins another line, whose label then says so.
 */
export function poolLevels(
  type: 'boolean' | 'category',
  levels: Level[],
  missing: Tally,
  policy: Threshold,
): Line[] {
  const lines = type === 'boolean' ? levels.map(lineOf) : poolRare(levels, policy);
  if (!isSmall(missing, policy)) return lines;

  const host = type === 'boolean' ? lines.find(({ label }) => label === 'false') : lines.at(-1);
  return lines.map((line) =>
    line === host ? { ...line, label: `${line.label} or unknown`, includesUnknown: true } : line,
  );
}

function lineOf({ label }: Level, place: number): Line {
  return { label, levels: [place], includesUnknown: false };
}

/** Commonest first, with any pool last. */
function poolRare(levels: Level[], policy: Threshold): Line[] {
  const tallyOf = (line: Line) => levels[line.levels[0]!]!.tally;
  const present = levels
    .map(lineOf)
    .filter((line) => tallyOf(line).entries > 0)
    .sort((a, b) => tallyOf(b).patients - tallyOf(a).patients || (a.label < b.label ? -1 : 1));

  const common = present
    .filter((line) => isLarge(tallyOf(line), policy) && line.label !== POOLED_LABEL)
    .slice(0, MAX_LEVELS);
  const kept = new Set(common);
  const rare = present.filter((line) => !kept.has(line));
  if (rare.length === 0) return common;

  const pool = rare.flatMap((line) => line.levels);
  const host = isLarge(combine(rare.map(tallyOf)), policy) ? undefined : common.pop();
  return [
    ...common,
    {
      label: host ? `${host.label} or a rare value` : POOLED_LABEL,
      levels: [...(host?.levels ?? []), ...pool],
      includesUnknown: false,
    },
  ];
}

const collator = new Intl.Collator('en', { numeric: true });

/** By label with the pool last, since an order by size would say more than noisy counts do. */
export function inReadingOrder(lines: Line[]): Line[] {
  const isPool = (line: Line) => Number(line.label.startsWith(POOLED_LABEL));
  return lines.toSorted((a, b) => isPool(a) - isPool(b) || collator.compare(a.label, b.label));
}

/** The value of the data that a released line is named after, if it is named after one. */
export function valueOfLine(label: string): string | null {
  const value = label.replace(/( or a rare value)?( or unknown)?$/, '');
  return value === POOLED_LABEL ? null : value;
}
