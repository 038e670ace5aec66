'use client';

import { CartesianGrid, ReferenceLine, XAxis, YAxis } from 'recharts';
import { formatFixed } from '@/lib/present/format';

export const ACCENT = 'var(--color-accent)';
export const FRAME = {
  responsive: true,
  style: { width: '100%', aspectRatio: 8 / 7 },
  margin: { top: 8, right: 16, bottom: 20, left: 4 },
};
const MUTED = 'var(--color-muted)';
const EDGE = 'var(--color-edge)';

export const percent = (share: number, digits = 1) => `${formatFixed(100 * share, digits)}%`;

interface ShareAxesProps {
  x: { key: string; label: string };
  y: { key: string; label: string };
  /** The largest share that must fit. */
  highest: number;
}

/** Two equal axes from 0%, with the diagonal on which they agree. */
export function ShareAxes({ x, y, highest }: ShareAxesProps) {
  const step = [0.01, 0.02, 0.05, 0.1].find((size) => highest <= 6 * size) ?? 0.2;
  const steps = Math.max(1, Math.ceil(highest / step - 1e-9));
  const top = steps * step;
  const shared = {
    type: 'number' as const,
    domain: [0, top],
    ticks: Array.from({ length: steps + 1 }, (_, position) => position * step),
    tickFormatter: (share: number) => percent(share, 0),
    tick: { fill: MUTED },
    stroke: EDGE,
  };
  return (
    <>
      <CartesianGrid stroke="var(--color-line)" />
      <XAxis
        {...shared}
        dataKey={x.key}
        name={x.label}
        label={{ value: x.label, position: 'bottom', fill: MUTED }}
      />
      <YAxis
        {...shared}
        dataKey={y.key}
        name={y.label}
        label={{
          value: y.label,
          angle: -90,
          position: 'insideLeft',
          fill: MUTED,
          style: { textAnchor: 'middle' },
        }}
      />
      <ReferenceLine
        segment={[
          { x: 0, y: 0 },
          { x: top, y: top },
        ]}
        stroke={EDGE}
        strokeDasharray="4 4"
      />
    </>
  );
}
