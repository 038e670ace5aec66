import { formatCount, formatList } from '../../present/format';

/** How many cells or rows have some fault, and where the first few are. */
export interface Places {
  count: number;
  lines: number[];
  /** Such as `<9.9`. */
  patterns: string[];
}

const MOST_LINES = 5;
const MOST_PATTERNS = 3;
const LONGEST_PATTERN = 24;

export function noPlaces(): Places {
  return { count: 0, lines: [], patterns: [] };
}

/** A cell's outline: each digit is 9, and any run of words or unusual signs is "abc". */
export function patternOf(text: string): string {
  return text
    .slice(0, 200)
    .replace(/\d/g, '9')
    .replace(/[^9\s<>≤≥=.,:/%-](?:[^9]*[^9\s])?/gu, 'abc')
    .replace(/\s+/g, ' ')
    .slice(0, LONGEST_PATTERN);
}

export function addPlace(places: Places, line: number, count = 1, text?: string): void {
  places.count += count;
  if (places.lines.length >= MOST_LINES) return;
  places.lines.push(line);
  if (text === undefined || places.patterns.length >= MOST_PATTERNS) return;
  const pattern = patternOf(text);
  if (!places.patterns.includes(pattern)) places.patterns.push(pattern);
}

export function joinPlaces(...all: Places[]): Places {
  const lines = all.flatMap((places) => places.lines).sort((a, b) => a - b);
  const patterns = new Set(all.flatMap((places) => places.patterns));
  return {
    count: all.reduce((sum, places) => sum + places.count, 0),
    lines: lines.slice(0, MOST_LINES),
    patterns: [...patterns].slice(0, MOST_PATTERNS),
  };
}

/** What a file's own program calls its lines. */
export type LineWord = 'line' | 'row';

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** "row 9", "rows 9 and 12", "rows 9, 12 and elsewhere" */
export function describeLines({ count, lines }: Omit<Places, 'patterns'>, word: LineWord): string {
  const listed = [...lines.map(String), ...(count > lines.length ? ['elsewhere'] : [])];
  return `${word}${lines.length > 1 ? 's' : ''} ${formatList(listed)}`;
}

/** "2 cells, written like <9.9, in rows 9 and 12" */
export function describeCells(places: Places, word: LineWord): string {
  const patterns = places.patterns.map((pattern) => `“${pattern}”`).join(' or ');
  const written = patterns === '' ? '' : `, written like ${patterns},`;
  return `${counted(places.count, 'cell')}${written} in ${describeLines(places, word)}`;
}

/** A sheet's name for the column at this place: A, B, … AA. */
export function columnLetter(position: number): string {
  const letter = String.fromCharCode(65 + (position % 26));
  return position < 26 ? letter : columnLetter(Math.floor(position / 26) - 1) + letter;
}
