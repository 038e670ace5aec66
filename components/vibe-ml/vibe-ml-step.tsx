'use client';

import { SlidersHorizontal } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { useEffect, useRef, useState } from 'react';
import { ChoicesProvider } from '../analysis-forms/form-context';
import { useOpenAnalysis } from '../assistant/assistant-context';
import { EarlierRuns } from '../results/earlier-runs';
import { Results } from '../results/results';
import { GoToStep, StepFrame } from '../study/step-frame';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Empty, focusCard } from '../ui/card';
import { DownloadButton } from '../ui/download';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/notice';
import { When } from '../ui/when';
import { AnalysesCard } from './analyses-card';
import { isCurrent, useLatestRun, useRun, type Run } from './use-run';

interface RunsProps {
  latest: Run;
  isAnswered: boolean;
  wanted: string | undefined;
  onChoose(name: string): void;
}

function Runs({ latest, isAnswered, ...choice }: RunsProps) {
  const { studyId } = useStudy();
  const [earlierId, setEarlierId] = useState<string>();
  const earlier = useRun(earlierId);
  const top = useRef<HTMLDivElement>(null);
  function show(runId: string | undefined) {
    setEarlierId(runId);
    focusCard(top.current);
    top.current?.scrollIntoView();
  }
  return (
    <div ref={top} className="scroll-mt-4 space-y-5 outline-none">
      {earlierId === undefined ? (
        <>
          {!isAnswered && (
            <Notice tone="caution">
              {latest.supersededMapping ? 'The dataset’s mapping' : 'The study'} has changed since
              the results below. Run it again to bring them up to date.
            </Notice>
          )}
          <Results run={latest} {...choice} />
          <DownloadButton href={`/api/studies/${studyId}/results.json`}>
            All results, as JSON
          </DownloadButton>
        </>
      ) : (
        <Loaded query={earlier}>
          {(run) =>
            run && (
              <>
                <Notice>
                  <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2">
                    <p>
                      This is the run of <When at={run.createdAt} />. The report uses the latest.
                    </p>
                    <Button onClick={() => show(undefined)}>Back to the latest</Button>
                  </div>
                </Notice>
                <Results run={run} {...choice} />
              </>
            )
          }
        </Loaded>
      )}
      <EarlierRuns onShow={show} />
    </div>
  );
}

function Workbench({ run }: { run: Run | null }) {
  const { spec, reading, readOnly } = useStudy();
  const asked = Object.keys(spec.analyses).filter(
    (name) => spec.analyses[name]!.kind !== 'describe',
  );
  const [open, setOpen] = useState(asked.length === 1 ? asked[0] : undefined);
  const [wanted, setWanted] = useState(useSearchParams().get('analysis') ?? undefined);
  // The set-up folds away once there are results for it, so that they come first.
  const [openedOver, setOpenedOver] = useState<string>();
  const isAnswered = run !== null && isCurrent(run, spec);
  if (run && !isAnswered && openedOver !== run.id) setOpenedOver(run.id);
  const isSettingUp = !isAnswered || openedOver === run.id;
  useOpenAnalysis(isSettingUp ? open : wanted, setOpen);

  // When a run ends, its button has gone and the page is far shorter.
  const top = useRef<HTMLDivElement>(null);
  const [firstId] = useState(run?.id);
  const newId = run?.id === firstId ? undefined : run?.id;
  useEffect(() => {
    if (newId === undefined || !top.current) return;
    focusCard(top.current);
    window.scrollTo(0, 0);
  }, [newId]);

  if (!run && reading.entry === null && Object.keys(spec.analyses).length === 0) {
    return (
      <Empty title="There is nothing to analyse yet">
        <p>First say who is in the study, what happens to them and what was known before.</p>
        <GoToStep step="cohort">Go to Cohort</GoToStep>
      </Empty>
    );
  }
  return (
    <ChoicesProvider>
      {isAnswered && (
        <div ref={top} className="outline-none">
          <Button
            icon={SlidersHorizontal}
            aria-expanded={isSettingUp}
            onClick={() => {
              setOpenedOver(isSettingUp ? undefined : run.id);
              setOpen(wanted ?? asked[0]);
            }}
          >
            {readOnly ? 'See the settings' : 'Change or add analyses'}
          </Button>
        </div>
      )}
      {isSettingUp && (
        <AnalysesCard
          open={open}
          onOpen={(name) => {
            setOpen(name);
            setWanted(name ?? wanted);
          }}
        />
      )}
      {run && <Runs key={run.id} latest={run} {...{ isAnswered, wanted }} onChoose={setWanted} />}
    </ChoicesProvider>
  );
}

export function VibeMlStep() {
  const latest = useLatestRun();
  return (
    <StepFrame
      step="vibe-ml"
      lead="Say what you want to predict or compare. Wardlab runs a sound analysis, and explains what it found."
    >
      <Loaded query={latest}>{(run) => <Workbench run={run} />}</Loaded>
    </StepFrame>
  );
}
