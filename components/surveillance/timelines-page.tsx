'use client';

import { useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import { useSearchParams } from 'next/navigation';
import { useState } from 'react';
import { formatCount, sentenceCase } from '@/lib/present/format';
import { pathOfSkill } from '@/lib/skills/words';
import { withColumnLabels } from '@/lib/study/check/check';
import type { SurveillanceAnalysis } from '@/lib/study/kinds/surveillance';
import { labelOf } from '@/lib/study/spec';
import { findingsOf, NOT_A_MONITOR } from '@/lib/surveillance/findings';
import type { Timeline } from '@/lib/surveillance/timeline';
import { OptionField } from '../analysis-forms/fields';
import { api } from '../api/client';
import { RowsTable, useTimesNote } from '../audits/evidence';
import { CasePage, NoSuchAnalysis } from '../case-review/case-page';
import { ROWS_QUERY } from '../case-review/with-case-review';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Card, Empty } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/notice';
import { TimelineGrid, type Cell } from './timeline-grid';

const ANY = '';

function useLabels() {
  const { spec, reading } = useStudy();
  const labelled = withColumnLabels(spec, reading);
  return (name: string) => labelOf(labelled, name);
}

interface OneTimelineProps {
  analysis: string;
  timeline: Timeline;
}

function EvidenceCard({ analysis, timeline, cell }: OneTimelineProps & { cell: Cell }) {
  const { studyId, reading } = useStudy();
  const label = useLabels()(cell.finding);
  const asked = { studyId, analysis, caseId: timeline.caseId, ...cell };
  const evidence = useQuery({ ...api.readTimelineEvidence.queryOptions(asked), ...ROWS_QUERY });
  const { states } = timeline.findings.find(({ name }) => name === cell.finding)!;
  const skill = reading.skills?.find(({ name, isInner }) => name === cell.finding && !isInner);
  const hour = Number(timeline.hours[cell.checkpoint]!.toFixed(2));
  return (
    <Card title="Evidence" hint="Only what had been recorded by that checkpoint.">
      <p role="status">
        <strong>{label}</strong> was {states[cell.checkpoint]} at hour {hour}.
      </p>
      <p className="text-[13px] text-muted">
        {useTimesNote()}{' '}
        {skill ? (
          <Link href={pathOfSkill(skill.name, skill.version)} className="link">
            How it is defined
          </Link>
        ) : (
          `It is defined as: ${reading.names[cell.finding]?.text}.`
        )}
      </p>
      <Loaded query={evidence}>{(rows) => <RowsTable label="Evidence" {...rows} />}</Loaded>
    </Card>
  );
}

function OneTimeline(props: OneTimelineProps) {
  const [cell, setCell] = useState<Cell>();
  return (
    <div className="@container">
      <div className="grid items-start gap-5 @5xl:grid-cols-[minmax(0,1fr)_33rem]">
        <Card title="Timeline" hint={NOT_A_MONITOR}>
          <TimelineGrid
            timeline={props.timeline}
            labelOf={useLabels()}
            chosen={cell}
            onChoose={setCell}
          />
        </Card>
        <div className="sticky bottom-2 max-h-[40vh] overflow-y-auto rounded-xl @max-5xl:shadow-xl @max-5xl:ring-1 @max-5xl:ring-edge @5xl:top-2 @5xl:bottom-auto @5xl:max-h-[96vh]">
          {cell ? (
            <EvidenceCard {...props} cell={cell} />
          ) : (
            <Notice tone="neutral">Choose a cell to see the rows behind it.</Notice>
          )}
        </div>
      </div>
    </div>
  );
}

function Timelines({ name, analysis }: { name: string; analysis: SurveillanceAnalysis }) {
  const { studyId, reading } = useStudy();
  const label = useLabels();
  const [{ having, position }, setPlace] = useState({ having: ANY, position: 0 });
  const asked = { studyId, analysis: name, having: having || null, position };
  const opened = useQuery({ ...api.openTimeline.queryOptions(asked), ...ROWS_QUERY });
  const total = opened.data?.total ?? 0;
  const findings = findingsOf(analysis).filter((each) => Object.hasOwn(reading.names, each));
  const move = (by: number) => setPlace({ having, position: position + by });
  return (
    <>
      <div className="flex flex-wrap items-end gap-2">
        <OptionField
          label={`${sentenceCase(reading.noun.many)} that ever had`}
          options={[
            [ANY, 'Any finding, or none'],
            ...findings.map((each) => [each, label(each)] as const),
          ]}
          value={having}
          onChange={(next) => setPlace({ having: next, position: 0 })}
        />
        <p className="flex-1 py-2 text-right text-muted">
          {total > 0 && `${position + 1} of ${formatCount(total)}, in random order`}
        </p>
        <Button disabled={position === 0} onClick={() => move(-1)}>
          Previous
        </Button>
        <Button disabled={position + 1 >= total} onClick={() => move(1)}>
          Next
        </Button>
      </div>
      <Loaded query={opened}>
        {({ timeline }) =>
          timeline ? (
            <OneTimeline key={timeline.caseId} analysis={name} timeline={timeline} />
          ) : (
            <Empty title="There is none to show">
              Choose another finding, or widen the cohort.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

export function TimelinesPage() {
  const { analyses } = useStudy().study.spec;
  const first = Object.keys(analyses).find((each) => analyses[each]?.kind === 'surveillance');
  const name = useSearchParams().get('analysis') ?? first ?? '';
  const analysis = Object.hasOwn(analyses, name) ? analyses[name] : undefined;
  if (analysis?.kind !== 'surveillance') {
    return <NoSuchAnalysis title="Timelines" kind="surveillance" />;
  }
  return (
    <CasePage
      title="Timelines"
      lead="One patient’s findings, checkpoint by checkpoint."
      analysis={name}
    >
      <Timelines key={name} name={name} analysis={analysis} />
    </CasePage>
  );
}
