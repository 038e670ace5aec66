'use client';

import { Lock, Play } from 'lucide-react';
import { describeProblem } from '@/lib/study/check/check';
import { api, client, refresh } from '../api/client';
import { isUnfinished } from '../api/jobs';
import { useAction } from '../api/use-action';
import { GoToStep } from '../study/step-frame';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Failure, Notice, Warnings } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';
import { LiveLeaderboard } from './live-leaderboard';
import { useJob } from './use-run';

const SET_UP_FIRST =
  'Set up here every analysis that you plan before you submit it: the protocol lists them, and approval covers only their kinds.';

function Locked({ advice }: { advice?: string }) {
  const { status, changes } = useStudy().study.review;
  const reason =
    status === 'submitted'
      ? 'The protocol is with the reviewer. You can run the analysis once it is approved.'
      : ['This dataset is protected, so the analysis needs an approved protocol.', ...changes].join(
          ' ',
        );
  return (
    <div className="flex flex-wrap items-center gap-3 rounded-lg bg-canvas p-3">
      <Lock aria-hidden className="size-4 shrink-0 text-muted" />
      <p className="flex-1 basis-60">
        {reason} {status !== 'submitted' && advice}
      </p>
      <GoToStep step="irb">Go to IRB</GoToStep>
    </div>
  );
}

interface RunControlsProps {
  action?: string;
  /** Each stands beside it, with its own problems. */
  areAnalysesListed?: boolean;
}

export function RunControls({ action = 'Run the analysis', areAnalysesListed }: RunControlsProps) {
  const { studyId, study, problems, readOnly } = useStudy();
  const job = useJob();
  const act = useAction(async (action: 'startRun' | 'cancelRun') => {
    await client[action].mutate({ studyId });
    await refresh(api.getProgress);
  });

  if (readOnly) return null;
  if (job && isUnfinished(job)) {
    return (
      <>
        <ProgressBar {...job} onCancel={() => act.mutate('cancelRun')} />
        <Failure error={act.error} />
        <LiveLeaderboard rows={job.leaderboard ?? []} />
      </>
    );
  }
  if (problems.length > 0) {
    const unsaid = problems.filter(({ path }) => !areAnalysesListed || path[0] !== 'analyses');
    if (unsaid.length > 0) return <Warnings warnings={unsaid.slice(0, 3).map(describeProblem)} />;
    return <Notice tone="neutral">To run, first finish or remove what is marked above.</Notice>;
  }
  if (!study.review.unlocked)
    return <Locked advice={areAnalysesListed ? SET_UP_FIRST : undefined} />;
  return (
    <>
      {job?.status === 'failed' && <Notice tone="bad">The last run failed. {job.message}</Notice>}
      {job?.status === 'cancelled' && <Notice tone="neutral">The last run was cancelled.</Notice>}
      <Failure error={act.error} />
      <Button
        look="primary"
        icon={Play}
        busy={act.isPending}
        onClick={() => act.mutate('startRun')}
      >
        {action}
      </Button>
    </>
  );
}
