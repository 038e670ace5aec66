'use client';

import { Bookmark, BookmarkCheck, X } from 'lucide-react';
import { formatCitation } from '@/lib/literature/citation';
import type { Paper } from '@/lib/literature/paper';
import { formatCount } from '@/lib/present/format';
import { api, client, refresh, type Outputs } from '../api/client';
import { useAction } from '../api/use-action';
import { useStudy } from '../study/study-context';
import { Button, IconButton } from '../ui/button';
import { Card } from '../ui/card';
import { Badge, Failure, Warnings } from '../ui/notice';
import { When } from '../ui/when';

function useKeeping() {
  const { studyId } = useStudy();
  return useAction(async ({ pmid, keep }: { pmid: string; keep: boolean }) => {
    await (keep ? client.keepPaper : client.dropPaper).mutate({ studyId, pmid });
    await refresh(api.getLiterature, api.getStudy);
  });
}

function sourceOf({ authors, journal, book, year }: Paper): string {
  const names =
    authors.length > 3 ? `${authors.slice(0, 3).join(', ')}, et al.` : authors.join(', ');
  return [names, journal ?? book?.title, year].filter(Boolean).join(' · ');
}

function Result({ paper, isKept }: { paper: Paper; isKept: boolean }) {
  const keeping = useKeeping();
  const { pmid, title, abstract, retracted } = paper;
  return (
    <li className="flex items-start gap-4 py-4 last:pb-0">
      <div className="min-w-0 flex-1 space-y-1">
        <h3 className="font-semibold">
          {retracted && <Badge tone="bad">Retracted</Badge>} {title}
        </h3>
        <p className="text-[13px] text-muted">
          {sourceOf(paper)} ·{' '}
          <a
            className="link"
            href={`https://pubmed.ncbi.nlm.nih.gov/${pmid}/`}
            target="_blank"
            rel="noreferrer"
          >
            PMID {pmid}
          </a>
        </p>
        {abstract.length > 0 && (
          <details>
            <summary className="text-[13px] text-accent">Abstract</summary>
            {abstract.map(({ label, text }, position) => (
              <p key={position} className="mt-2 leading-6">
                {label && <strong className="font-semibold">{label}: </strong>}
                {text}
              </p>
            ))}
          </details>
        )}
        <Failure error={keeping.error} />
      </div>
      <Button
        look={isKept ? 'primary' : 'plain'}
        icon={isKept ? BookmarkCheck : Bookmark}
        aria-pressed={isKept}
        busy={keeping.isPending}
        onClick={() => keeping.mutate({ pmid, keep: !isKept })}
      >
        {isKept ? 'Kept' : 'Keep'}
      </Button>
    </li>
  );
}

interface SearchResultsProps {
  search: NonNullable<Outputs['getLiterature']['search']>;
  kept: Paper[];
}

export function SearchResults({ search, kept }: SearchResultsProps) {
  const { papers, count, searchedAt, translation, warnings } = search;
  return (
    <Card
      title="Results"
      hint={
        <>
          {formatCount(papers.length)} shown of {formatCount(count)} found, best match first.
          Searched <When at={searchedAt} />.
        </>
      }
    >
      <Warnings warnings={warnings} />
      {translation && (
        <details className="text-[13px] text-muted">
          <summary>How PubMed read the query</summary>
          <p className="mt-1 font-mono text-xs">{translation}</p>
        </details>
      )}
      {papers.length === 0 && <p>Nothing matched. Try fewer or broader words.</p>}
      <ul className="divide-y divide-line border-t border-line empty:hidden">
        {papers.map((paper) => (
          <Result
            key={paper.pmid}
            paper={paper}
            isKept={kept.some(({ pmid }) => pmid === paper.pmid)}
          />
        ))}
      </ul>
    </Card>
  );
}

export function KeptPapers({ papers }: { papers: Paper[] }) {
  const keeping = useKeeping();
  return (
    <Card title="References" hint="The protocol and the report cite these.">
      {papers.length === 0 && <p className="text-muted">No papers have been kept.</p>}
      <ol className="space-y-3 text-[13px] empty:hidden">
        {papers.map((paper) => (
          <li key={paper.pmid} className="flex items-start justify-between gap-2">
            <span>{formatCitation(paper)}</span>
            <IconButton
              icon={X}
              label={`Remove PMID ${paper.pmid}`}
              onClick={() => keeping.mutate({ pmid: paper.pmid, keep: false })}
            />
          </li>
        ))}
      </ol>
      <Failure error={keeping.error} />
    </Card>
  );
}
