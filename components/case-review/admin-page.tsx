'use client';

import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { MAX_GRANT_DAYS } from '@/lib/case-review/grant';
import { api, client, refresh, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Input, TextField, withFields } from '../ui/field';
import { Loaded } from '../ui/loaded';
import { Badge, Failure } from '../ui/notice';
import { Page } from '../ui/page-frame';
import { When } from '../ui/when';
import { ViewsTable } from './views';

const STATES = {
  requested: { words: 'Waiting for you', tone: 'caution' },
  granted: { words: 'In force', tone: 'good' },
  lapsed: { words: 'Lapsed', tone: 'neutral' },
} as const;

const USUAL_DAYS = 30;

function GrantRow({ grant }: { grant: Outputs['listCaseGrants'][number] }) {
  const { id: caseGrantId, state, personName, studyTitle } = grant;
  const decide = useAction(async (days: number | null) => {
    if (days === null) await client.endCaseReview.mutate({ caseGrantId });
    else await client.giveCaseReview.mutate({ caseGrantId, days });
    await refresh(api.listCaseGrants, api.getCaseReview);
  });
  return (
    <li aria-label={`${personName}, on ${studyTitle}`} className="space-y-2 py-3">
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2">
        <div className="min-w-0 flex-1 basis-72 space-y-0.5 wrap-anywhere">
          <p>
            <span className="font-semibold">{personName}</span>, on {studyTitle}{' '}
            <Badge tone={STATES[state].tone}>{STATES[state].words}</Badge>
          </p>
          <p>“{grant.reason}”</p>
          <p className="text-[13px] text-muted">
            {grant.datasetName}, which is {grant.isOpen ? 'open' : 'protected'}. Asked on{' '}
            <When at={grant.requestedAt} />.{' '}
            {grant.expiresAt && (
              <>
                Given by {grant.granterName}, until <When at={grant.expiresAt} />.
              </>
            )}
          </p>
        </div>
        <form
          className="flex items-center gap-2"
          onSubmit={withFields((field) => decide.mutate(Number(field('days'))))}
        >
          <label htmlFor={`days-${caseGrantId}`} className="flex items-center gap-2">
            Days
            <Input
              id={`days-${caseGrantId}`}
              name="days"
              type="number"
              min={1}
              max={MAX_GRANT_DAYS}
              defaultValue={USUAL_DAYS}
              required
              className="w-20"
            />
          </label>
          <Button
            type="submit"
            look={state === 'requested' ? 'primary' : 'plain'}
            disabled={decide.isPending}
          >
            {state === 'requested' ? 'Grant' : 'Renew'}
          </Button>
          <Button disabled={decide.isPending} onClick={() => decide.mutate(null)}>
            {state === 'requested' ? 'Decline' : 'End'}
          </Button>
        </form>
      </div>
      <Failure error={decide.error} />
    </li>
  );
}

function Views() {
  const [patient, setPatient] = useState('');
  const views = useQuery(api.listCaseViews.queryOptions({ patient }, { gcTime: 0 }));
  return (
    <Card
      title="Who has opened which cases"
      hint="The latest 200. The log holds no id and no value of a patient’s."
    >
      <form
        className="flex items-end gap-2"
        onSubmit={withFields((field) => setPatient(field('patient')))}
      >
        <TextField
          label="Only the views of one patient, by id"
          name="patient"
          autoComplete="off"
          maxLength={200}
        />
        <Button type="submit">Find</Button>
      </form>
      <Loaded query={views}>{(found) => <ViewsTable views={found} />}</Loaded>
    </Card>
  );
}

export function CaseReviewAdmin() {
  const grants = useQuery(api.listCaseGrants.queryOptions());
  return (
    <Page
      title="Case review"
      lead="The one way that anyone sees a patient’s rows, notes included. A grant is for one person and one study. On a protected dataset it works only while the protocol is approved."
    >
      <Card title="Requests and grants">
        <Loaded query={grants}>
          {(all) =>
            all.length === 0 ? (
              <p className="text-muted">Nobody has asked. A clinician asks from within a study.</p>
            ) : (
              <ul className="divide-y divide-line">
                {all.map((grant) => (
                  <GrantRow key={grant.id} grant={grant} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Card>
      <Views />
    </Page>
  );
}
