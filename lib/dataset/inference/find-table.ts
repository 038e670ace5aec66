import { isAnyNumber } from './cell-text';
import { holdsContactDetails } from './column-profile';
import { hasDateShape, readTime } from './times';

export interface Line {
  cells: string[];
  line: number;
}

/** A table is looked for in this many of a file's first lines. */
export const OPENING_LINES = 300;

export function filledCells({ cells }: Line): string[] {
  return cells.filter((cell) => cell !== '');
}

export function looksLikeValue(cell: string): boolean {
  return (
    isAnyNumber(cell) ||
    readTime(cell) !== undefined ||
    hasDateShape(cell) ||
    holdsContactDetails(cell)
  );
}

/** How many cells a well-filled row of the table has. Titles and notes do not count. */
export function usualFill(lines: Line[]): number {
  const fills = lines.map((line) => filledCells(line).length).filter((fill) => fill > 1);
  if (fills.length * 5 < lines.length) return 1;
  return fills.sort((a, b) => a - b)[Math.floor((fills.length - 1) * 0.75)] ?? 1;
}

/** The first line that is wide enough to be part of the table. Whether it holds names is not judged. */
export function firstTableLine(opening: Line[]): Line {
  const fill = usualFill(opening);
  const wide = opening.filter((line) => filledCells(line).length * 2 > fill);
  const first = wide.find((line, place) => !isTitleOf(line, wide[place + 1]));
  return first ?? opening[0]!;
}

/** A title may have several cells, as when it holds a comma. It stands apart from a fuller line of words. */
function isTitleOf(line: Line, next: Line | undefined): boolean {
  if (!next || next.cells.some(looksLikeValue)) return false;
  const standsApart = line.cells.length < next.cells.length || next.line > line.line + 1;
  return standsApart && filledCells(next).length > filledCells(line).length;
}

/** The fields in a line of a text file: as many as its names, give or take spare separators. */
export function widthOf(headings: string[], rows: Line[]): number {
  const lengths = rows.map(({ cells }) => cells.length).sort((a, b) => a - b);
  const usual = lengths[Math.floor(lengths.length / 2)] ?? headings.length;
  const named = headings.findLastIndex((heading) => heading !== '') + 1;
  const agreeing = rows.filter(({ cells }) => cells.length === usual);
  const hasOnlySpares = agreeing.every(({ cells }) => cells.slice(headings.length).join('') === '');
  const isRule = agreeing.length > 1 && agreeing.length >= rows.length * 0.8;
  return isRule && usual >= named && hasOnlySpares ? usual : headings.length;
}

const SUMMARY_LABEL = /^((grand )?totals?|sum|mean|average|median|sd|min|max):?$/i;
const NOTE_MARK = /^(?:[*†‡]+ ?\p{L}|# |\(\d+ rows|(?:notes?|source|abbreviations?|key)\s?:)/iu;

/** The last lines of a file are held back until it is known whether they belong to the table. */
export const FOOT_LINES = 30;

export interface Foot {
  /** Sentences below the table, which fit no column. */
  notes: Line[];
  /** Above the notes: totals, or sparse lines after a gap. They could yet be patients. */
  doubtful: Line[];
  hasTotal: boolean;
}

/** `sample` is the table's first rows, and `tail` its last. In a short table they overlap. */
export function findFoot(sample: Line[], tail: Line[], width: number): Foot {
  const fill = usualFill(sample);
  const isSparse = (line: Line) => filledCells(line).length * 2 <= fill;
  const body = [...sample, ...tail].filter(
    (line) => !isSparse(line) && !NOTE_MARK.test(filledCells(line)[0] ?? ''),
  );

  let end = tail.length;
  while (end > 1 && isNote(tail[end - 1]!, body, width)) end--;

  const isTotal = (line: Line) => SUMMARY_LABEL.test(filledCells(line)[0] ?? '');
  let start = end;
  while (start > 1 && (isTotal(tail[start - 1]!) || isSparse(tail[start - 1]!))) start--;
  // Where rows further up carry such a label, it is one of the column's ordinary values.
  const above = [...sample, ...tail].filter(({ line }) => line < (tail[start]?.line ?? 0));
  const labelsAreValues = above.some(isTotal);
  const first = tail.findIndex((line, place) => {
    if (place < start || place >= end) return false;
    return isTotal(line) ? !labelsAreValues : line.line > tail[place - 1]!.line + 1;
  });
  const doubtful = first < 0 ? [] : tail.slice(first, end);
  return { notes: tail.slice(end), doubtful, hasTotal: doubtful.some(isTotal) };
}

function isNote(line: Line, body: Line[], width: number): boolean {
  const [text = '', ...others] = filledCells(line);
  const isMarked = NOTE_MARK.test(text);
  if (width < 2 || others.some(looksLikeValue)) return false;
  if (!isMarked && (text.split(' ').length < 3 || !isPhrase(text))) return false;
  if (others.length > 0 && !isMarked && line.cells.length === width) return false;
  const position = line.cells.indexOf(text);
  const fitsColumn = body.some((row) => row !== line && isPhrase(row.cells[position] ?? ''));
  return !fitsColumn || (isMarked && position === 0);
}

function isPhrase(cell: string): boolean {
  return cell.includes(' ') && /\p{L}{2}/u.test(cell) && !looksLikeValue(cell);
}
