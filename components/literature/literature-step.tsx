'use client';

import { useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import { useState } from 'react';
import { MAX_QUERY_LENGTH, suggestQuery } from '@/lib/literature/query';
import { api, client, refresh, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { AskButton } from '../assistant/ask';
import { AssistantCard } from '../assistant/assistant-card';
import { Changes, Proposal } from '../assistant/proposal';
import { Editable, StepFrame } from '../study/step-frame';
import { useStudy } from '../study/study-context';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Field, TextArea, withFields } from '../ui/field';
import { Loaded } from '../ui/loaded';
import { Failure } from '../ui/notice';
import { WithAside } from '../ui/page-frame';
import { KeptPapers, SearchResults } from './papers';

function NcbiNotice() {
  return (
    <p className="text-xs text-muted">
      Records come from PubMed, of the US National Library of Medicine. Abstracts may be under
      copyright: see{' '}
      <a
        className="link"
        href="https://www.ncbi.nlm.nih.gov/About/disclaimer.html"
        target="_blank"
        rel="noreferrer"
      >
        NCBI’s disclaimer and copyright notice
      </a>
      .
    </p>
  );
}

function Literature({ search, kept }: Outputs['getLiterature']) {
  const { studyId, plan } = useStudy();
  const [query, setQuery] = useState(() => search?.query ?? suggestQuery(plan));
  const asking = useAction(() => client.proposeQuery.mutate({ studyId }));
  const searching = useAction(async () => {
    await client.searchLiterature.mutate({ studyId, query });
    await refresh(api.getLiterature);
  });
  const proposed = asking.data;

  const aside = (
    <>
      <AssistantCard without="The first query is made from the words of your title.">
        <AskButton asking={asking} className="w-full">
          Suggest a query
        </AskButton>
      </AssistantCard>
      <KeptPapers papers={kept} />
    </>
  );

  return (
    <WithAside aside={aside}>
      {proposed && (
        <Proposal
          onAccept={() => {
            setQuery(proposed.query);
            asking.reset();
          }}
          onReject={asking.reset}
        >
          <p>{proposed.reason}</p>
          <Changes changes={[{ heading: 'Query', before: query, after: proposed.query }]} />
        </Proposal>
      )}
      <Card title="Search PubMed">
        <form onSubmit={withFields(() => searching.mutate())}>
          <Editable className="space-y-3">
            <Field
              label="Query"
              hint="Only this text is sent to PubMed. Join ideas with AND, and synonyms with OR."
            >
              {(control) => (
                <TextArea
                  {...control}
                  value={query}
                  maxLength={MAX_QUERY_LENGTH}
                  onChange={(event) => setQuery(event.target.value)}
                  required
                />
              )}
            </Field>
            <Button type="submit" look="primary" icon={Search} busy={searching.isPending}>
              Search
            </Button>
          </Editable>
        </form>
        <Failure error={searching.error} />
        <NcbiNotice />
      </Card>
      {search && <SearchResults search={search} kept={kept} />}
    </WithAside>
  );
}

export function LiteratureStep() {
  const { studyId } = useStudy();
  const literature = useQuery(api.getLiterature.queryOptions({ studyId }));
  return (
    <StepFrame
      step="literature"
      lead="Find earlier work, and keep the papers that you want to cite. The study can go on without this step."
    >
      <Loaded query={literature}>{(loaded) => <Literature {...loaded} />}</Loaded>
    </StepFrame>
  );
}
