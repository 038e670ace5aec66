// A document as a journal wants it: one list of references, for papers and methods alike.
import type { Reference } from '../../literature/citation';
import { plainText } from '../../present/prediction/finding';
import type { Block, CitationStyle, Inline, StudyDocument } from '../model';
import { blocks, inlines, list, paragraph, runsOf, type Phrase } from '../prose';
import { METHOD_SOURCES } from './method-sources';
import { authorAndYear, referenceIn } from './styles';

type Citation = Extract<Inline, { type: 'citation' }>;

/** "(Cox, 1972)", or "(Boruta; Kursa and Rudnicki, 2010)". */
const MENTION = /\((?:([^();]+); )?([^();]+, \d{4})\)/g;

function withMethodsCited(inline: Inline): Inline[] {
  if (inline.type !== 'text' || inline.style === 'code') return [inline];
  const parts: Phrase[] = [];
  let position = 0;
  const upTo = (end?: number) => ({ ...inline, text: inline.text.slice(position, end) });
  for (const { 0: whole, 1: aside, 2: paperId = '', index } of inline.text.matchAll(MENTION)) {
    if (!METHOD_SOURCES.some(({ id }) => id === paperId)) continue;
    parts.push(upTo(index), aside ? `(${aside}) ` : '', { type: 'citation', paperId, number: 0 });
    position = index + whole.length;
  }
  return inlines(...parts, upTo());
}

function changeRuns(block: Block, change: (content: Inline[]) => Inline[]): Block {
  if (block.type === 'paragraph') return { ...block, content: change(block.content) };
  if (block.type === 'list') return { ...block, items: block.items.map(change) };
  if (block.type !== 'table') return block;
  return { ...block, rows: block.rows.map((row) => ({ ...row, cells: row.cells.map(change) })) };
}

/** "1,3–5" */
function inRanges(numbers: number[]): string {
  const ranges: number[][] = [];
  for (const number of numbers) {
    const last = ranges.at(-1);
    if (last?.at(-1) === number - 1) last.push(number);
    else ranges.push([number]);
  }
  return ranges
    .map((all) => (all.length > 2 ? `${all[0]}–${all.at(-1)}` : all.join(',')))
    .join(',');
}

interface Listed {
  paper: Reference;
  /** The "a" of "2019a". */
  letter: string;
}

function inListOrder(papers: Reference[], style: CitationStyle): Listed[] {
  if (style !== 'apa') return papers.map((paper) => ({ paper, letter: '' }));
  const wordsOf = (paper: Reference) =>
    plainText(referenceIn(style, { ...paper, retracted: false, concern: false }));
  const sorted = papers.toSorted((a, b) => wordsOf(a).localeCompare(wordsOf(b), 'en'));
  return sorted.map((paper) => {
    const alike = sorted.filter((other) => authorAndYear(other) === authorAndYear(paper));
    return {
      paper,
      letter: alike.length > 1 ? String.fromCharCode(97 + alike.indexOf(paper)) : '',
    };
  });
}

function markOf(ids: string[], listed: Listed[], style: CitationStyle): Citation['printed'] {
  const cited = listed.filter(({ paper }) => ids.includes(paper.id));
  if (style === 'apa') {
    return {
      text: `(${cited.map(({ paper, letter }) => authorAndYear(paper, letter)).join('; ')})`,
    };
  }
  const numbers = inRanges(cited.map((each) => listed.indexOf(each) + 1));
  return style === 'ama' ? { text: numbers, isRaised: true } : { text: `[${numbers}]` };
}

/** A raised number follows its word with no space, and comes after a full stop or a comma. */
function withMarksClosedUp(content: Inline[]): Inline[] {
  const moved = [...content];
  content.forEach((inline, place) => {
    const [before, after] = [moved[place - 1], moved[place + 1]];
    if (inline.type !== 'citation' || before?.type !== 'text') return;
    const stop = (after?.type === 'text' && /^[.,]/.exec(after.text)?.[0]) || '';
    moved[place - 1] = { ...before, text: before.text.trimEnd() + stop };
    if (after?.type === 'text')
      moved[place + 1] = { ...after, text: after.text.slice(stop.length) };
  });
  return inlines(moved);
}

/** Neighbouring citations share one mark. */
function withMarks(content: Inline[], listed: Listed[], style: CitationStyle): Inline[] {
  let ids: string[] = [];
  const marked = content.flatMap((inline, place): Inline[] => {
    if (inline.type !== 'citation') return [inline];
    ids.push(inline.paperId);
    if (content[place + 1]?.type === 'citation') return [];
    const printed = markOf(ids, listed, style);
    ids = [];
    return [{ ...inline, printed }];
  });
  return style === 'ama' ? withMarksClosedUp(marked) : marked;
}

/** Every citation gets its printed mark, and the references are listed in the document's style. */
export function inStyle(document: StudyDocument): StudyDocument {
  const { citationStyle: style = 'vancouver', references = [] } = document;
  const sections = document.sections.map((section) => ({
    ...section,
    blocks: section.blocks.map((block) =>
      changeRuns(block, (run) => run.flatMap(withMethodsCited)),
    ),
  }));
  const ids = sections
    .flatMap((section) => section.blocks.flatMap(runsOf))
    .flat()
    .flatMap((inline) => (inline.type === 'citation' ? inline.paperId : []));
  const known = [...references, ...METHOD_SOURCES];
  const papers = [...new Set(ids)].flatMap((id) => known.find((paper) => paper.id === id) ?? []);
  const listed = inListOrder(papers, style);
  const entries = listed.map(({ paper, letter }) => referenceIn(style, paper, letter));
  const listing = style === 'apa' ? entries.map((entry) => paragraph(entry)) : list(entries, true);
  const marked = (block: Block) => changeRuns(block, (run) => withMarks(run, listed, style));
  return {
    ...document,
    sections: sections.map((section) => ({
      ...section,
      blocks: section.id === 'references' ? blocks(listing) : section.blocks.map(marked),
    })),
  };
}

/** With no style given, the institution's stands. */
export function withStyle(document: StudyDocument, style?: CitationStyle): StudyDocument {
  return style ? { ...document, citationStyle: style } : document;
}
