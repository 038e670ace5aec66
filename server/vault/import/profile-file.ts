import { ColumnProfiler, type ColumnProfile } from '@/lib/dataset/inference/column-profile';
import { looksLikeUnits } from '@/lib/dataset/inference/headings';
import type { WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import type { Row } from './csv-parser';
import { readRows } from './csv-rows';
import type { SourceFile } from './file-bytes';
import { rowLimitCheck } from './row-limit';

export interface FileProfile {
  rows: number;
  columns: ColumnProfile[];
}

const SUMMARY_LABEL = /^((grand )?totals?|sum|mean|average):?$/i;

/** Reads a whole file once, so that each column's type rests on all of its cells. */
export async function profileFile(file: SourceFile, control: WorkControl): Promise<FileProfile> {
  const checkRowLimit = rowLimitCheck();
  let profilers: ColumnProfiler[] | undefined;
  let rows = 0;
  let reported = 0;
  let firstRow: Row | undefined;
  let lastRow: Row | undefined;
  let summaryRows = 0;
  for await (const batch of readRows(file)) {
    control.signal?.throwIfAborted();
    profilers ??= batch.headings.map((heading) => new ColumnProfiler(heading));
    for (const { cells } of batch.rows) {
      if (isLabelledAsSummary(cells)) summaryRows++;
      for (let index = 0; index < cells.length; index++) profilers[index]!.add(cells[index]!);
    }
    rows += batch.rows.length;
    firstRow ??= batch.rows[0];
    lastRow = batch.rows.at(-1) ?? lastRow;
    checkRowLimit(rows, batch.fraction);
    if (batch.fraction - reported >= 0.01) {
      reported = batch.fraction;
      control.onProgress?.({ fraction: reported, message: `Checking ${file.name}` });
    }
  }
  // Where many rows carry such a label, it is one of the column's ordinary values.
  if (lastRow && isLabelledAsSummary(lastRow.cells) && summaryRows <= 3) {
    throw new Refusal(
      `${file.name}, line ${lastRow.line}: the last line looks like a total or an average, which would be counted as a patient. Remove it and import again.`,
    );
  }
  const columns = (profilers ?? []).map((profiler) => profiler.finish());
  if (firstRow && looksLikeUnits(firstRow.cells, columns)) {
    throw new Refusal(
      `${file.name}, line ${firstRow.line}: this looks like units or a second line of column names, which would be counted as a patient. Remove any title or units, so that one line names the columns, and import again.`,
    );
  }
  return { rows, columns };
}

function isLabelledAsSummary(cells: string[]): boolean {
  return SUMMARY_LABEL.test(cells.find((cell) => cell !== '') ?? '');
}
