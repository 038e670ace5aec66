import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { CALLS_PER_PAGE } from '@/lib/models/calls';
import { formatTokens } from '@/lib/models/status';
import { sentenceCase } from '@/lib/present/format';
import { api, client, type Outputs } from '../api/client';
import { Loaded } from '../ui/loaded';
import { Badge } from '../ui/notice';
import { Pager } from '../ui/pager';
import { When } from '../ui/when';
import { Exchange, type RecordedCall } from './exchange';

type CallPage = Outputs['listModelCalls'];

/** Whose requests are shown, and the tools that may read them. */
interface Source {
  key: readonly unknown[];
  page(beforeCall: string | undefined): Promise<CallPage>;
  call(callId: string): Promise<RecordedCall>;
}

export function asMember(studyId: string): Source {
  return {
    key: [...api.listModelCalls.pathKey(), studyId],
    page: (beforeCall) => client.listModelCalls.query({ studyId, beforeCall }),
    call: (callId) => client.getModelCall.query({ studyId, callId }),
  };
}

export function asAdmin(ofStudy: string | null, agent?: string): Source {
  return {
    key: [...api.listAnyModelCalls.pathKey(), ofStudy, agent],
    page: (beforeCall) => client.listAnyModelCalls.query({ ofStudy, agent, beforeCall }),
    call: (callId) => client.getAnyModelCall.query({ callId }),
  };
}

function Row({ call, source }: { call: CallPage['calls'][number]; source: Source }) {
  const [isOpen, setOpen] = useState(false);
  const whole = useQuery({
    queryKey: [...source.key, 'call', call.id],
    queryFn: () => source.call(call.id),
    enabled: isOpen,
  });
  const tokens = (call.inputTokens ?? 0) + (call.outputTokens ?? 0);
  return (
    <details className="py-2" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="wrap-anywhere">
        <span className="float-right ml-3 text-[13px] text-muted tabular-nums">
          {call.estimated && 'about '}
          {formatTokens(tokens)} tokens
        </span>
        <span className="font-medium">{sentenceCase(call.agent.replaceAll('-', ' '))}</span>{' '}
        <span className="text-[13px] text-muted">
          <When at={call.createdAt} /> · {call.personName} · {call.model}
        </span>{' '}
        {call.failure && <Badge tone="caution">Did not finish</Badge>}
      </summary>
      {isOpen && <Loaded query={whole}>{(loaded) => <Exchange call={loaded} />}</Loaded>}
    </details>
  );
}

/** The ledger's requests to a language model, exactly as they were sent, each with its reply. */
export function SentMessages({ source }: { source: Source }) {
  const [starts, setStarts] = useState<string[]>([]);
  const page = useQuery({
    queryKey: [...source.key, 'page', starts.at(-1)],
    queryFn: () => source.page(starts.at(-1)),
    placeholderData: keepPreviousData,
  });
  const skipped = starts.length * CALLS_PER_PAGE;
  return (
    <Loaded query={page}>
      {({ calls, total, next, hasReadNotes }) => (
        <>
          {hasReadNotes && (
            <p className="text-muted">
              A model on the premises has read notes for an audit. Those requests are kept with each
              case, under case review.
            </p>
          )}
          {total === 0 && !hasReadNotes && <p className="text-muted">Nothing has been sent.</p>}
          <div className="divide-y divide-line empty:hidden">
            {calls.map((call) => (
              <Row key={call.id} call={call} source={source} />
            ))}
          </div>
          <Pager
            {...{ skipped, total }}
            shown={calls.length}
            onNewer={() => setStarts(starts.slice(0, -1))}
            onOlder={() => next && next !== starts.at(-1) && setStarts([...starts, next])}
          />
        </>
      )}
    </Loaded>
  );
}
