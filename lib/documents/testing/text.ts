import type { Block, Inline, StudyDocument } from '../model';
import { runsOf } from '../prose';

export function textOf(content: Inline[]): string {
  return content
    .map((each) => (each.type === 'citation' ? `[${each.number}]` : each.text))
    .join('');
}

export function blocksOf(document: StudyDocument, sectionId?: string): Block[] {
  return document.sections
    .filter(({ id }) => sectionId === undefined || id === sectionId)
    .flatMap((section) => section.blocks);
}

export function inlinesOf(document: StudyDocument): Inline[] {
  return blocksOf(document).flatMap(runsOf).flat();
}

function linesOf(block: Block): string[] {
  if (block.type === 'subheading') return [block.text];
  if (block.type === 'figure') return [block.caption, block.alt];
  if (block.type !== 'table') return runsOf(block).map(textOf);
  return [
    block.caption,
    block.columns.map(({ heading }) => heading).join(' | '),
    ...block.rows.map(({ cells }) => cells.map(textOf).join(' | ')),
    block.note ?? '',
  ];
}

/** Everything that a reader sees in a document, or in one section of it. */
export function wordsOf(document: StudyDocument, sectionId?: string): string {
  const front = sectionId ? [] : [document.title, ...document.byline, ...document.notices];
  return [...front, ...blocksOf(document, sectionId).flatMap(linesOf)].join('\n');
}
