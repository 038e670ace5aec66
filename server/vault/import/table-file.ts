import type { TableAnswers } from '@/lib/dataset/answers';
import { OPENING_LINES } from '@/lib/dataset/inference/find-table';
import type { TableShape } from '@/lib/dataset/inference/row-shaper';
import { readLines, type Row, type SourceFile } from './formats';

/** A file, with all that has been settled about reading it. Pass it on whole. */
export interface TableFile extends SourceFile {
  answers?: TableAnswers;
  /** It is the only table, so its answers are not under `files`. */
  isAlone?: boolean;
  /** Set where spellings are to be offered for merging: the fewest patients that may be shown. */
  countPatientsUpTo?: number;
  /** Set once the whole file has been checked. */
  shape?: TableShape;
}

export function withAnswers(file: TableFile, answers: TableAnswers): TableFile {
  const { encoding, separator, sheet } = answers;
  return { ...file, answers, encoding, separator, sheet };
}

export async function readOpening(file: SourceFile): Promise<Row[]> {
  let opening: Row[] = [];
  for await (const { rows } of readLines(file)) {
    opening = opening.concat(rows.slice(0, OPENING_LINES - opening.length));
    if (opening.length >= OPENING_LINES) break;
  }
  return opening;
}
