import { z } from 'zod';
import { queryProblems } from '@/lib/literature/query';
import type { AgentContext } from './context';
import { dataBlock, planBlock } from './prompt';
import { runAgent, unlessProblems } from './run-agent';

const querySchema = z.object({ query: z.string().trim(), reason: z.string().trim().max(2000) });

/** A PubMed query for the study. The clinician sees it before anything goes to PubMed. */
export async function proposeQuery(
  context: AgentContext,
): Promise<{ query: string; reason: string }> {
  const plan = planBlock(context.plan, ['question', 'population', 'outcome', 'predictors']);
  return runAgent(context, {
    name: 'literature',
    instructions: `Write one PubMed query that finds earlier work on this study's question, and say in a sentence why it is built that way.
Use 2 to 4 groups, such as patients, outcome and prediction. Bracket each group, join its synonyms with OR, and join the groups with AND.
Tag subject headings [mh] and words [tiab], as in (asthma[mh] OR wheez*[tiab]) AND (child[mh] OR child*[tiab]).
Leave out time windows, the dataset's name and the hospital's.`,
    shape: { query: '...', reason: '...' },
    material: [plan ?? dataBlock('title', context.spec.title), 'Write the query.'],
    schema: querySchema,
    check(reply) {
      const problems = queryProblems(reply.query);
      if (reply.query && !/\p{L}/u.test(reply.query)) problems.push('The query has no words.');
      if (/\b(?:AND|OR|NOT)\s*(?:\)|$)|(?:^|\()\s*(?:AND|OR)\b/.test(reply.query)) {
        problems.push('AND, OR and NOT need a term on each side.');
      }
      return unlessProblems(reply, problems);
    },
  });
}
