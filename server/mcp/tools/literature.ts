import { z } from 'zod';
import { planTexts } from '@/lib/editing/typed-numbers';
import { COLUMN_IDS, MAX_CELL_LENGTH } from '@/lib/literature/evidence';
import { gapSchema, gapText, type Claim } from '@/lib/literature/gap';
import { abstractText, citationMark, findPaper, nameOfId } from '@/lib/literature/paper';
import { paperIdSchema, type Decision, type Paper } from '@/lib/literature/paper';
import { MAX_QUERY_LENGTH } from '@/lib/literature/query';
import { MAX_QUOTE_LENGTH } from '@/lib/literature/quotation';
import { SOURCES } from '@/lib/literature/search';
import { Refusal } from '@/lib/refusal';
import { quotedProblems, wordingProblems } from '../../agents/literature/checks';
import { mcpTool, studyId } from '../define';
import type { Output } from '../offered';

const MOST_ABSTRACTS = 10;
const paperIds = z.array(paperIdSchema);
const quoted = z.string().max(MAX_QUOTE_LENGTH).describe('Exact words of its title or abstract.');

function listing(paper: Paper) {
  const { id, title, journal, year, retracted, concern } = paper;
  return {
    paperId: id,
    citeAs: citationMark(paper),
    title,
    journal,
    year,
    ...(retracted && { retracted }),
    ...(concern && { expressionOfConcern: true }),
  };
}

function resultsReply({ search, page, pages, results }: Output<'getSearchResults'>) {
  const { source, query, translation, count, fetched, warnings, suggestion } = search;
  return {
    search: { source, query, translation, count, fetched, warnings, suggestion },
    page,
    pages,
    papers: results.map(({ paper, decision, reason }) => ({ ...listing(paper), decision, reason })),
  };
}

function problemsWith(kept: Paper[], paperId: string, cited: { text: string; quote: string }) {
  const paper = findPaper(kept, paperId);
  const problems = paper ? quotedProblems(paper, cited) : ['It is not among the papers kept.'];
  return problems.map((problem) => `${nameOfId(paperId)}: ${problem}`);
}

function refuseAny(problems: string[]): void {
  if (problems.length > 0) throw new Refusal(['Nothing was saved.', ...problems].join('\n- '));
}

export const literatureTools = {
  search_literature: mcpTool({
    title: 'Search the literature',
    description:
      'Searches, and stores the query with the study. Returns the true count and the ten best matches for the plan. A PubMed query leaves the hospital, so put no figure from the data in it. If PubMed cannot be reached, search the imported records or go on without papers.',
    effect: 'adds',
    reachesOutside: true,
    input: {
      studyId,
      query: z
        .string()
        .max(MAX_QUERY_LENGTH)
        .describe('In PubMed’s syntax: (sepsis[mh] OR septic[tiab]) AND readmi*[tiab]'),
      source: z.enum(SOURCES).default('pubmed').describe('Files are imported in the browser.'),
    },
    run: async (input, { call }) => resultsReply(await call('searchLiterature', input)),
  }),

  list_papers: mcpTool({
    title: 'List papers',
    description: 'The kept papers and the summary of the gap, and a page of the latest search.',
    effect: 'reads',
    input: { studyId, page: z.int32().min(1).default(1).describe('Of the latest search.') },
    async run({ studyId, page }, { call }) {
      const { kept, gap, searches, importedCount } = await call('getLiterature', { studyId });
      const latest = searches.length > 0 && (await call('getSearchResults', { studyId, page }));
      return {
        kept: kept.map(listing),
        gap: gapText(gap, kept),
        importedRecords: importedCount,
        ...(latest && resultsReply(latest)),
      };
    },
  }),

  read_papers: mcpTool({
    title: 'Read abstracts',
    description: 'The abstracts of papers that a search found, with their rows of evidence.',
    effect: 'reads',
    input: { studyId, paperIds: paperIds.min(1).max(MOST_ABSTRACTS).describe('Up to 10.') },
    async run(input, { call }) {
      const papers = await call('getPapers', input);
      const { evidence } = await call('getLiterature', { studyId: input.studyId });
      return {
        papers: papers.map((paper) => ({
          ...listing(paper),
          abstract: abstractText(paper),
          evidence: evidence[paper.id],
        })),
      };
    },
  }),

  keep_papers: mcpTool({
    title: 'Keep or drop papers',
    description: 'Changes the study’s references. Only a kept paper can be cited.',
    effect: 'replaces',
    input: {
      studyId,
      keep: paperIds.max(50).default([]).describe('Ids of papers that a search found.'),
      drop: paperIds.max(50).default([]).describe('Ids of papers to drop.'),
    },
    async run({ studyId, keep, drop }, { call }) {
      const as = (decision: Decision) => (paperId: string) => ({ paperId, decision });
      const decisions = [...keep.map(as('kept')), ...drop.map(as('dropped'))];
      await call('decidePapers', { studyId, decisions });
      return { kept: (await call('getLiterature', { studyId })).kept.map(listing) };
    },
  }),

  save_evidence: mcpTool({
    title: 'Fill the evidence table',
    description:
      'Writes cells in a kept paper’s row of the evidence table. It leaves a cell that a person wrote.',
    effect: 'replaces',
    input: {
      studyId,
      paperId: paperIdSchema.describe('A kept paper.'),
      cells: z
        .array(
          z.strictObject({
            column: z.enum(COLUMN_IDS),
            text: z.string().max(MAX_CELL_LENGTH),
            quote: quoted,
          }),
        )
        .max(COLUMN_IDS.length)
        .describe('A few words in each, with the quotation that bears them out.'),
    },
    async run({ studyId, paperId, cells }, { call }) {
      const { kept, evidence } = await call('getLiterature', { studyId });
      refuseAny(cells.flatMap((cell) => problemsWith(kept, paperId, cell)));
      const edits = cells
        .filter(({ column }) => evidence[paperId]?.[column]?.origin !== 'person')
        .map(({ column, ...cell }) => ({
          paperId,
          column,
          cell: { ...cell, origin: 'model' as const },
        }));
      await call('saveEvidence', { studyId, edits });
      return { saved: edits.map(({ column }) => column) };
    },
  }),

  save_gap: mcpTool({
    title: 'Summarise the gap',
    description:
      'Writes what the kept papers show and leave open, for the documents’ background. Plain words, with no citation marks. Each source needs a quotation.',
    effect: 'replaces',
    input: {
      studyId,
      ...gapSchema.shape,
      previous: z.string().default('').describe('The present `gap`, from list_papers, if any.'),
    },
    async run({ studyId, previous, ...gap }, { call }) {
      const { kept, gap: previousGap } = await call('getLiterature', { studyId });
      if (previous !== gapText(previousGap, kept)) {
        const advice = 'Call list_papers, and send its `gap` as `previous`.';
        throw new Refusal(`The summary has changed since you read it. ${advice}`, 'conflict');
      }
      const { plan } = await call('getStudy', { studyId });
      const quotesOf = ({ sources }: Claim) => sources.map(({ quote }) => quote ?? '');
      refuseAny([
        ...gap.claims.flatMap((claim) => [
          ...claim.sources.flatMap(({ paperId, quote }) =>
            problemsWith(kept, paperId, { text: '', quote: quote ?? '' }),
          ),
          ...wordingProblems(claim.text, quotesOf(claim)),
        ]),
        ...wordingProblems(gap.statement, [...planTexts(plan), ...gap.claims.flatMap(quotesOf)]),
      ]);
      await call('saveGap', { studyId, gap, previousGap });
      return { gap: gapText(gap, kept) };
    },
  }),
};
