import { shorten } from '@/lib/present/shorten';
import { LAYOUT_NAMES, type DatasetProfile } from '@/lib/dataset/profile';
import { citationMark, type Paper } from '@/lib/literature/paper';
import { Refusal } from '@/lib/refusal';
import {
  PLAN_SECTION_IDS,
  PLAN_SECTIONS,
  type Plan,
  type PlanSection,
} from '@/lib/study/plan/plan';

export const MAX_REQUEST_LENGTH = 4000;

// In characters, at roughly four to a token.
const PLAN_BUDGET = 6500;
const ABSTRACTS_BUDGET = 5000;
const LONGEST_TITLE = 250;
const MAX_PAPERS = 10;

/** Marks text as material, not instruction. Nothing inside can close the block early. */
export function dataBlock(name: string, text: string): string {
  return `<data name="${name}">\n${text.replace(/<(?=[\s/]{0,20}data\b)/gi, '‹')}\n</data>`;
}

/** The clinician's own words, which are the one instruction outside the system message. */
export function requestLine(request: string): string {
  const text = request.trim();
  if (text.length > MAX_REQUEST_LENGTH) {
    throw new Refusal(`Shorten the request to ${MAX_REQUEST_LENGTH} characters or fewer.`, 'limit');
  }
  return `The clinician asks: ${text || 'Follow the plan.'}`;
}

export function datasetLine({ name, layout, synthetic }: DatasetProfile): string {
  return `Dataset "${name}" (${LAYOUT_NAMES[layout]}${synthetic ? ', synthetic' : ''}).`;
}

/** The title, the answered questions, and those of `sections` that are written. */
export function planBlock(
  plan: Plan | null,
  sections: readonly PlanSection[] = PLAN_SECTION_IDS,
  budget = PLAN_BUDGET,
): string | null {
  if (!plan) return null;
  const answers = plan.questions
    .filter(({ answer }) => answer.trim())
    .map(({ question, answer }) => `${question} ${answer}`);
  const written = sections
    .filter((id) => plan.sections[id].trim())
    .map((id) => `${PLAN_SECTIONS[id]}: ${plan.sections[id]}`);
  const lines = [`Title: ${plan.title}`, `Topic: ${plan.topic}`, ...answers, ...written];
  return dataBlock('plan', shareBudget(lines, budget).join('\n'));
}

/** The papers that a model is shown, and so may cite. */
export function citablePapers(papers: Paper[]): Paper[] {
  return papers.filter((paper) => !paper.retracted).slice(0, MAX_PAPERS);
}

export function papersBlock(papers: Paper[], budget = ABSTRACTS_BUDGET): string {
  if (papers.length === 0) return 'No papers have been kept, so cite none.';
  const share = Math.floor(budget / papers.length);
  const entries = papers.map((paper) => {
    const { title, year, abstract } = paper;
    const shortTitle = shorten(title, Math.min(LONGEST_TITLE, Math.floor(share / 2)));
    const heading = `${citationMark(paper)} ${shortTitle} (${year ?? 'undated'})`;
    const text = abstract.map((part) => part.text).join(' ');
    // An abstract's findings are at its end.
    const room = Math.max(share - heading.length, 1);
    const excerpt = text.length > room ? `…${text.slice(-room).replace(/^\S* /, '')}` : text;
    return `${heading}\n${excerpt || 'No abstract.'}`;
  });
  return dataBlock('papers', entries.join('\n\n'));
}

/** Clips only the longest texts, and only as far as the budget needs. */
export function shareBudget(texts: string[], budget: number): string[] {
  const lengths = texts.map((text) => text.length).sort((a, b) => a - b);
  let left = budget;
  for (const [position, length] of lengths.entries()) {
    const share = Math.floor(left / (lengths.length - position));
    if (length > share) return texts.map((text) => shorten(text, share));
    left -= length;
  }
  return texts;
}

/** As many whole items as fit, and a count of the rest. */
export function listWithin(items: string[], budget: number, separator = ', '): string {
  let used = 0;
  const shown = items.filter((item) => (used += item.length + separator.length) <= budget);
  const left = items.length - shown.length;
  return [...shown, ...(left > 0 ? [`and ${left} more`] : [])].join(separator);
}
