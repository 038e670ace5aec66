import { z } from 'zod';
import { withCopies } from '@/lib/skills/copies';
import { applyCohortEdit, cohortEditSchema } from '@/lib/study/cohort-edit';
import { studySpecSchema, type StudySpec } from '@/lib/study/spec';
import { shorten } from '@/lib/present/shorten';
import { promptBudget } from '../../models/choose';
import { newProblems, removalsNote, unseenParts } from './check';
import { CohortCodes, type SearchStep } from './codes';
import { codeListsBlock, EDIT_SHAPE, editingInstructions, examplesBlock } from './prompt';
import { SEARCH_INSTRUCTIONS, studyBlock, type StudyPart } from './prompt';
import type { AgentContext } from '../context';
import { datasetNames } from '../describe-mapping';
import { languageGuide } from '../language-guide';
import { listWithin, planBlock, requestLine } from '../prompt';
import { describeIssues, REPAIR_ROOM, runAgent, type Checked } from '../run-agent';

const MOST_SEARCHES = 10;
/** After the first round, the model may ask for this many more. */
const FURTHER_ROUNDS = 2;
/** A clinician who has answered so many is asked no more. */
const MOST_QUESTIONS = 3;
// In characters.
const CODE_NAMES_LENGTH = 600;
const FOUND_LENGTH = 240;
/** What `runAgent` adds: the role, the ground rules and the reply's shape. */
const FRAME_LENGTH = 1000;
const MOST_ROOM = 40_000;

export type CohortStep = SearchStep | { kind: 'repair'; summary: string; problems: string[] };

export const CANNOT_ANSWER = 'The assistant found no way to answer that from this dataset.';

/** A step as the clinician reads it: what a search found goes by its names, not its expressions. */
export function describeStep(step: CohortStep): string {
  if (step.kind === 'repair' || step.found.length === 0) return step.summary;
  return `${step.summary}\n${listWithin([...new Set(step.found)], FOUND_LENGTH, '; ')}`;
}

export interface CohortOptions {
  /** The clinician's replies to earlier questions about this request. */
  answers?: { question: string; answer: string }[];
  /** False where nobody is there to answer. */
  mayAsk?: boolean;
  /** The clinician's own words, if `request` is a model's rewording of them. */
  typed?: string;
  onStep?(step: CohortStep): void | Promise<void>;
}

export interface CohortProposal {
  /** The study as it stood, unless `answerable`. */
  spec: StudySpec;
  explanation: string;
  /** False with no question: the data cannot answer the request. */
  answerable: boolean;
  question: { text: string; suggestions: string[] } | null;
}

/** One request's work so far. */
interface Session {
  context: AgentContext;
  /** The request with its answers, as the model is given it. */
  asked: string;
  codes: CohortCodes;
  mayAsk: boolean;
  /** What the model may have in its instructions and material, in characters. */
  room: number;
  onRepair(problems: string[]): void | Promise<void>;
}

const phrases = z.array(z.string().trim().max(500)).max(50);

const replySchema = z.object({
  action: z.enum(['edit', 'ask', 'decline', 'search']),
  explanation: z.string().trim().max(4000).nullish(),
  suggestions: phrases.nullish(),
  searches: phrases.nullish(),
  ...cohortEditSchema.shape,
});

type Reply = z.output<typeof replySchema>;
type Turn = CohortProposal | { searches: string[] };

function withWords(given: string[] | null | undefined): string[] {
  return [...new Set(given)].filter((phrase) => /[\p{L}\d]/u.test(phrase));
}

function queriesOf(given: string[] | null | undefined): string[] {
  return withWords(given)
    .slice(0, MOST_SEARCHES)
    .map((query) => query.slice(0, 100));
}

/** The study with the request carried out, a question about it, or why the data cannot answer. */
export async function proposeCohort(
  context: AgentContext,
  request: string,
  { answers = [], mayAsk = true, typed = request, onStep }: CohortOptions = {},
): Promise<CohortProposal> {
  const replies = answers.map(
    ({ question, answer }) =>
      `Asked "${shorten(question, 300)}", the clinician said: ${shorten(answer, 500)}`,
  );
  const planned = context.plan ? [context.plan, ...context.plan.questions] : [];
  const ownWords = [
    typed,
    ...answers.map(({ answer }) => answer),
    ...planned.map((part) => ('topic' in part ? part.topic : part.answer)),
  ];
  const session: Session = {
    context,
    asked: [requestLine(request), ...replies].join('\n'),
    codes: new CohortCodes(context, ownWords.join('\n'), onStep),
    mayAsk: mayAsk && answers.length < MOST_QUESTIONS,
    room: Math.min((await promptBudget(context)) - REPAIR_ROOM - FRAME_LENGTH, MOST_ROOM),
    onRepair(problems) {
      const count = problems.length === 1 ? 'a problem' : `${problems.length} problems`;
      return onStep?.({ kind: 'repair', summary: `Sent the draft back with ${count}.`, problems });
    },
  };

  let turn: Turn = { searches: await chooseSearches(session) };
  for (let round = 0; 'searches' in turn; round++) {
    await session.codes.searchFor(turn.searches);
    turn = await writeEdit(session, round < FURTHER_ROUNDS);
  }
  return turn;
}

