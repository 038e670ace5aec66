import { z } from 'zod';
import { textOf, contentOf, type Line } from '@/lib/editing/lines';
import { RevisionText } from '@/lib/editing/revision-text';
import { numbersNotIn, specTexts } from '@/lib/editing/typed-numbers';
import { MAX_PASSAGE_LENGTH } from '@/lib/study/plan/plan';
import { promptBudget } from '../models/choose';
import type { AgentContext } from './context';
import { dataBlock, requestLine } from './prompt';
import { REPAIR_ROOM, runAgent, unlessProblems } from './run-agent';

const INSTRUCTIONS = `Revise one section of a study's protocol or report as the clinician asks. Its paragraphs are numbered.
Send only the paragraphs that you change. Empty text removes a paragraph, and a line break divides one.
Each {{n: …}} is a result, a citation or a blank. Copy it whole, or leave it out with the words that need it. Never type a figure or name an author yourself.
A blank, in square brackets, waits for something that only the clinician knows. Keep it, and never guess.
Keep what the section says was done and found.`;

/** In characters: the ground rules, the reply's shape and a repair. */
const OVERHEAD = INSTRUCTIONS.length + 1000 + REPAIR_ROOM;
const LEAST_ROOM = 2000;

interface SectionRequest {
  heading: string;
  lines: Line[];
  request: string;
  /** Orders paragraphs by how much they bear on the request, for when not all of them fit. */
  byRelevance<Item extends { text: string }>(items: Item[]): Item[];
}

function problemsIn(revised: Line[], lines: Line[], sources: string[]): string[] {
  const runsOf = (each: Line[]) => each.flatMap(contentOf);
  const typedIn = (each: Line[]) =>
    runsOf(each)
      .map((run) => (run.type === 'text' ? run.text : ''))
      .join(' ');
  const [was, is] = [typedIn(lines), typedIn(revised)];
  const countOf = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const isNew = (pattern: RegExp) => countOf(is, pattern) > countOf(was, pattern);
  const lost = runsOf(lines).filter(
    (run) => run.type === 'blank' && !runsOf(revised).includes(run),
  );
  return [
    ...numbersNotIn(is, [was, ...sources]).map(
      (number) => `You typed the number ${number}. Copy its placeholder, or leave it out.`,
    ),
    ...(lost.length > 0 ? ['Keep every blank. Only the clinician may fill one.'] : []),
    ...(isNew(/[{}]/g) ? ['Use only the placeholders that you were given, each whole.'] : []),
    ...(isNew(/\bet al\b|\bPMID\b|\[REF\b/gi) ? ['Name no authors, and add no citation.'] : []),
  ];
}

/** The section reworded, with no fact, citation or number that it did not have, and every blank. */
export async function reviseSection(
  context: AgentContext,
  { heading, lines, request, byRelevance }: SectionRequest,
): Promise<{ lines: Line[]; explanation: string }> {
  const revision = new RevisionText(lines);
  const paragraphs = lines.flatMap((line, place) =>
    line.type === 'exhibit' || !textOf(line).trim()
      ? []
      : [{ number: place + 1, text: revision.write(line.content) }],
  );
  let room = Math.max((await promptBudget(context)) - OVERHEAD - request.length, LEAST_ROOM);
  const shown = byRelevance(paragraphs)
    .filter(({ text }) => (room -= text.length + 5) >= 0)
    .sort((first, second) => first.number - second.number);
  const unread = shown.length < paragraphs.length;

  return runAgent(context, {
    name: 'section',
    instructions: INSTRUCTIONS,
    shape: { paragraphs: [{ number: 1, text: '...' }], explanation: 'One sentence.' },
    material: [
      dataBlock(
        'section',
        [heading, ...shown.map(({ number, text }) => `${number}. ${text}`)].join('\n'),
      ),
      requestLine(request || 'Make it clearer.'),
    ],
    schema: z.object({
      paragraphs: z
        .array(z.object({ number: z.int(), text: z.string().max(MAX_PASSAGE_LENGTH) }))
        .min(1),
      explanation: z.string().max(500),
    }),
    check(reply) {
      const changes = new Map(reply.paragraphs.map(({ number, text }) => [number, text]));
      const revised = revision.revised(changes);
      const strays = [...changes.keys()].filter(
        (each) => !shown.some(({ number }) => number === each),
      );
      const note = unread
        ? ' The section is long, so only the paragraphs nearest your request were read.'
        : '';
      return unlessProblems({ lines: revised, explanation: reply.explanation + note }, [
        ...strays.map((number) => `There is no paragraph ${number}.`),
        ...problemsIn(revised, lines, [...specTexts(context.spec), request]),
      ]);
    },
  });
}
