import { z } from 'zod';
import type { Released } from '@/lib/disclosure/released';
import { passageProblems } from '@/lib/documents/check-passage';
import { listFacts, type Fact } from '@/lib/documents/facts';
import { CITATION_PATTERN, FACT_PATTERN } from '@/lib/documents/passages';
import { numbersNotIn, planTexts, specTexts } from '@/lib/editing/typed-numbers';
import type { Paper } from '@/lib/literature/paper';
import { Refusal } from '@/lib/refusal';
import { checkStudy } from '@/lib/study/check/check';
import { MAX_PASSAGE_LENGTH, PLAN_SECTION_IDS } from '@/lib/study/plan/plan';
import type { StudyResults } from '@/lib/study/results';
import { promptBudget } from '../models/choose';
import type { AgentContext } from './context';
import {
  citablePapers,
  dataBlock,
  datasetLine,
  listWithin,
  papersBlock,
  planBlock,
  requestLine,
} from './prompt';
import { REPAIR_ROOM, runAgent, unlessProblems } from './run-agent';

// In characters.
const MOST_MATERIAL = 10_000;
/** The instructions, the ground rules and the blocks' own tags. */
const FRAME_LENGTH = 2000;
const LONGEST_REVISED = 4000;

const TASKS = {
  rationale:
    'Write the rationale: why the study is needed, and what earlier work leaves open. One or two short paragraphs. Report no result of this study.',
  benefits:
    'Write the expected benefit, for an ethics committee: what patients or services stand to gain from the answer. The patients studied gain nothing directly. One short paragraph.',
  interpretation:
    'Write the interpretation: what the results mean beside earlier work, and what should happen next. Two or three short paragraphs. Call a weak model weak, heed the warnings, and claim neither cause nor readiness for clinical use.',
};

const RULES = `Never type a figure, not even one from an abstract. To give a result, copy its placeholder from the facts, double braces included; Wardlab fills it in.
Cite only the papers listed, each by its mark, such as [PMID n], in brackets of its own, and only for what its abstract says. Name no authors.
If the dataset is synthetic, draw no conclusion about real patients.`;

export interface PassageRequest {
  passage: keyof typeof TASKS;
  results: Released<StudyResults> | null;
  /** What is written so far, and how the clinician wants it changed. */
  current?: string;
  request?: string;
}

/** A passage whose every citation is a kept paper, and whose every result is a released fact. */
export async function proposePassage(
  context: AgentContext,
  { passage, results, current = '', request = '' }: PassageRequest,
): Promise<{ text: string }> {
  const { spec, plan, mapping, dataset } = context;
  if (passage === 'interpretation' && !results) {
    throw new Refusal('Run the analysis before drafting its interpretation.');
  }
  if (current.length > LONGEST_REVISED) {
    throw new Refusal(
      'That passage is too long for the model to revise. Shorten it, or edit it by hand.',
    );
  }
  // The other passages go into the protocol, which is written before there are results.
  const shown = passage === 'interpretation' ? results : null;
  const facts = shown ? listFacts(shown, spec, checkStudy(spec, mapping).reading) : [];
  const papers = citablePapers(context.papers);
  const sources = [...planTexts(plan), ...specTexts(spec), dataset.name, current, request];

  const free = (await promptBudget(context)) - REPAIR_ROOM - FRAME_LENGTH;
  const room = Math.min(free - current.length - request.length, MOST_MATERIAL);

  return runAgent(context, {
    name: 'passage',
    instructions: `${TASKS[passage]}\n${RULES}`,
    shape: { text: '...' },
    material: [
      dataBlock('study', `${spec.title}\n${datasetLine(dataset)}`),
      planBlock(plan, PLAN_SECTION_IDS, room * (shown ? 0.2 : 0.45)),
      papersBlock(papers, room * (shown ? 0.35 : 0.55)),
      shown
        ? factsBlock(facts, shown.warnings, room * 0.45)
        : 'There are no facts, so use no placeholder.',
      current.trim() ? dataBlock('current passage', current) : null,
      current.trim() ? `Revise the ${passage}, keeping what is sound.` : `Write the ${passage}.`,
      request ? requestLine(request) : null,
    ],
    schema: z.object({ text: z.string().trim().min(1).max(MAX_PASSAGE_LENGTH) }),
    check: ({ text }) => unlessProblems({ text }, problemsIn(text, facts, papers, sources)),
  });
}

function factsBlock(facts: Fact[], warnings: string[], room: number): string {
  const lines = facts.map(({ path, label, text }) => `{{${path}}} ${label}: ${text}`);
  return [
    dataBlock('facts', listWithin(lines, room * 0.8, '\n')),
    ...(warnings.length > 0 ? [dataBlock('warnings', listWithin(warnings, room * 0.2, '\n'))] : []),
  ].join('\n\n');
}

function problemsIn(text: string, facts: Fact[], papers: Paper[], sources: string[]): string[] {
  const problems = [
    ...passageProblems(text, { facts, papers }),
    ...numbersNotIn(text, sources).map(
      (number) => `You typed the number ${number}. Use a listed placeholder, or leave it out.`,
    ),
  ];
  const prose = text.replace(FACT_PATTERN, '').replace(CITATION_PATTERN, '');
  if (/[{}]/.test(prose)) problems.push('A placeholder needs two braces on each side.');
  if (/\bet al\b/i.test(prose)) problems.push('Name no authors. Cite a listed paper as [PMID n].');
  if (!/\p{L}/u.test(prose)) problems.push('Write the passage in full.');
  return problems;
}
