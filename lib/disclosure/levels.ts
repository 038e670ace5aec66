import { differenceOfShares } from '../stats/standardised-difference';
import { compareCounts } from '../stats/tests';
import type { LevelsSummary } from '../study/results';
import { countsOfParts } from './counts';
import { isLarge, isSmall, type Policy } from './policy';
import { combine, type LevelCells, type LevelsTally } from './tally';
import {
  finiteOrNull,
  tooLittleVariation,
  withheldEverywhere,
  type DisclosedVariable,
  type Margins,
} from './variable';

/** The rows of a cross-table are the levels, by their places, and then the unknown values. */
function rowsOf({ levels, missing }: LevelCells) {
  return [...levels, missing];
}

export function discloseLevels(
  tally: LevelsTally,
  margins: Margins,
  policy: Policy,
): DisclosedVariable {
  const { levels } = tally.overall;
  const varies = levels.length > 1 && levels.every((level) => isLarge(level, policy));
  if (policy.access !== 'open' && !varies) {
    return withheldEverywhere(tooLittleVariation(policy), margins);
  }

  const hidden = hiddenRows(tally, policy);
  const overall = summarise(tally, tally.overall, margins.overall, new Set(), policy);
  const groups = margins.groups.map(({ entries }, place) =>
    summarise(tally, tally.groups[place]!, entries, hidden, policy),
  );
  if (!margins.compare) return { overall, groups };

  // Given the margins, a test statistic is one more equation in the hidden cells.
  const mayCompare = policy.access !== 'exploring' && hidden.size === 0;
  const comparison = mayCompare ? compare(tally, margins) : { p: null, smd: null };
  return { overall: { ...overall, ...comparison }, groups };
}

/**
 * A row's total is known, so a small cell hides its whole row. A group's total is known too, so
 * more rows follow, smallest first, until what is hidden in each group is itself large.
 */
function hiddenRows({ type, overall, groups }: LevelsTally, policy: Policy): Set<number> {
  const totals = rowsOf(overall);
  const columns = groups.map(rowsOf);
  const missingRow = totals.length - 1;
  const rows = [...totals.keys()].filter((row) => totals[row]!.entries > 0);

  const hidden = new Set(
    rows.filter((row) =>
      columns.some((cells) =>
        row === missingRow ? isSmall(cells[row]!, policy) : !isLarge(cells[row]!, policy),
      ),
    ),
  );
  if (hidden.size === 0) return hidden;

  const isCovered = () =>
    columns.every((cells) => isLarge(combine([...hidden].map((row) => cells[row]!)), policy));
  // A yes/no variable's "yes" comes first, and is the row that readers want.
  const spare =
    type === 'boolean'
      ? rows.toReversed()
      : rows.toSorted((a, b) => totals[a]!.entries - totals[b]!.entries);
  for (const row of spare) {
    if (isCovered()) break;
    hidden.add(row);
  }
  return hidden;
}

function summarise(
  { type, labels, includesUnknown }: LevelsTally,
  cells: LevelCells,
  entries: number,
  hidden: Set<number>,
  policy: Policy,
): LevelsSummary {
  const rows = rowsOf(cells);
  const rest = combine(rows.filter((_, row) => hidden.has(row)));
  const shown = [...rows.keys()].filter((row) => !hidden.has(row));
  const counts = countsOfParts([...shown.map((row) => rows[row]!), rest], entries, policy);
  const countByRow = new Map(shown.map((row, place) => [row, counts?.[place]]));

  const nobodyIsMissing = cells.missing.entries === 0 && !hidden.has(labels.length);
  const missing = nobodyIsMissing ? 0 : (countByRow.get(labels.length) ?? null);
  return {
    type,
    n: missing === null ? null : entries - missing,
    missing: includesUnknown ? null : missing,
    levels: Object.fromEntries(labels.map((label, row) => [label, countByRow.get(row) ?? null])),
  };
}

function compare({ groups }: LevelsTally, margins: Margins) {
  const table = groups
    .filter((_, place) => margins.groups[place]!.shown)
    .map(({ levels }) => levels.map(({ entries }) => entries));
  const smd = table.length === 2 ? finiteOrNull(differenceOfShares(table[0]!, table[1]!)) : null;
  return { p: null, ...compareCounts(table), smd };
}
