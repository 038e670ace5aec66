// RIS and MEDLINE text are both lines of a tag and a value.
import { Refusal } from '../../refusal';

export const MAX_RECORD_LENGTH = 5_000_000;

export function recordTooLong(line: number): Refusal {
  return new Refusal(
    `The record at line ${line} is over 5 MB, which no real one is. Export the file again.`,
    'limit',
  );
}

/** Numbered lines, whichever line ends the file has and wherever its chunks are cut. */
export function* linesOf(chunks: Iterable<string>): Generator<[line: string, number: number]> {
  let rest = '';
  let number = 0;
  for (const chunk of chunks) {
    // A last CR may be half of a CRLF.
    const lines = (rest + chunk).split(/\r{0,4}\n|\r(?!\r{0,4}$)/);
    rest = lines.pop() ?? '';
    // Files that were joined have a byte-order mark at each join.
    for (const line of lines) yield [line.replaceAll('\ufeff', ''), ++number];
    if (rest.length > MAX_RECORD_LENGTH) throw recordTooLong(number + 1);
  }
  if (rest) yield [rest.replace(/[\r\ufeff]/g, ''), ++number];
}

/** One record's values by tag. Each value is its lines. */
export class TaggedRecord {
  private readonly fields: { tag: string; lines: string[] }[] = [];
  private length = 0;

  constructor(readonly line: number) {}

  add(tag: string, value: string): void {
    this.fields.push({ tag, lines: [] });
    this.continueWith(value);
  }

  continueWith(text: string): void {
    this.length += text.length + 1;
    if (this.length > MAX_RECORD_LENGTH) throw recordTooLong(this.line);
    if (text.trim()) this.fields.at(-1)?.lines.push(text.trim());
  }

  /** In the file's order. */
  entries(...tags: string[]): { tag: string; lines: string[] }[] {
    return this.fields.filter(({ tag, lines }) => tags.includes(tag) && lines.length > 0);
  }

  all(...tags: string[]): string[] {
    return this.entries(...tags).map(({ lines }) => lines.join(' '));
  }

  /** For lists that some exporters write as one tag and a line for each item. */
  lines(...tags: string[]): string[] {
    return this.entries(...tags).flatMap(({ lines }) => lines);
  }

  /** The value of the first of these tags that has one. */
  first(...tags: string[]): string | null {
    return tags.flatMap((tag) => this.all(tag))[0] ?? null;
  }
}
