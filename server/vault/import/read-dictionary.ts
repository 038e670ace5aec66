import { Refusal } from '@/lib/refusal';
import { readLines, type SourceFile } from './formats';

const MOST_LINES = 50_000;

/** All the lines of a small file that describes the data, its headings first. */
export async function readDictionary(file: SourceFile): Promise<string[][]> {
  const lines: string[][] = [];
  for await (const { rows } of readLines(file)) {
    for (const { cells } of rows) lines.push(cells);
    if (lines.length > MOST_LINES) {
      throw new Refusal(
        `${file.name} is read as a dictionary, which may have up to ${MOST_LINES.toLocaleString('en')} lines. Shorten it or leave it out, and import again.`,
        'limit',
      );
    }
  }
  return lines;
}
