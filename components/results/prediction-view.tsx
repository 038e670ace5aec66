'use client';

import { useState, type ReactNode } from 'react';
import { formatAlike, formatCount, formatFixed, NOT_AVAILABLE } from '@/lib/present/format';
import type { Subject } from '@/lib/present/prediction/finding';
import { performanceFinding } from '@/lib/present/prediction/performance';
import { leaderboardFinding, modelName, validationFinding } from '@/lib/present/prediction/search';
import { withLabels } from '@/lib/present/with-labels';
import type { Estimate } from '@/lib/study/results';
import { FindingCard, FoldedTable } from '../charts/finding-card';
import { Inlines } from '../documents/inlines';
import { Warnings } from '../ui/notice';
import { Tabs } from '../ui/tabs';
import { AnswerCard, SideBySide, Tile, Tiles } from './answer-card';
import { ExplanationCards } from './explanation-cards';
import { ComparisonCard, ExternalCard, GroupsCard } from './group-cards';
import { CalibrationCard, PrecisionRecallCard, RocCard } from './prediction-curves';
import { LeaveOutLeaks, ReadinessView } from './readiness-view';
import { readinessOf } from './subjects';
import { ThresholdCards } from './threshold-cards';

/** With no `digits`, it is in the outcome's own unit, whatever size that has. */
function EstimateTile(props: { label: string; figure?: Estimate | null; digits?: number }) {
  const { label, figure, digits } = props;
  if (!figure) return <Tile label={label} value={NOT_AVAILABLE} note="Could not be estimated" />;
  const [value, low, high] =
    digits === undefined
      ? formatAlike([figure.estimate, figure.low, figure.high])
      : [figure.estimate, figure.low, figure.high].map((each) => formatFixed(each, digits));
  return <Tile label={label} value={value!} note={`95% CI ${low} to ${high}`} />;
}

function Headline({ result, noun }: Subject) {
  const set = result.validation?.kind === 'nested' ? 'Held-out' : 'Test';
  const slope = (
    <EstimateTile label="Calibration slope" figure={result.best.test.calibrationSlope} digits={2} />
  );
  if (result.kind === 'numberPrediction') {
    const { r2, mae, entries } = result.best.test;
    return (
      <Tiles>
        <EstimateTile label={`${set} R²`} figure={r2} digits={3} />
        <EstimateTile label="Average error" figure={mae} />
        {slope}
        <Tile label="Tested on" value={formatCount(entries)} note={noun.many} />
      </Tiles>
    );
  }
  const { auroc, brier, events, entries } = result.best.test;
  return (
    <Tiles>
      <EstimateTile label={`${set} AUROC`} figure={auroc} digits={3} />
      {slope}
      <Tile
        label="Brier score"
        value={brier === null ? NOT_AVAILABLE : formatFixed(brier, 3)}
        note="Lower is better"
      />
      <Tile
        label={`${set} events`}
        value={formatCount(events)}
        note={
          entries === null
            ? `Number of ${noun.many} hidden`
            : `in ${formatCount(entries)} ${noun.many}`
        }
      />
    </Tiles>
  );
}

/** By title. A run from before some part existed has no section for it. */
function sectionsOf(name: string, subject: Subject): Record<string, ReactNode> {
  const { result } = subject;
  const risks = result.kind === 'prediction' ? { ...subject, result } : undefined;
  const hasRivals = Boolean(result.groups?.length || result.comparisons?.length);
  return {
    'How well it does': (
      <SideBySide>
        {risks && <RocCard subject={risks} />}
        <CalibrationCard subject={subject} />
        {risks && <PrecisionRecallCard subject={risks} />}
        <ExternalCard subject={subject} />
      </SideBySide>
    ),
    'Whom to flag': risks?.result.thresholds && <ThresholdCards subject={risks} />,
    'What drives it': result.explanation && <ExplanationCards subject={subject} />,
    'Groups and rivals': hasRivals && (
      <>
        <GroupsCard subject={subject} />
        <ComparisonCard subject={subject} />
      </>
    ),
    'How it was chosen': (
      <>
        <FindingCard finding={leaderboardFinding(subject)} />
        <FindingCard finding={validationFinding(subject)} />
      </>
    ),
    'The data': result.readiness && (
      <ReadinessView name={name} subject={readinessOf(subject, result.readiness)} />
    ),
  };
}

interface PredictionViewProps {
  name: string;
  title: string;
  subject: Subject;
  /** They concern every analysis of the run. */
  cautions: ReactNode;
}

export function PredictionView({ name, title, subject, cautions }: PredictionViewProps) {
  const { result } = subject;
  const sections = sectionsOf(name, subject);
  const titles = Object.keys(sections).filter((each) => sections[each]);
  const [chosen, setChosen] = useState(titles[0]!);
  const performance = performanceFinding(subject);
  return (
    <>
      <AnswerCard
        title={title}
        hint={`${modelName(result, result.best.model)}, on patients that it had never seen.`}
      >
        <Headline {...subject} />
        <p className="max-w-4xl text-base leading-relaxed">
          <Inlines content={performance?.sentence ?? []} />
        </p>
        <Warnings
          warnings={(result.warnings ?? []).map((each) => withLabels(each, subject.label))}
        />
        {result.readiness && (
          <LeaveOutLeaks name={name} subject={readinessOf(subject, result.readiness)} />
        )}
        {cautions}
        <FoldedTable table={performance?.table ?? null} />
      </AnswerCard>
      <Tabs
        label="Parts of the result"
        tabs={titles.map((each) => ({ id: each, title: each }))}
        chosen={chosen}
        onChoose={setChosen}
      >
        {sections[chosen]}
      </Tabs>
    </>
  );
}
