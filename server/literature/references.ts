import { paperSchema, searchResultSchema, type Paper } from '@/lib/literature/paper';
import { Refusal } from '@/lib/refusal';
import { db } from '../db/client';
import { toJson } from '../db/json';
import { searchPubMed } from './pubmed';

export async function latestSearch(studyId: string) {
  const search = await db.search.findFirst({ where: { studyId }, orderBy: { createdAt: 'desc' } });
  return search && { ...searchResultSchema.parse(search.result), searchedAt: search.createdAt };
}

export async function searchForStudy(studyId: string, query: string, signal?: AbortSignal) {
  const result = await searchPubMed(query, { signal });
  await db.$transaction([
    db.search.create({ data: { studyId, result: toJson(result) } }),
    // A paper may have been retracted since it was kept.
    ...result.papers.map((paper) =>
      db.reference.updateMany({
        where: { studyId, pmid: paper.pmid },
        data: { paper: toJson(paper) },
      }),
    ),
  ]);
}

export async function keptPapers(studyId: string): Promise<Paper[]> {
  const references = await db.reference.findMany({
    where: { studyId },
    orderBy: [{ createdAt: 'asc' }, { pmid: 'asc' }],
  });
  return references.map((reference) => paperSchema.parse(reference.paper));
}

/** The record comes from the stored search, never from the caller, so a reference cannot be made up. */
export async function keepPaper(studyId: string, pmid: string): Promise<void> {
  const paper = (await latestSearch(studyId))?.papers.find((found) => found.pmid === pmid);
  if (!paper) throw new Refusal('That paper is not in the latest search. Search for it again.');
  await db.reference.createMany({
    data: { studyId, pmid, paper: toJson(paper) },
    skipDuplicates: true,
  });
}

export async function dropPaper(studyId: string, pmid: string): Promise<void> {
  await db.reference.deleteMany({ where: { studyId, pmid } });
}
