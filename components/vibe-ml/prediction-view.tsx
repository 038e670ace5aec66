'use client';

import {
  formatCount,
  formatFixed,
  formatInterval,
  formatPercent,
  NOT_AVAILABLE,
  sentenceCase,
} from '@/lib/present/format';
import { describeCalibration, describeDiscrimination } from '@/lib/present/verdict';
import { withColumnLabels } from '@/lib/study/check';
import { MODEL_NAMES, type Estimate, type PredictionResult } from '@/lib/study/results';
import { labelOf } from '@/lib/study/spec';
import { CalibrationChart } from '../charts/calibration-chart';
import { RocChart } from '../charts/roc-chart';
import { useStudy } from '../study/study-context';
import { Card } from '../ui/card';
import { Badge, Warnings } from '../ui/notice';
import { Table } from '../ui/table';
import type { Run } from './use-run';

const right = (heading: string) => ({ heading, align: 'right' as const });

function Tile({ label, value, note }: { label: string; value: string; note: string }) {
  return (
    <div role="group" aria-label={label} className="rounded-lg bg-canvas px-4 py-3">
      <p className="eyebrow">{label}</p>
      <p className="text-2xl font-semibold tracking-tight tabular-nums">{value}</p>
      <p className="text-[13px] text-muted">{note}</p>
    </div>
  );
}

function EstimateTile(props: { label: string; figure: Estimate | null; digits: number }) {
  const { label, figure, digits } = props;
  return (
    <Tile
      label={label}
      value={figure ? formatFixed(figure.estimate, digits) : NOT_AVAILABLE}
      note={figure ? `95% CI ${formatInterval(figure, digits)}` : 'Could not be estimated'}
    />
  );
}

function Leaderboard({ leaderboard, folds }: PredictionResult) {
  return (
    <Card
      title="Leaderboard"
      hint={`Ranked by ${folds}-fold cross-validation on the training set. The test set played no part.`}
    >
      <Table
        label="Leaderboard"
        columns={['Model', 'Settings', right('Predictors'), right('AUROC'), right('95% CI')]}
        rows={leaderboard.map(({ model, settings, features, cv }, place) => [
          <span key="model" className="font-medium">
            {MODEL_NAMES[model]} {place === 0 && <Badge tone="good">Chosen</Badge>}
          </span>,
          sentenceCase(settings),
          features.length,
          formatFixed(cv.auroc.estimate, 3),
          <span key="interval" className="whitespace-nowrap">
            {formatInterval(cv.auroc)}
          </span>,
        ])}
      />
    </Card>
  );
}

function Split({ result, noun }: { result: PredictionResult; noun: string }) {
  const sets = { Training: result.training, Test: result.best.test, All: result };
  return (
    <Card
      title="Split by patient"
      hint="No patient is in both sets, and editing the cohort never moves anyone across."
    >
      <Table
        label="Split by patient"
        columns={[
          'Set',
          right(sentenceCase(noun)),
          right('Patients'),
          right('Events'),
          right('Event rate'),
        ]}
        rows={Object.entries(sets).map(([name, { entries, patients, events }]) => [
          name,
          ...[entries, patients, events].map((count) => formatCount(count)),
          formatPercent(events, entries),
        ])}
      />
    </Card>
  );
}

interface PredictionViewProps {
  result: PredictionResult;
  run: Run;
  /** Shown with the headline figures that they qualify. */
  warnings: string[];
}

export function PredictionView({ result, run, warnings }: PredictionViewProps) {
  const { synthetic } = useStudy().study.dataset;
  const { test, model } = result.best;
  const noun = run.reading.noun.many;
  return (
    <>
      <Card
        title={`Predicting: ${labelOf(withColumnLabels(run.spec, run.reading), result.outcome)}`}
        hint={`${MODEL_NAMES[model]}, on patients that it had never seen.`}
        action={synthetic && <Badge tone="caution">Synthetic data</Badge>}
      >
        <div className="grid gap-3 sm:grid-cols-2 xl:grid-cols-4">
          <EstimateTile label="Test AUROC" figure={test.auroc} digits={3} />
          <EstimateTile label="Calibration slope" figure={test.calibrationSlope} digits={2} />
          <Tile
            label="Brier score"
            value={test.brier === null ? NOT_AVAILABLE : formatFixed(test.brier, 3)}
            note="Lower is better"
          />
          <Tile
            label="Test events"
            value={formatCount(test.events)}
            note={
              test.entries === null
                ? `Number of ${noun} hidden`
                : `in ${formatCount(test.entries)} ${noun}`
            }
          />
        </div>
        <p className="max-w-4xl">
          {describeDiscrimination(test.auroc)} {describeCalibration(test)}
        </p>
        <Warnings warnings={warnings} />
      </Card>
      <div className="grid gap-5 md:grid-cols-2">
        <RocChart result={result} synthetic={synthetic} />
        <CalibrationChart result={result} synthetic={synthetic} />
      </div>
      <Leaderboard {...result} />
      <Split result={result} noun={noun} />
    </>
  );
}
