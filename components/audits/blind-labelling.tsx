'use client';

import { useQuery } from '@tanstack/react-query';
import type { BlindCase } from '@/lib/audit/case-view';
import { MEASURE_NAMES } from '@/lib/audit/words';
import { counted } from '@/lib/documents/prose';
import { sentenceCase } from '@/lib/present/format';
import { inCell } from '@/lib/present/statistics/numbers';
import type { Verdict } from '@/lib/study/kinds/audit';
import { api, client, refresh } from '../api/client';
import { ROWS_QUERY } from '../case-review/with-case-review';
import { Card, Empty } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Table } from '../ui/table';
import { RecordCard, RowsTable, useTimesNote } from './evidence';
import type { AuditProps } from './open-case';
import { PolicyLines } from './policy-view';
import { VerdictForm } from './verdict-form';

function BlindCards({
  audit,
  policy,
  shown,
  labelled,
}: AuditProps & { shown: BlindCase; labelled: number }) {
  const timesNote = useTimesNote();
  async function label(verdict: Verdict) {
    try {
      await client.labelBlindCase.mutate({ ...audit, blindId: shown.blindId, verdict });
    } finally {
      // A colleague may have labelled it first.
      await refresh(api.nextBlindCase);
    }
    window.scrollTo(0, 0);
  }
  return (
    <>
      <Card
        title="A case drawn at random"
        hint={`${sentenceCase(counted(labelled, 'case'))} labelled so far. Your label measures the audit, and changes no verdict. ${timesNote}`}
      >
        <PolicyLines policy={policy} />
        {shown.criteria.map(({ label: name, ask, cited }, place) => (
          <div key={place} className="space-y-1 border-t border-line pt-3">
            <h3 className="font-medium">{name}</h3>
            {ask ? <p>{ask}</p> : <RowsTable label={`Rows for ${name}`} {...cited} />}
          </div>
        ))}
      </Card>
      <RecordCard record={shown.record} />
      <Card title="Your label">
        <VerdictForm legend="Was the standard met?" action="Save and go on" onDecide={label} />
      </Card>
    </>
  );
}

export function BlindLabelling(props: AuditProps) {
  const query = useQuery(api.nextBlindCase.queryOptions(props.audit, ROWS_QUERY));
  return (
    <Loaded query={query} waiting="Drawing a case…">
      {({ next, labelled }) =>
        next ? (
          <BlindCards key={next.blindId} {...props} shown={next} labelled={labelled} />
        ) : (
          <Empty title="No case is left for you to label">
            Each has a label, or you have seen its verdict.
          </Empty>
        )
      }
    </Loaded>
  );
}

export function AgreementCard({ audit }: AuditProps) {
  const query = useQuery(api.getAuditAgreement.queryOptions(audit, ROWS_QUERY));
  return (
    <Card
      title="How far the verdicts can be trusted"
      hint="Over-commitment is a Yes or No where the label is indeterminate. Over-abstention is the reverse. Verdicts are taken as they stood before any person’s ruling."
    >
      <Loaded query={query}>
        {({ measures }) =>
          measures.length === 0 ? (
            <p className="text-muted">There is nothing to compare yet. Label some cases blind.</p>
          ) : (
            <Table
              label="Measures of agreement"
              columns={['Measure', 'Out of', { heading: 'Share (95% CI)', align: 'right' }]}
              rows={measures.map(({ measure, of, share }) => [
                MEASURE_NAMES[measure].name,
                `${MEASURE_NAMES[measure].of}: ${of}`,
                inCell(share, 'share'),
              ])}
            />
          )
        }
      </Loaded>
    </Card>
  );
}
