import { binLabel } from '../catalogue/bins';
import type { Distribution, Period, ReleasedColumn } from '../catalogue/profile';
import type { ColumnTally, HistogramShape, LevelsShape, SpanTally } from '../catalogue/tally';
import { formatDate } from '../present/format';
import { countOf, countsOfParts, ROUNDING, smallestCount } from './counts';
import { quartileFigures } from './figures';
import { isLarge, isSmall, type Policy, type Threshold } from './policy';
import { inReadingOrder, poolLevels, valueOfLine } from './pooling';
import { precisionOf } from './study';
import { combine, type Tally } from './tally';

/** The sets that a distribution counts, and how it reads once their counts are released. */
interface Layout {
  parts: Tally[];
  withCounts(counts: number[]): Distribution;
}

function withheld(reason: string) {
  return { kind: 'withheld', reason } as const;
}

export function withheldColumn(name: string, reason: string, policy: Threshold): ReleasedColumn {
  const precision = precisionOf(policy);
  return { name, precision, rows: null, missing: null, distribution: withheld(reason) };
}

/** The rules of a study's Table 1 while exploring, for one column of a whole table. */
export function discloseColumn(name: string, tally: ColumnTally, policy: Policy): ReleasedColumn {
  const { all, known, missing, shape } = tally;
  const { minimumCell } = policy;
  if (!isLarge(all, policy)) {
    return withheldColumn(name, `Fewer than ${minimumCell} patients are in this table.`, policy);
  }
  const rows = countOf(all, policy);
  const column = { name, precision: precisionOf(policy), rows };
  if (!isLarge(known, policy)) {
    const reason = `Empty, or filled for fewer than ${minimumCell} patients.`;
    return { ...column, missing: null, distribution: withheld(reason) };
  }
  if (known.entries === 0) return { ...column, missing: rows, distribution: withheld('Empty.') };

  // A few missing values are counted in one of the parts, so that no total gives them back.
  const fewMissing = isSmall(missing, policy);
  const [filled, unfilled] = fewMissing
    ? [rows, null]
    : (countsOfParts([known, missing], rows, policy) ?? []);
  const counted = { ...column, missing: unfilled ?? null };
  if (shape.kind === 'unread') return { ...counted, distribution: withheld(shape.reason) };

  const { parts, withCounts } =
    shape.kind === 'levels' ? layLevels(shape, missing, policy) : layBins(shape, missing, policy);
  const varies = parts.length > 1 && parts.every((part) => isLarge(part, policy));
  const mayShow = filled !== undefined && (varies || policy.access === 'open');
  const counts = mayShow ? countsOfParts(parts, filled, policy) : null;
  // One wording for constant, nearly constant and all rare, so that it does not tell them apart.
  const reason = 'Not shown: nearly all its values are the same, or too few patients have each.';
  return { ...counted, distribution: counts ? withCounts(counts) : withheld(reason) };
}

function layLevels({ type, levels }: LevelsShape, missing: Tally, policy: Policy): Layout {
  const pooled = poolLevels(type, levels, missing, policy);
  const lines = type === 'boolean' ? pooled : inReadingOrder(pooled);
  const own = lines.map((line) => combine(line.levels.map((place) => levels[place]!.tally)));
  const parts = own.map((tally, place) =>
    lines[place]!.includesUnknown ? combine([tally, missing]) : tally,
  );
  return {
    parts,
    withCounts: (counts) => ({
      kind: 'levels',
      levels: lines.map(({ label, levels: [first] }, place) => ({
        label,
        value: valueOfLine(label) === null ? null : levels[first!]!.label,
        rows: counts[place]!,
      })),
    }),
  };
}

interface Bin {
  from: number | null;
  to: number | null;
  tally: Tally;
}

/** Each bin takes in its neighbours until it is large, and what is left over joins the last. */
function mergeSmallBins({ edges, bins }: HistogramShape, policy: Policy): Bin[] {
  // With less to spare, the least counts that may be shown could add up to more than the total.
  const fewestRows = policy.access === 'open' ? 0 : smallestCount(policy) + ROUNDING;
  const isFull = ({ tally }: Bin) => isLarge(tally, policy) && tally.entries >= fewestRows;
  const merged: Bin[] = [];
  for (const [place, tally] of bins.entries()) {
    const to = edges[place] ?? null;
    const last = merged.at(-1);
    if (last && !isFull(last)) {
      Object.assign(last, { to, tally: combine([last.tally, tally]) });
    } else merged.push({ from: edges[place - 1] ?? null, to, tally });
  }
  if (merged.length > 1 && !isFull(merged.at(-1)!)) {
    const [host, rest] = merged.splice(-2) as [Bin, Bin];
    merged.push({ from: host.from, to: null, tally: combine([host.tally, rest.tally]) });
  }
  return merged;
}

function layBins(shape: HistogramShape, missing: Tally, policy: Policy): Layout {
  const bins = mergeSmallBins(shape, policy);
  const host = isSmall(missing, policy) ? bins.at(-1) : undefined;
  return {
    parts: bins.map((bin) => (bin === host ? combine([bin.tally, missing]) : bin.tally)),
    withCounts: (counts) => ({
      kind: 'histogram',
      bins: bins.map((bin, place) => ({
        label: binLabel(shape.axis, bin.from, bin.to) + (bin === host ? ', or unknown' : ''),
        from: bin.from,
        to: bin.to,
        rows: counts[place]!,
      })),
      quartiles: shape.ranks && quartileFigures(shape.ranks, policy),
      range: policy.access === 'open' ? shape.range : null,
    }),
  };
}

/** `spans` has one item for each column of dates that enough patients have. */
export function disclosePeriod(spans: SpanTally[], policy: Threshold): Period {
  const isOpen = policy.access === 'open';
  const sound = spans.filter(({ first, last }) => first <= last);
  if (sound.length === 0) {
    return withheld(isOpen ? 'No date is filled in.' : 'Too few patients have a date.');
  }
  const first = sound.map((span) => span.first).sort()[0]!;
  const last = sound.map((span) => span.last).sort()[sound.length - 1]!;
  const text = (date: string) => (isOpen ? formatDate(date) : date.slice(0, 4));
  return { kind: 'period', precision: precisionOf(policy), from: text(first), to: text(last) };
}
