import { ColumnProfiler, type ColumnProfile } from '@/lib/dataset/inference/column-profile';
import type { WorkControl } from '@/lib/progress';
import { readRows } from './csv-rows';
import type { SourceFile } from './file-bytes';
import { rowLimitCheck } from './row-limit';

export interface FileProfile {
  rows: number;
  columns: ColumnProfile[];
}

/** Reads a whole file once, so that each column's type rests on all of its cells. */
export async function profileFile(file: SourceFile, control: WorkControl): Promise<FileProfile> {
  const checkRowLimit = rowLimitCheck();
  let profilers: ColumnProfiler[] | undefined;
  let rows = 0;
  let reported = 0;
  for await (const batch of readRows(file)) {
    control.signal?.throwIfAborted();
    profilers ??= batch.headings.map((heading) => new ColumnProfiler(heading));
    for (const { cells } of batch.rows) {
      for (let index = 0; index < cells.length; index++) profilers[index]!.add(cells[index]!);
    }
    rows += batch.rows.length;
    checkRowLimit(rows, batch.fraction);
    if (batch.fraction - reported >= 0.01) {
      reported = batch.fraction;
      control.onProgress?.({ fraction: reported, message: `Checking ${file.name}` });
    }
  }
  return { rows, columns: (profilers ?? []).map((profiler) => profiler.finish()) };
}
