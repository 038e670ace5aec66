import { Unsettled, type RawQuestion } from '@/lib/dataset/questions';
import type { WorkControl } from '@/lib/progress';
import { runTask } from '../threads';
import type { CheckRequest, PlannedTable } from './check-table';
import type checkTask from './check-table.thread';
import type { TableFile } from './table-file';

export type { PlannedTable };

/** One file's table, with its answers applied. Throws `Unsettled` if the table cannot yet be found. */
export async function planTableFile(
  file: TableFile,
  request: Omit<CheckRequest, 'file'>,
  control: WorkControl,
): Promise<PlannedTable> {
  const checked = await runTask<typeof checkTask>('check-table', { ...request, file }, control);
  const placed = (questions: RawQuestion[]) =>
    file.isAlone ? questions : questions.map((question) => amongFiles(question, file.name));
  if ('unsettled' in checked) throw new Unsettled(placed(checked.unsettled));
  return { ...checked, review: { ...checked.review, questions: placed(checked.review.questions) } };
}

/** Of the flags, only those about notation reach every table of a folder. */
function amongFiles(question: RawQuestion, fileName: string): RawQuestion {
  const isShared = /^--(dates|decimal|latest-year|encoding)\b/.test(question.flag ?? '');
  const flag = isShared ? question.flag : undefined;
  return { ...question, path: ['files', fileName, ...question.path], flag };
}
