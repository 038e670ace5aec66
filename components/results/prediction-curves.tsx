'use client';

import { calibrationFinding } from '@/lib/present/prediction/performance';
import type { Subject } from '@/lib/present/prediction/finding';
import { precisionRecallFinding, rocFinding } from '@/lib/present/prediction/thresholds';
import type { Curves, PredictionResult } from '@/lib/study/kinds/prediction-result';
import { CurveChart } from '../charts/curve-chart';
import { FindingCard } from '../charts/finding-card';

const share = (title: string) => ({ title, isShare: true, includes: [0, 1] });
const diagonal = (label: string, ends: number[]) => ({
  label,
  points: ends.map((end) => ({ x: end, y: end })),
});

export function RocCard({ subject }: { subject: Subject<PredictionResult> }) {
  const { roc } = subject.result;
  const chart = roc.length > 0 && (
    <CurveChart
      title="ROC curve"
      x={share('False alarms (1 − specificity)')}
      y={share('Events caught (sensitivity)')}
      points={roc.map((point) => ({ x: point.falsePositiveRate, y: point.sensitivity }))}
      guides={[diagonal('Guessing', [0, 1])]}
    />
  );
  return (
    <FindingCard
      finding={rocFinding(subject)}
      hint="Higher is better. It is drawn from groups of patients, so its area may differ from the AUROC."
      chart={chart}
    />
  );
}

export function PrecisionRecallCard({ subject }: { subject: Subject<PredictionResult> }) {
  const { thresholds = [], best } = subject.result;
  const { entries, events } = best.test;
  const rates = entries && events ? [events / entries] : [];
  const chart = thresholds.length > 0 && (
    <CurveChart
      title="Precision and recall"
      x={share('Events caught (recall)')}
      y={{ title: 'Flags that were right (precision)', isShare: true, includes: [0] }}
      points={thresholds.map((row) => ({
        x: row.sensitivity.estimate,
        y: row.positivePredictiveValue.estimate,
      }))}
      guides={rates.map((y) => ({ label: 'Guessing', points: [0, 1].map((x) => ({ x, y })) }))}
    />
  );
  return (
    <FindingCard
      finding={precisionRecallFinding(subject)}
      hint="The more events it catches, the more of its flags are false."
      chart={chart}
    />
  );
}

export const CALIBRATION_HINT = 'Each point is a group of similar patients, with its 95% interval.';

/** Both axes are the same, so that the diagonal is where prediction and fact agree. */
export function calibrationChart(bins: Curves['calibration'], isRisk: boolean) {
  if (bins.length === 0) return null;
  const values = bins.flatMap(({ predicted, observed }) => [
    predicted,
    observed.low,
    observed.high,
  ]);
  const ends = [isRisk ? 0 : Math.min(...values), Math.max(...values)];
  const axis = (side: string) => ({
    title: `${side} ${isRisk ? 'risk' : 'mean'}`,
    isShare: isRisk,
    includes: ends,
  });
  return (
    <CurveChart
      title="Calibration"
      x={axis('Predicted')}
      y={axis('Observed')}
      points={bins.map(({ predicted, observed }) => ({
        ...observed,
        x: predicted,
        y: observed.estimate,
      }))}
      guides={[diagonal('The prediction was right', ends)]}
    />
  );
}

export function CalibrationCard({ subject }: { subject: Subject }) {
  const { calibration, kind } = subject.result;
  return (
    <FindingCard
      finding={calibrationFinding(subject)}
      hint={CALIBRATION_HINT}
      chart={calibrationChart(calibration, kind === 'prediction')}
    />
  );
}
