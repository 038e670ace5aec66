import type { Paper, SearchResult } from '@/lib/literature/paper';
import { parsePapers } from '@/lib/literature/parse-papers';
import { parseSearch } from '@/lib/literature/parse-search';
import { queryProblems } from '@/lib/literature/query';
import { Refusal } from '@/lib/refusal';
import { requestEutils, type RequestOptions } from './pubmed-request';

export const PAPERS_PER_SEARCH = 20;

/** The most relevant papers for a query, with the true number of hits. */
export async function searchPubMed(
  query: string,
  options: RequestOptions = {},
): Promise<SearchResult> {
  const term = query.trim();
  const [problem] = queryProblems(term);
  if (problem) throw new Refusal(problem);

  const parameters = { term, sort: 'relevance', retmax: String(PAPERS_PER_SEARCH) };
  const hits = parseSearch(await requestEutils('esearch', parameters, options));
  const pmids = hits.pmids.slice(0, PAPERS_PER_SEARCH);
  const fetched = await fetchPapers(pmids, options);

  const missing = pmids.filter((pmid) => !fetched.has(pmid));
  const warnings = [...hits.warnings];
  if (missing.length > 0) warnings.push(`PubMed did not return PMID ${missing.join(', ')}.`);

  return {
    query: term,
    translation: hits.translation,
    count: hits.count,
    warnings,
    papers: pmids.flatMap((pmid) => fetched.get(pmid) ?? []),
  };
}

async function fetchPapers(pmids: string[], options: RequestOptions): Promise<Map<string, Paper>> {
  if (pmids.length === 0) return new Map();
  const papers = parsePapers(await requestEutils('efetch', { id: pmids.join(',') }, options));
  return new Map(papers.map((paper) => [paper.pmid, paper]));
}
