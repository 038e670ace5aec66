'use client';

import { Area, AreaChart, Tooltip } from 'recharts';
import { drawRoc } from '@/lib/documents/figures/charts';
import type { PredictionResult } from '@/lib/study/results';
import { ChartCard } from './chart-card';
import { ACCENT, FRAME, percent, ShareAxes } from './share-axes';

const X = { key: 'falsePositiveRate', label: 'False alarms (1 − specificity)' };
const Y = { key: 'sensitivity', label: 'Events caught (sensitivity)' };

export function RocChart({ result, synthetic }: { result: PredictionResult; synthetic: boolean }) {
  return (
    <ChartCard
      title="ROC curve"
      hint="Higher is better; the dashed line is guessing. Drawn from groups of patients, so its area may differ from the AUROC."
      fileName="roc"
      svg={() => drawRoc(result, synthetic).svg}
      columns={[X.label, Y.label]}
      rows={result.roc.map((point) => [
        percent(point.falsePositiveRate),
        percent(point.sensitivity),
      ])}
    >
      <AreaChart data={result.roc} {...FRAME} title="ROC curve in the test set">
        <ShareAxes x={X} y={Y} highest={1} />
        <Tooltip
          formatter={(share) => percent(Number(share))}
          labelFormatter={(share) => `False alarms: ${percent(Number(share))}`}
          separator=": "
        />
        <Area
          dataKey={Y.key}
          name="Events caught"
          stroke={ACCENT}
          strokeWidth={2}
          fill={ACCENT}
          fillOpacity={0.08}
          dot={{ r: 2, fillOpacity: 1 }}
          isAnimationActive={false}
        />
      </AreaChart>
    </ChartCard>
  );
}
