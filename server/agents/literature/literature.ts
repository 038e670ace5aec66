import { z } from 'zod';
import { queryProblems } from '@/lib/literature/query';
import { builtQuery, cleanTerm, describeGroup, inPimoOrder } from '@/lib/literature/strategy';
import { MAX_GROUPS, MAX_TERM_LENGTH, MAX_TERMS, ROLE_IDS } from '@/lib/literature/strategy';
import type { KeywordGroup, Strategy } from '@/lib/literature/strategy';
import type { AgentContext } from '../context';
import { dataBlock, planBlock, requestLine } from '../prompt';
import { runAgent, unlessProblems } from '../run-agent';

const MAX_SEARCHED = 5;

const words = z.array(z.string().max(MAX_TERM_LENGTH)).max(MAX_TERMS);
const replySchema = z.object({
  groups: z
    .array(
      z.object({
        role: z.enum(ROLE_IDS),
        terms: words,
        mesh: words,
        searched: z.boolean().optional(),
      }),
    )
    .max(MAX_GROUPS),
  reason: z.string().trim().max(2000),
});
type Reply = z.output<typeof replySchema>;

const INSTRUCTIONS = `Choose keywords that find earlier work on this study's question in PubMed, and say in a sentence why.
Make one group for each idea. Its role is patient (who is studied, and where), input (predictors, exposure or test), model (method or design) or outcome.
A paper must match every searched group, and any one term in a group. So give synonyms and both British and American spellings, and search 2 to 4 groups. Set searched to false for an idea that abstracts often leave out; it then only ranks.
terms are plain words or short phrases, with no AND, OR, brackets or tags. End one with * for any ending. mesh lists exact MeSH headings; leave it empty if unsure.
Leave out time windows, the dataset's name and the hospital's.`;

function groupOf({ role, terms, mesh, searched }: Reply['groups'][number]): KeywordGroup {
  const cleaned = (list: string[]) => [...new Set(list.map(cleanTerm).filter(Boolean))];
  return {
    role,
    terms: cleaned(terms),
    mesh: cleaned(mesh),
    searched: searched ?? role !== 'input',
  };
}

function problemsIn(strategy: Strategy): string[] {
  const { groups } = strategy;
  const joined = groups
    .flatMap(({ terms }) => terms)
    .filter((term) => /\b(?:AND|OR|NOT)\b/.test(term));
  return [
    ...joined.map((term) => `“${term}” is several terms. List each on its own.`),
    ...(groups.filter(({ searched }) => searched).length > MAX_SEARCHED
      ? [`Search at most ${MAX_SEARCHED} groups, or nothing will match them all.`]
      : []),
    ...queryProblems(builtQuery(strategy)),
  ];
}

/** Keyword groups in place of the current ones. Wardlab writes the query, and the filters stay. */
export async function proposeStrategy(
  context: AgentContext,
  current: Strategy,
  request = '',
): Promise<{ strategy: Strategy; reason: string }> {
  const plan = planBlock(context.plan, ['question', 'population', 'outcome', 'predictors']);
  return runAgent(context, {
    name: 'literature',
    instructions: INSTRUCTIONS,
    shape: {
      groups: [{ role: 'patient', terms: ['asthma', 'wheez*'], mesh: ['Asthma'], searched: true }],
      reason: '...',
    },
    material: [
      plan ?? dataBlock('title', context.spec.title),
      dataBlock('keywords so far', current.groups.map(describeGroup).join('\n') || 'None.'),
      requestLine(request),
    ],
    schema: replySchema,
    check({ groups, reason }) {
      const filled = groups
        .map(groupOf)
        .filter(({ terms, mesh }) => terms.length + mesh.length > 0);
      const strategy = { groups: inPimoOrder(filled), filters: current.filters, text: null };
      return unlessProblems({ strategy, reason }, problemsIn(strategy));
    },
  });
}
