'use client';

import { useQuery } from '@tanstack/react-query';
import type { OpenCase, TraceStep } from '@/lib/audit/case-view';
import type { AuditDefinition } from '@/lib/audit/definition';
import { STANDING_NAMES } from '@/lib/audit/words';
import type { Verdict } from '@/lib/study/kinds/audit';
import { api, client, refresh } from '../api/client';
import { ROWS_QUERY } from '../case-review/with-case-review';
import { Card } from '../ui/card';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/notice';
import { When } from '../ui/when';
import { RecordCard, RowsTable, useTimesNote } from './evidence';
import { InvestigationView } from './investigation-view';
import { PolicyLines, StandingBadge } from './policy-view';
import { VerdictForm } from './verdict-form';

export interface AuditProps extends Pick<AuditDefinition, 'policy'> {
  audit: { studyId: string; analysis: string };
}

export function caseName(id: string): string {
  return `Case ${id.slice(0, 6).toUpperCase()}`;
}

const TRUTHS = { true: 'yes', false: 'no', null: 'unknown' };

function Steps({ steps }: { steps: TraceStep[] }) {
  return (
    <details className="text-[13px]">
      <summary className="min-h-6 font-medium text-accent">How it was worked out</summary>
      <ol className="mt-1 space-y-2">
        {steps.map(({ test, truth, isOfAmbiguity, sides }, place) => (
          <li key={place} className="border-l-2 border-line pl-3">
            {isOfAmbiguity && <span className="text-muted">For ambiguity: </span>}
            {test}: <strong className="font-semibold">{TRUTHS[`${truth}`]}</strong>
            {sides.map(({ what, value }, side) => (
              <span key={side} className="block text-muted">
                {what}: <span className="text-ink">{value}</span>
              </span>
            ))}
          </li>
        ))}
      </ol>
    </details>
  );
}

function Decisions({ decisions, criteria }: OpenCase) {
  return (
    <ul aria-label="Decisions" className="space-y-1 empty:hidden">
      {decisions.map(({ criterion, verdict, reason, authorName, at }, place) => (
        <li key={place} className="wrap-anywhere">
          <span className="font-medium">
            {authorName}{' '}
            {criterion === undefined ? 'ruled' : `answered “${criteria[criterion]?.label}” with`}{' '}
            {STANDING_NAMES[verdict]}
          </span>
          , <When at={at} />: {reason}
        </li>
      ))}
    </ul>
  );
}

function CaseCards({ audit, policy, shown }: AuditProps & { shown: OpenCase }) {
  const { id, standing, reached, criteria, ambiguity, record, replays } = shown;
  const timesNote = useTimesNote();
  const unmet = criteria.filter((each) => each.standing === 'no').map(({ label }) => label);
  const rule = (criterion: number | null) => async (verdict: Verdict, reason: string) => {
    await client.ruleOnAuditCase.mutate({ ...audit, caseId: id, criterion, verdict, reason });
    await refresh(api.openAuditCase, api.listAuditCases);
  };
  const answers = criteria.flatMap(({ investigation }) => investigation?.answer ?? []);
  const cited = answers.flatMap(({ rows, quotations }) => [
    ...rows,
    ...quotations.map(({ ref }) => ref),
  ]);
  return (
    <>
      <Card
        title={caseName(id)}
        hint={
          standing === reached
            ? timesNote
            : `Overruled. The audit’s own verdict was ${STANDING_NAMES[reached]}.`
        }
        action={<StandingBadge standing={standing} />}
      >
        {unmet.length > 0 && (
          <p>
            <strong className="font-semibold">Not met:</strong> {unmet.join('; ')}.
          </p>
        )}
        {replays ? (
          <p className="text-[13px] text-muted">
            It was worked out again from this patient’s record just now, with the same result.
          </p>
        ) : (
          <Notice tone="bad">
            Worked out again, it gives another result, so the record or the mapping has changed.
            Judge it from the evidence below.
          </Notice>
        )}
        <Decisions {...shown} />
      </Card>
      {criteria.map((criterion, place) => (
        <Card
          key={place}
          title={criterion.label}
          hint={criterion.ask}
          action={<StandingBadge standing={criterion.standing} />}
        >
          <PolicyLines policy={policy} only={criterion.lines} />
          {criterion.steps.length > 0 && (
            <>
              <RowsTable label={`Rows cited for ${criterion.label}`} {...criterion.cited} />
              <Steps steps={criterion.steps} />
            </>
          )}
          {criterion.investigation && <InvestigationView {...criterion.investigation} />}
          {criterion.ask && (
            <VerdictForm
              legend="Your answer, from the record below"
              action="Answer"
              needsReason
              onDecide={rule(place)}
            />
          )}
        </Card>
      ))}
      {ambiguity && (
        <Card title="Whether the whole case is ambiguous">
          <RowsTable label="Rows cited for ambiguity" {...ambiguity.cited} />
          <Steps steps={ambiguity.steps} />
        </Card>
      )}
      <RecordCard record={record} cited={cited} />
      <Card title="Overrule this case" hint="The audit’s own verdict is kept beside yours.">
        <VerdictForm legend="Your verdict" action="Overrule" needsReason onDecide={rule(null)} />
      </Card>
    </>
  );
}

export function OpenCaseView({ caseId, ...props }: AuditProps & { caseId: string }) {
  const query = useQuery(api.openAuditCase.queryOptions({ ...props.audit, caseId }, ROWS_QUERY));
  return <Loaded query={query}>{(shown) => <CaseCards {...props} shown={shown} />}</Loaded>;
}
