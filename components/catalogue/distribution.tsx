'use client';

import clsx from 'clsx';
import { Download } from 'lucide-react';
import { linesOf, spansOf, toCsv } from '@/lib/catalogue/present';
import type { Distribution, ProfileBin, ReleasedColumn } from '@/lib/catalogue/profile';
import type { Column } from '@/lib/dataset/mapping';
import { formatNumber, markApproximate } from '@/lib/present/format';
import type { Precision } from '@/lib/study/results';
import { Button } from '../ui/button';
import { saveFile } from '../ui/download';
import { Table } from '../ui/table';

interface Props {
  profile: ReleasedColumn;
  column: Column;
}

const LEVELS_AT_A_GLANCE = 3;
/** A longer list is ordered by size, since nobody reads it to the end. */
const MOST_LEVELS_IN_READING_ORDER = 30;

/** A bar's area is its count, so bins that were merged do not look like a peak. */
function Histogram({ bins, className }: { bins: ProfileBin[]; className: string }) {
  const spans = spansOf(bins);
  const heights = bins.map(({ rows }, place) => rows / spans[place]!);
  const tallest = Math.max(...heights);
  return (
    <span aria-hidden className="block">
      <span className={clsx('flex items-end gap-px border-b border-edge/60', className)}>
        {bins.map(({ label, rows }, place) => (
          <span
            key={place}
            title={label}
            className={clsx('basis-0 rounded-t-xs bg-accent/70', rows > 0 && 'min-h-px')}
            style={{ flexGrow: spans[place], height: `${(100 * heights[place]!) / tallest}%` }}
          />
        ))}
      </span>
      <span className="flex justify-between gap-3 text-xs text-muted">
        <span className="truncate">{bins[0]?.label}</span>
        {bins.length > 1 && <span className="truncate">{bins.at(-1)!.label}</span>}
      </span>
    </span>
  );
}

function Bar({ share }: { share: number }) {
  return (
    <span aria-hidden className="block h-2 min-w-12">
      <span
        className="block h-full rounded-xs bg-accent/70"
        style={{ width: share > 0 ? `max(1px, ${100 * share}%)` : 0 }}
      />
    </span>
  );
}

/** Small enough for a line of the dictionary. */
export function Glance({ profile, column }: Props) {
  const { distribution } = profile;
  if (distribution.kind === 'withheld') {
    return <span className="text-xs text-muted">{distribution.reason}</span>;
  }
  if (distribution.kind === 'histogram') {
    return <Histogram bins={distribution.bins} className="h-8" />;
  }
  const lines = linesOf(profile, column).sort((a, b) => b.rows - a.rows);
  const total = lines.reduce((sum, { rows }) => sum + rows, 0);
  const more = lines.length - LEVELS_AT_A_GLANCE;
  return (
    <span className="block text-xs">
      {lines.slice(0, LEVELS_AT_A_GLANCE).map(({ label, rows, share }, place) => (
        <span
          key={place}
          className="grid grid-cols-[minmax(0,1fr)_4rem_2.75rem] items-center gap-2"
        >
          <span className="truncate" title={label}>
            {label}
          </span>
          <Bar share={rows / total} />
          <span className="text-right whitespace-nowrap text-muted tabular-nums">{share}</span>
        </span>
      ))}
      {more > 0 && <span className="text-muted">and {more} more</span>}
    </span>
  );
}

function summaryOf(histogram: Distribution & { kind: 'histogram' }, precision: Precision): string {
  const { q1 = null, median = null, q3 = null } = histogram.quartiles ?? {};
  const { range } = histogram;
  const figure = (value: number) => markApproximate(formatNumber(value), precision);
  const sentences = [];
  if (median !== null) sentences.push(`The median is ${figure(median)}.`);
  if (q1 !== null && q3 !== null) {
    sentences.push(`The middle half is from ${figure(q1)} to ${figure(q3)}.`);
  }
  if (range) sentences.push(`Values run from ${range.from} to ${range.to}.`);
  return sentences.join(' ');
}

/** The picture with its table and its download. */
export function DistributionView({ profile, column }: Props) {
  const { distribution, precision } = profile;
  if (distribution.kind === 'withheld') return null;
  const lines = linesOf(profile, column);
  const isLong = lines.length > MOST_LEVELS_IN_READING_ORDER;
  if (isLong) lines.sort((a, b) => b.rows - a.rows);
  const most = Math.max(1, ...lines.map(({ rows }) => rows));
  const isLevels = distribution.kind === 'levels';

  function download() {
    const heading = [column.name, precision === 'exact' ? 'Rows' : 'Rows (approximate)'];
    const text = toCsv([heading, ...lines.map(({ label, rows }) => [label, rows])]);
    // The byte-order mark tells Excel that it is UTF-8.
    saveFile(new Blob(['\uFEFF', text], { type: 'text/csv' }), `${column.name}.csv`);
  }

  return (
    <div
      className={clsx(
        'grid items-start gap-x-8 gap-y-3',
        isLevels ? 'max-w-2xl' : 'md:grid-cols-2',
      )}
    >
      {distribution.kind === 'histogram' && (
        <div className="space-y-3">
          <Histogram bins={distribution.bins} className="h-56" />
          <p>{summaryOf(distribution, precision)}</p>
        </div>
      )}
      <div className="min-w-0 space-y-1">
        <div className={clsx(isLong && '*:max-h-[27rem] *:pr-2')}>
          <Table
            label={`Distribution of ${column.name}`}
            columns={[
              'Value',
              { heading: 'Rows', align: 'right' },
              { heading: profile.missing ? 'Share of filled' : 'Share', align: 'right' },
            ]}
            rows={lines.map(({ label, rows, count, share }) => [
              <span key="label" className={clsx(isLevels && 'grid grid-cols-2 items-center gap-3')}>
                <span className="wrap-anywhere">{label}</span>
                {isLevels && <Bar share={rows / most} />}
              </span>,
              count,
              share,
            ])}
          />
        </div>
        <Button look="quiet" icon={Download} className="-ml-3.5" onClick={download}>
          Download as CSV
        </Button>
      </div>
    </div>
  );
}
