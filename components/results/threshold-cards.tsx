'use client';

import { useState } from 'react';
import { formatCount } from '@/lib/present/format';
import type { Subject } from '@/lib/present/prediction/finding';
import { chosenRow, decisionFinding } from '@/lib/present/prediction/thresholds';
import { formatRisk, thresholdFinding } from '@/lib/present/prediction/thresholds';
import type { PredictionResult, ThresholdRow } from '@/lib/study/kinds/prediction-result';
import { CurveChart } from '../charts/curve-chart';
import { FindingCard } from '../charts/finding-card';
import { Button } from '../ui/button';
import { Field } from '../ui/field';
import { SideBySide } from './answer-card';

interface SplitProps {
  title: string;
  right: [words: string, count: number];
  wrong: [words: string, count: number];
}

function Split({ title, right, wrong }: SplitProps) {
  const whole = right[1] + wrong[1];
  return (
    <div className="space-y-1 text-[13px]">
      <p className="font-medium">
        {formatCount(whole)} {title}
      </p>
      <div aria-hidden className="flex h-4 gap-0.5 overflow-hidden rounded">
        <div className="bg-accent" style={{ flexGrow: right[1] }} />
        <div className="bg-amber-600" style={{ flexGrow: wrong[1] }} />
      </div>
      <p className="flex justify-between gap-3 tabular-nums">
        <span className="text-accent-deep">
          {formatCount(right[1])} {right[0]}
        </span>
        <span className="text-amber-800">
          {formatCount(wrong[1])} {wrong[0]}
        </span>
      </p>
    </div>
  );
}

function decisionChart(rows: ThresholdRow[], marked: ThresholdRow | undefined) {
  if (!marked) return null;
  const along = (height: (row: ThresholdRow) => number) =>
    rows.map((row) => ({ x: row.risk, y: height(row) }));
  const highest = Math.max(...rows.map((row) => Math.max(row.netBenefit, row.netBenefitOfAll)));
  return (
    <CurveChart
      title="Decision curve"
      x={{ title: 'Risk at which you would act', isShare: true, includes: [0] }}
      y={{ title: 'Net benefit', includes: [-highest / 4, highest] }}
      points={along((row) => row.netBenefit)}
      guides={[
        { label: 'Acting for everyone', points: along((row) => row.netBenefitOfAll) },
        { label: 'Acting for nobody', points: [0, 1].map((x) => ({ x, y: 0 })) },
      ]}
      marked={{ x: marked.risk, y: marked.netBenefit }}
    />
  );
}

export function ThresholdCards({ subject }: { subject: Subject<PredictionResult> }) {
  const { thresholds = [] } = subject.result;
  const chosen = Math.max(0, chosenRow(subject.result));
  const [place, setPlace] = useState(chosen);
  const row = thresholds[place];
  const finding = thresholdFinding(subject, row && place);
  return (
    <>
      <SideBySide>
        <FindingCard finding={finding && { ...finding, table: null }}>
          {row && (
            <>
              <Field label={`Flag patients at a risk of ${formatRisk(row.risk)} or more`}>
                {(control) => (
                  <div className="flex items-center gap-3">
                    <input
                      {...control}
                      type="range"
                      max={thresholds.length - 1}
                      value={place}
                      aria-valuetext={formatRisk(row.risk)}
                      className="h-6 min-w-0 flex-1 accent-accent"
                      onChange={({ target }) => setPlace(Number(target.value))}
                    />
                    <Button look="quiet" onClick={() => setPlace(chosen)}>
                      Reset
                    </Button>
                  </div>
                )}
              </Field>
              <Split
                title="with the outcome"
                right={['caught', row.truePositives]}
                wrong={['missed', row.falseNegatives]}
              />
              <Split
                title="without it"
                right={['left alone', row.trueNegatives]}
                wrong={['false alarms', row.falsePositives]}
              />
            </>
          )}
        </FindingCard>
        <FindingCard
          finding={decisionFinding(subject)}
          hint="The model helps where its line is above both others, which may run off the bottom. The ring follows the slider."
          chart={decisionChart(thresholds, row)}
        />
      </SideBySide>
      {finding?.table && (
        <FindingCard
          finding={{ title: 'At other thresholds', sentence: [], table: finding.table }}
        />
      )}
    </>
  );
}
