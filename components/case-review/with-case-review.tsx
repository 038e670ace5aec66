'use client';

import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, client, refresh, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { TextField, withFields } from '../ui/field';
import { Loaded } from '../ui/loaded';
import { Failure, Notice } from '../ui/notice';
import { When } from '../ui/when';

/** For a query that brings rows: each fetch is a logged view, and the browser forgets it on leaving. */
export const ROWS_QUERY = { gcTime: 0, staleTime: Infinity, refetchOnReconnect: false };

const WAITING_POLL_MS = 10_000;

function AskForCaseReview({ own }: Pick<Outputs['getCaseReview'], 'own'>) {
  const { studyId, readOnly } = useStudy();
  const ask = useAction(async (reason: string) => {
    await client.requestCaseReview.mutate({ studyId, reason });
    await refresh(api.getCaseReview);
  });
  return (
    <Card
      title="Case review"
      hint="Seeing a patient’s rows needs a separate grant from an admin, for you and this study alone. Every view is logged."
    >
      {readOnly && <p className="text-muted">Make a copy of the example to ask for it.</p>}
      {own?.state === 'lapsed' && <Notice tone="caution">Your grant has lapsed. Ask again.</Notice>}
      {own?.state === 'requested' && (
        <Notice>
          You asked on <When at={own.requestedAt} />. An admin decides, and this page opens as soon
          as one has agreed.
        </Notice>
      )}
      {!readOnly && own?.state !== 'requested' && (
        <form
          className="max-w-2xl space-y-3"
          onSubmit={withFields((field) => ask.mutate(field('reason')))}
        >
          <TextField
            label="Why do you need to see cases?"
            hint="Admins and the study’s members read this. Name no patient."
            name="reason"
            maxLength={500}
            required
          />
          <Button type="submit" look="primary" busy={ask.isPending}>
            Ask for case review
          </Button>
          <Failure error={ask.error} />
        </form>
      )}
    </Card>
  );
}

/** Shows its children to someone with case review, and to anyone else the way to ask for it. */
export function WithCaseReview({ children }: { children: ReactNode }) {
  const { studyId } = useStudy();
  const standing = useQuery({
    ...api.getCaseReview.queryOptions({ studyId }),
    refetchInterval: ({ state }) => state.data?.own?.state === 'requested' && WAITING_POLL_MS,
  });
  return (
    <Loaded query={standing}>
      {({ own }) =>
        own?.state === 'granted' ? (
          <>
            <Notice tone="caution">
              These are patients’ records. Each view is logged under your name. Your grant ends on{' '}
              <When at={own.expiresAt!} />.
            </Notice>
            <div className="space-y-5 print:hidden">{children}</div>
          </>
        ) : (
          <AskForCaseReview own={own} />
        )
      }
    </Loaded>
  );
}
