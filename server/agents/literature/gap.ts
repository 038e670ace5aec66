import { z } from 'zod';
import { planTexts } from '@/lib/editing/typed-numbers';
import { MAX_CLAIM_LENGTH, MAX_STATEMENT_LENGTH, type Claim, type Gap } from '@/lib/literature/gap';
import { findPaper, type Paper } from '@/lib/literature/paper';
import { MAX_QUOTE_LENGTH } from '@/lib/literature/quotation';
import { Refusal } from '@/lib/refusal';
import type { AgentContext } from '../context';
import { quotedProblems, wordingProblems } from './checks';
import { citablePapers, papersBlock, planBlock, requestLine } from '../prompt';
import { runAgent, unlessProblems } from '../run-agent';

const MAX_CLAIMS_PROPOSED = 10;

const replySchema = z.object({
  claims: z
    .array(
      z.object({
        text: z.string().trim().min(1).max(MAX_CLAIM_LENGTH),
        paper: z.union([z.string().max(40), z.number()]),
        quote: z.string().trim().max(MAX_QUOTE_LENGTH),
      }),
    )
    .min(1)
    .max(MAX_CLAIMS_PROPOSED),
  statement: z.string().trim().min(1).max(MAX_STATEMENT_LENGTH),
});
type ProposedClaim = z.output<typeof replySchema>['claims'][number];

function checkClaim({ text, paper: name, quote }: ProposedClaim, papers: Paper[]) {
  const paper = findPaper(papers, String(name).replace(/^\[?(?:PMID|REF):? ?|\]$/gi, ''));
  if (!paper) return { problems: ['Its paper is not one of those listed. Give a listed id.'] };
  const claim: Claim = { text, sources: [{ paperId: paper.id, quote }] };
  return { claim, problems: quotedProblems(paper, { text, quote }) };
}

/** What the kept papers show, each claim with words from its record, and what they leave open. */
export async function proposeGap(context: AgentContext, request = ''): Promise<{ gap: Gap }> {
  const papers = citablePapers(context.papers.filter(({ abstract }) => abstract.length > 0));
  if (papers.length === 0) {
    throw new Refusal('Keep at least one paper that has an abstract and is not retracted.');
  }

  return runAgent(context, {
    name: 'gap',
    instructions: `Summarise what earlier work shows about this study's question, and what it leaves open.
Write up to 6 claims of one sentence each. Each rests on one listed paper: give its id, and in quote the one unbroken passage of it that shows the claim, copied exactly. Every number in a claim must be in its quote. Name no authors.
Then write the statement: one or two sentences on what these papers leave open that the study addresses. Speak only of these papers, never of all research, and add no finding.`,
    shape: { claims: [{ text: '...', paper: 'id', quote: '...' }], statement: '...' },
    material: [
      planBlock(context.plan, ['question', 'population', 'outcome']),
      papersBlock(papers),
      requestLine(request),
    ],
    schema: replySchema,
    check({ claims, statement }) {
      const checked = claims.map((claim) => checkClaim(claim, papers));
      const problems = [
        ...checked.flatMap((each, position) =>
          each.problems.map((problem) => `Claim ${position + 1}: ${problem}`),
        ),
        ...wordingProblems(statement, planTexts(context.plan)).map(
          (problem) => `Statement: ${problem}`,
        ),
      ];
      const gap = { claims: checked.flatMap(({ claim }) => claim ?? []), statement };
      return unlessProblems({ gap }, problems);
    },
  });
}