function planFor({ context: { plan }, room }: Session): string | null {
  return planBlock(plan, ['population', 'outcome', 'predictors'], room / 10);
}

function chooseSearches(session: Session): Promise<string[]> {
  return runAgent(session.context, {
    name: 'cohort-search',
    instructions: SEARCH_INSTRUCTIONS,
    shape: { searches: ['...', '...'] },
    material: [planFor(session), session.asked],
    schema: z.object({ searches: phrases }),
    check: ({ searches }) => ({ proposal: queriesOf(searches) }),
    onRepair: session.onRepair,
  });
}

function writeEdit(session: Session, maySearch: boolean): Promise<Turn> {
  const { context, asked, codes, mayAsk } = session;
  const { spec, mapping } = context;
  const instructions = `${editingInstructions({ mayAsk, maySearch })}\n\n${languageGuide(mapping)}`;

  // Each block may take a share of what those before it have left.
  let left = session.room - instructions.length - asked.length;
  const take = <Block extends string | null>(block: Block) => {
    left -= block?.length ?? 0;
    return block;
  };
  const plan = take(planFor(session));
  const results = take(codes.resultsBlock(left * 0.3));
  const study = studyBlock(spec, mapping, asked, left * 0.35);
  take(study.block);
  const lists = take(codeListsBlock(spec, left * 0.1));
  const dataset = take(datasetNames(context, `${asked} ${study.block} ${results}`, left * 0.75));
  const seen = study.written;

  return runAgent(context, {
    name: 'cohort',
    instructions,
    shape: EDIT_SHAPE,
    material: [dataset, examplesBlock(mapping, left), results, lists, plan, study.block, asked],
    schema: replySchema,
    check: (reply) =>
      reply.action === 'edit'
        ? checkEdit(session, reply, seen)
        : checkOther(session, reply, maySearch),
    onRepair: session.onRepair,
  });
}

function checkOther({ context, mayAsk }: Session, reply: Reply, maySearch: boolean): Checked<Turn> {
  const refused = (problem: string) => ({ problems: [problem] });
  if (reply.action === 'search') {
    const searches = queriesOf(reply.searches);
    if (!maySearch) return refused('There are no more searches. Use the results, or decline.');
    return searches.length > 0 ? { proposal: { searches } } : refused('Fill in "searches".');
  }

  const [explanation] = withWords([reply.explanation ?? '']);
  if (!explanation) return refused('Fill in "explanation".');
  const unchanged = { spec: context.spec, explanation, answerable: false };
  if (reply.action === 'decline') return { proposal: { ...unchanged, question: null } };

  const suggestions = withWords(reply.suggestions).slice(0, 4);
  if (!mayAsk) return refused('You cannot ask. Take the usual reading, and say so.');
  if (suggestions.length < 2) return refused('Suggest 2 to 4 answers in "suggestions".');
  return { proposal: { ...unchanged, question: { text: explanation, suggestions } } };
}

async function checkEdit(
  { context: { spec: before, mapping, published = {} }, codes }: Session,
  edit: Reply,
  seen: StudyPart[],
): Promise<Checked<Turn>> {
  const unseen = unseenParts(before, edit, seen);
  seen.push(...unseen);
  const applied = applyCohortEdit(before, edit, mapping);
  const problems = [
    ...applied.problems,
    ...unseen.map(({ line }) => `Send this again only if you mean to write over: ${line}`),
  ];
  const parsed = studySpecSchema.safeParse(applied.spec);
  if (!parsed.success) return { problems: [...problems, ...describeIssues(parsed.error)] };

  const spec = withCopies(parsed.data, mapping, published);
  const { faults, notes } = newProblems(before, spec, mapping);
  problems.push(...faults, ...(await codes.problemsOf(spec)));
  if (problems.length > 0) return { problems };

  const named = codes.namesOfCodes(spec);
  const explanation = [
    ...withWords([edit.explanation ?? '']),
    ...(named.length > 0 ? [`Codes used: ${listWithin(named, CODE_NAMES_LENGTH)}.`] : []),
    ...removalsNote(before, spec, edit),
    ...notes,
  ].join(' ');
  return { proposal: { spec, explanation, answerable: true, question: null } };
}
