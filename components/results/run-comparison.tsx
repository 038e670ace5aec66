'use client';

import { titleOf } from '@/lib/present/analysis-settings';
import { formatCount } from '@/lib/present/format';
import type { Finding } from '@/lib/present/prediction/finding';
import { performanceFinding } from '@/lib/present/prediction/performance';
import { runChanges } from '@/lib/present/run-changes';
import { isWithheld } from '@/lib/study/results';
import { Changes } from '../assistant/proposal';
import { DocumentTable } from '../documents/document-table';
import { Inlines } from '../documents/inlines';
import { Notice } from '../ui/notice';
import { When } from '../ui/when';
import type { Run } from '../vibe-ml/use-run';
import { answersOf, isModel, labelsOf, presented, subjectOf } from './subjects';

function gistOf(run: Run, name: string): Omit<Finding, 'title'> | null {
  const said = (text: string) => ({ sentence: [{ type: 'text' as const, text }], table: null });
  const result = answersOf(run).find((answer) => answer.name === name)?.result;
  if (!result) return said('It was not part of this run.');
  if (isWithheld(result)) return said(result.withheld);
  if (isModel(result)) return performanceFinding(subjectOf(run, name, result));
  if (result.kind === 'describe') return null;
  const { headline, findings } = presented(run, name, result);
  return { sentence: headline, table: findings[0]?.table ?? null };
}

function Side({ side, run, name }: { side: string; run: Run; name: string }) {
  const gist = gistOf(run, name);
  const { cohort } = run.results;
  return (
    <div role="group" aria-label={side} className="min-w-0 space-y-2 rounded-lg bg-canvas p-4">
      <p className="text-[13px] text-muted">
        <span className="eyebrow">{side}</span> · <When at={run.createdAt} /> ·{' '}
        {run.reading.noun.many} in the cohort: {formatCount(cohort.entries)}
      </p>
      <p>
        <Inlines content={gist?.sentence ?? []} />
      </p>
      {gist?.table && <DocumentTable table={gist.table} />}
    </div>
  );
}

export function RunComparison({ earlier, later }: { earlier: Run; later: Run }) {
  const label = labelsOf({
    spec: { ...later.spec, labels: { ...earlier.spec.labels, ...later.spec.labels } },
    reading: { ...later.reading, names: { ...earlier.reading.names, ...later.reading.names } },
  });
  const { study, analyses } = runChanges(earlier.spec, later.spec, label);
  const answers = new Map([earlier, later].flatMap(answersOf).map((each) => [each.name, each]));
  const changesTo = (name: string) => analyses.find((each) => each.name === name)?.changes;
  const changedFirst = [...answers.values()].sort(
    (a, b) => Number(!changesTo(a.name)) - Number(!changesTo(b.name)),
  );
  return (
    <div role="group" aria-label="Two runs compared" className="space-y-5">
      {study.length > 0 && <Notice>{study.join(' ')}</Notice>}
      {changedFirst.map(({ name, analysis }) => {
        const changes = changesTo(name);
        const [was, is] = [earlier, later].map(({ results }) =>
          JSON.stringify(results.analyses[name]),
        );
        return (
          <div key={name} className="space-y-3 border-t border-line pt-4">
            <h3 className="font-semibold">{titleOf(analysis, label)}</h3>
            {changes ? (
              <div className="rounded-lg border border-line">
                <Changes changes={changes} />
              </div>
            ) : (
              <p className="text-muted">
                Its settings {was === is && 'and its results '}are the same in both.
              </p>
            )}
            {(changes || was !== is) && (
              <div className="grid gap-3 lg:grid-cols-2">
                <Side side="Earlier" run={earlier} name={name} />
                <Side side="Later" run={later} name={name} />
              </div>
            )}
          </div>
        );
      })}
      <p className="text-[13px] text-muted">
        Choosing the run with the better figure flatters it. Decide on clinical grounds, and report
        what else you tried.
      </p>
    </div>
  );
}
