import { formatDate } from '../present/format';
import type { StudyResults } from '../study/results';

/** What a reader of results must know of the rows behind them. */
export function sourceNotes({
  readAt,
  optOutsApplied,
}: Pick<StudyResults, 'readAt' | 'optOutsApplied'>): string[] {
  const notes: string[] = [];
  if (readAt) {
    const clock = new Date(readAt).toISOString().slice(11, 16);
    notes.push(
      `The rows were read from the source database on ${formatDate(readAt)} at ${clock} UTC.`,
    );
  }
  if (optOutsApplied) {
    notes.push('Patients who had opted out were left out before the cohort was selected.');
  }
  return notes;
}
