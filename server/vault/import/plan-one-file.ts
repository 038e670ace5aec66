import { findPersonColumn, planFlatFile } from '@/lib/dataset/flat-file';
import type { TablePlan } from '@/lib/dataset/table-plan';
import type { WorkControl } from '@/lib/progress';
import { runTask } from '../threads';
import { readHeadings } from './csv-rows';
import type { SourceFile } from './formats';
import type profileTask from './profile-file.thread';

export type PlannedTable = TablePlan & { file: SourceFile };

export async function planTableFile(
  file: SourceFile,
  { personColumn }: { personColumn?: string; allowEmpty?: boolean; declared?: object },
  control: WorkControl,
): Promise<PlannedTable> {
  const headings = await readHeadings(file);
  const { columns } = await runTask<typeof profileTask>('profile-file', file, control);
  const person = personColumn ? findPersonColumn(file.name, headings, personColumn) : undefined;
  return { ...planFlatFile(file.name, headings, columns, person), file };
}
