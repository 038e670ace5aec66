// A section as a flat list of lines, which is what is edited, compared and merged.
import { z } from 'zod';
import { TEXT_STYLES, type Block, type Inline } from '../documents/model';
import { MAX_PASSAGE_LENGTH } from '../study/plan/plan';

const MAX_LINES = 1000;
const MAX_SECTION_LENGTH = 100_000;
const PROSE_TYPES = ['paragraph', 'subheading', 'bullet', 'numbered'] as const;

export interface ProseLine {
  type: (typeof PROSE_TYPES)[number];
  content: Inline[];
}

/** An exhibit is a table or figure. It always comes from the template, so only its place is kept. */
export type Line = ProseLine | { type: 'exhibit'; name: string };
export type Exhibit = Extract<Block, { caption: string }>;

const words = z.string().max(MAX_PASSAGE_LENGTH);
export const inlineSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: words, style: z.enum(TEXT_STYLES).optional() }),
  z.object({ type: z.literal('fact'), path: words, form: words.optional(), text: words }),
  z.object({ type: z.literal('citation'), paperId: z.string().max(100), number: z.int32() }),
  z.object({ type: z.literal('blank'), text: words }),
]);

export const linesSchema: z.ZodType<Line[], Line[]> = z
  .array(
    z.discriminatedUnion('type', [
      z.object({ type: z.enum(PROSE_TYPES), content: z.array(inlineSchema).max(5000) }),
      z.object({ type: z.literal('exhibit'), name: words }),
    ]),
  )
  .max(MAX_LINES, `may have at most ${MAX_LINES} paragraphs`)
  .refine(
    (lines) => lines.map(textOf).join('').length <= MAX_SECTION_LENGTH,
    `may have at most ${MAX_SECTION_LENGTH.toLocaleString('en')} characters`,
  );

export function isExhibit(block: Block): block is Exhibit {
  return 'caption' in block;
}

export function contentOf(line: Line): Inline[] {
  return line.type === 'exhibit' ? [] : line.content;
}

export function plainText(content: Inline[]): string {
  const pieces = content.map((inline) => {
    // Not its number, which changes whenever an earlier citation comes or goes.
    if (inline.type === 'citation') return `[ref. ${inline.paperId}]`;
    return inline.type === 'blank' ? `[${inline.text}]` : inline.text;
  });
  return pieces.join('');
}

export function textOf(line: Line): string {
  return line.type === 'exhibit' ? line.name : plainText(line.content);
}

export function linesOf(blocks: Block[]): Line[] {
  return blocks.flatMap((block): Line[] => {
    switch (block.type) {
      case 'paragraph':
        return [{ type: 'paragraph', content: block.content }];
      case 'subheading':
        return [{ type: 'subheading', content: [{ type: 'text', text: block.text }] }];
      case 'list':
        return block.items.map((content) => ({
          type: block.ordered ? 'numbered' : 'bullet',
          content,
        }));
      default:
        return [{ type: 'exhibit', name: block.caption.replace(/^\S+ [A-Z]?\d+\. /, '') }];
    }
  });
}

/** `exhibits` take the places kept for them, in order. Empty lines are left out. */
export function blocksOf(lines: Line[], exhibits: Exhibit[] = []): Block[] {
  const waiting = [...exhibits];
  const blocks: Block[] = [];
  for (const line of lines) {
    const last = blocks.at(-1);
    const ordered = line.type === 'numbered';
    if (line.type === 'exhibit') blocks.push(...waiting.splice(0, 1));
    else if (!textOf(line).trim()) continue;
    else if (line.type === 'paragraph') blocks.push({ type: 'paragraph', content: line.content });
    else if (line.type === 'subheading') blocks.push({ type: 'subheading', text: textOf(line) });
    else if (last?.type === 'list' && last.ordered === ordered) last.items.push(line.content);
    else blocks.push({ type: 'list', ordered, items: [line.content] });
  }
  return blocks;
}

/** Each word, space and sign by itself. A fact, citation or blank is never divided. */
export function tokensOf(content: Inline[]): Inline[] {
  return content.flatMap((inline): Inline[] => {
    if (inline.type !== 'text') return [inline];
    const pieces = inline.text.match(/\d+(?:[.,]\d+)+|[\p{L}\p{M}\p{N}]+|[^]/gu) ?? [];
    return pieces.map((text) => ({ ...inline, text }));
  });
}

/** Joins neighbouring runs of text that have the same style. */
export function joinRuns(content: Inline[]): Inline[] {
  const runs: Inline[] = [];
  for (const inline of content) {
    const last = runs.at(-1);
    if (inline.type === 'text' && last?.type === 'text' && last.style === inline.style) {
      runs[runs.length - 1] = { ...last, text: last.text + inline.text };
    } else runs.push(inline);
  }
  return runs;
}

/** The same for a fact whatever its value, and for a citation whatever its number. */
export function tokenKey(inline: Inline): string {
  if (inline.type === 'fact') return JSON.stringify(['fact', inline.path, inline.form]);
  if (inline.type === 'citation') return JSON.stringify(['citation', inline.paperId]);
  return JSON.stringify([inline.type === 'text' ? inline.style : 'blank', inline.text]);
}

/** Equal for lines that differ at most in the values of their facts. */
export function wordingOf(line: Line): string {
  if (line.type === 'exhibit') return `exhibit ${line.name}`;
  const runs = joinRuns(line.content).filter((run) => run.type !== 'text' || run.text !== '');
  return `${line.type} ${runs.map(tokenKey).join('')}`;
}

export function isSameLine(first: Line, second: Line): boolean {
  return wordingOf(first) === wordingOf(second) && textOf(first) === textOf(second);
}

export function areSameLines(first: Line[], second: Line[]): boolean {
  return (
    first.length === second.length && first.every((line, place) => isSameLine(line, second[place]!))
  );
}
