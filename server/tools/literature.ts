import { z } from 'zod';
import { paperSchema, searchResultSchema } from '@/lib/literature/paper';
import { dropPaper, keepPaper, keptPapers } from '../literature/references';
import { latestSearch, searchForStudy } from '../literature/references';
import { defineStudyTool, studyInput } from './define';
import { moment, nothing } from './shapes';

const paperInput = studyInput.extend({ pmid: z.string().regex(/^\d{1,12}$/) });

export const literatureTools = {
  getLiterature: defineStudyTool({
    description: 'The study’s latest PubMed search, and the papers kept as references.',
    effect: 'reads',
    input: studyInput,
    output: z.object({
      search: searchResultSchema.extend({ searchedAt: moment }).nullable(),
      kept: z.array(paperSchema),
    }),
    run: async ({ studyId }) => ({
      search: await latestSearch(studyId),
      kept: await keptPapers(studyId),
    }),
  }),

  searchLiterature: defineStudyTool({
    description: 'Searches PubMed, and stores the query and its best matches with the study.',
    effect: 'changes',
    input: studyInput.extend({ query: z.string().trim().min(1, 'is needed').max(4000) }),
    output: nothing,
    run: ({ studyId, query }, { signal }) => searchForStudy(studyId, query, signal),
  }),

  keepPaper: defineStudyTool({
    description: 'Keeps a paper from the latest search as a reference.',
    effect: 'changes',
    input: paperInput,
    output: nothing,
    run: ({ studyId, pmid }) => keepPaper(studyId, pmid),
  }),

  dropPaper: defineStudyTool({
    description: 'Removes a paper from the study’s references.',
    effect: 'changes',
    input: paperInput,
    output: nothing,
    run: ({ studyId, pmid }) => dropPaper(studyId, pmid),
  }),
};
