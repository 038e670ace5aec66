'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { QUEUE_PAGE } from '@/lib/audit/case-view';
import { STANDINGS, type Standing } from '@/lib/audit/verdict';
import { STANDING_NAMES } from '@/lib/audit/words';
import { formatCount } from '@/lib/present/format';
import { api } from '../api/client';
import { ROWS_QUERY } from '../case-review/with-case-review';
import { Button, Chip } from '../ui/button';
import { Empty, SURFACE } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Badge } from '../ui/notice';
import { caseName, OpenCaseView, type AuditProps } from './open-case';

export function CaseQueue({ first, ...props }: AuditProps & { first: Standing }) {
  const [{ standing, queuePage }, setPlace] = useState({ standing: first, queuePage: 0 });
  const [caseId, setCaseId] = useState<string>();
  const queue = useQuery({
    ...api.listAuditCases.queryOptions({ ...props.audit, standing, queuePage }, ROWS_QUERY),
    placeholderData: keepPreviousData,
  });
  const turn = (by: number) => setPlace({ standing, queuePage: queuePage + by });
  return (
    <Loaded query={queue} waiting="Working out the cases…">
      {({ counts, cases }) => (
        <>
          <div role="group" aria-label="Verdict" className="flex flex-wrap gap-1.5">
            {STANDINGS.filter((each) => counts[each] > 0 || each === standing).map((each) => (
              <Chip
                key={each}
                aria-pressed={each === standing}
                onClick={() => setPlace({ standing: each, queuePage: 0 })}
              >
                {STANDING_NAMES[each]} ({formatCount(counts[each])})
              </Chip>
            ))}
          </div>
          <div className="grid items-start gap-5 md:grid-cols-[12rem_minmax(0,1fr)] xl:grid-cols-[16rem_minmax(0,1fr)]">
            <div className="space-y-2 md:sticky md:top-4">
              {cases.length === 0 && <p className="text-muted">No case has this verdict.</p>}
              <ul
                aria-label="Cases"
                className={`${SURFACE} max-h-[70vh] divide-y divide-line overflow-y-auto empty:hidden`}
              >
                {cases.map(({ id, standing: verdict, reasons, isReviewed }) => (
                  <li key={id}>
                    <button
                      type="button"
                      aria-current={id === caseId || undefined}
                      className="w-full px-3 py-2 text-left -outline-offset-2 hover:bg-canvas aria-[current]:bg-tint"
                      onClick={() => setCaseId(id)}
                    >
                      <span className="font-medium">{caseName(id)}</span>{' '}
                      {isReviewed && <Badge tone="info">Reviewed</Badge>}
                      <span className="line-clamp-2 text-xs text-muted">
                        {reasons.length > 0 &&
                          `${verdict === 'no' ? 'Not met' : 'Undecided'}: ${reasons.join('; ')}`}
                      </span>
                    </button>
                  </li>
                ))}
              </ul>
              {(queuePage > 0 || counts[standing] > QUEUE_PAGE) && (
                <div className="flex justify-between gap-2">
                  <Button disabled={queuePage === 0} onClick={() => turn(-1)}>
                    Previous
                  </Button>
                  <Button
                    disabled={(queuePage + 1) * QUEUE_PAGE >= counts[standing]}
                    onClick={() => turn(1)}
                  >
                    Next
                  </Button>
                </div>
              )}
            </div>
            <div className="min-w-0 space-y-4">
              {caseId ? (
                <OpenCaseView key={caseId} {...props} caseId={caseId} />
              ) : (
                <Empty title="Choose a case">
                  <p>
                    If you mean to label a sample blind, do that first. A case that you have opened
                    cannot be in your sample.
                  </p>
                </Empty>
              )}
            </div>
          </div>
        </>
      )}
    </Loaded>
  );
}
