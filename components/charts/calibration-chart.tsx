'use client';

import { ErrorBar, Scatter, ScatterChart, Tooltip } from 'recharts';
import { drawCalibration } from '@/lib/documents/figures/charts';
import { formatCount } from '@/lib/present/format';
import type { PredictionResult } from '@/lib/study/results';
import { ChartCard } from './chart-card';
import { ACCENT, FRAME, percent, ShareAxes } from './share-axes';

const X = { key: 'predicted', label: 'Predicted risk' };
const Y = { key: 'observed', label: 'Observed risk' };

export function CalibrationChart(props: { result: PredictionResult; synthetic: boolean }) {
  const { calibration } = props.result;
  const points = calibration.map(({ predicted, observed: { estimate, low, high } }) => ({
    predicted,
    observed: estimate,
    reach: [estimate - low, high - estimate],
  }));
  const highest = Math.max(
    ...calibration.flatMap((group) => [group.predicted, group.observed.high]),
  );

  return (
    <ChartCard
      title="Calibration"
      hint="Each point is a group of similar risk, with its 95% interval. On the dashed line, the predicted risk was right."
      fileName="calibration"
      svg={() => drawCalibration(props.result, props.synthetic).svg}
      columns={['Group size', X.label, Y.label, '95% CI']}
      rows={calibration.map(({ entries, predicted, observed }) => [
        formatCount(entries),
        percent(predicted),
        percent(observed.estimate),
        `${percent(observed.low)} to ${percent(observed.high)}`,
      ])}
    >
      <ScatterChart {...FRAME} title="Calibration in the test set">
        <ShareAxes x={X} y={Y} highest={highest} />
        <Tooltip formatter={(share) => percent(Number(share))} separator=": " />
        <Scatter data={points} fill={ACCENT} isAnimationActive={false}>
          <ErrorBar
            dataKey="reach"
            direction="y"
            width={3}
            stroke={ACCENT}
            isAnimationActive={false}
          />
        </Scatter>
      </ScatterChart>
    </ChartCard>
  );
}
