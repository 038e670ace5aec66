'use client';

import { Check, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { api, client, refresh } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Field, TextArea } from '../ui/field';
import { Failure, Notice } from '../ui/notice';

interface DecisionProps {
  submissionId: string;
  whyNotApprovable: string | null;
}

export function DecisionCard({ submissionId, whyNotApprovable }: DecisionProps) {
  const [note, setNote] = useState('');
  const decide = useAction(async (status: 'approved' | 'returned') => {
    await client.decideProtocol.mutate({ submissionId, status, note });
    await refresh(api.getSubmission, api.listSubmissions);
  });
  return (
    <Card
      title="Your decision"
      hint="Approval fixes this cohort, its variables and its kinds of analysis, and unlocks exact figures for a year."
    >
      {whyNotApprovable && <Notice tone="caution">{whyNotApprovable}</Notice>}
      <Field label="Note to the investigator" hint="Needed if you return it.">
        {(control) => (
          <TextArea
            {...control}
            value={note}
            maxLength={5000}
            className="min-h-20"
            onChange={(event) => setNote(event.target.value)}
          />
        )}
      </Field>
      <Failure error={decide.error} />
      <div className="grid grid-cols-2 gap-2">
        <Button icon={Undo2} disabled={decide.isPending} onClick={() => decide.mutate('returned')}>
          Return
        </Button>
        <Button
          look="primary"
          icon={Check}
          disabled={decide.isPending || whyNotApprovable !== null}
          onClick={() => decide.mutate('approved')}
        >
          Approve
        </Button>
      </div>
    </Card>
  );
}
