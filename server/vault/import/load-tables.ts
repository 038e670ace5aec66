import type { WorkControl } from '@/lib/progress';
import { runTask, THREAD_COUNT } from '../threads';
import { checkDiskRoom } from './disk-room';
import type loadTask from './load-rows.thread';
import type { ImportPlan } from './plan-import';
import { rowLimitCheck } from './row-limit';
import { checkUnique, createTable, indexTable } from './stored-tables';

type Load = ImportPlan['loads'][number];

const MOST_TABLES_AT_ONCE = 4;
/** The share of a table's progress that goes to its rows; the rest goes to its indexes. */
const ROWS_SHARE = 0.8;
/** Up to four indexes, each written to the log as well, and one sort. */
const INDEX_BYTES_A_ROW = 300;

/**
 * Creates, fills and indexes each table, several at once, and returns the rows in each.
 * When one fails the rest are stopped, and it throws only once they have all ended.
 */
export async function loadTables(
  schema: string,
  loads: Load[],
  control: WorkControl,
): Promise<Map<string, number>> {
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(control.signal ? [control.signal] : [])]);
  const report = progressByBytes(loads, control);
  const checkRowLimit = rowLimitCheck();
  const rowsByTable = new Map<string, number>();

  const loadTable = async (load: Load) => {
    const { file, plan } = load;
    report(load, 0, `Loading ${file.name}`);
    await createTable(schema, plan);
    const rows = await runTask<typeof loadTask>(
      'load-rows',
      { schema, file, plan },
      {
        signal,
        onProgress: ({ fraction, message }) => report(load, fraction * ROWS_SHARE, message),
      },
    );
    rowsByTable.set(plan.table.name, rows);
    checkRowLimit(
      [...rowsByTable.values()].reduce((sum, count) => sum + count),
      1,
    );
    report(load, ROWS_SHARE, `Indexing ${plan.table.name}`);
    await checkDiskRoom(rows * INDEX_BYTES_A_ROW);
    await checkUnique(schema, plan, file.name);
    await indexTable(schema, plan, signal);
    report(load, 1, `Indexing ${plan.table.name}`);
  };

  // The largest start first, so that the small ones fill the gaps.
  const waiting = loads.toSorted((a, b) => b.file.bytes - a.file.bytes);
  const lanes = Array.from({ length: Math.min(THREAD_COUNT, MOST_TABLES_AT_ONCE) }, async () => {
    for (let load = waiting.shift(); load && !signal.aborted; load = waiting.shift()) {
      await loadTable(load).catch((error) => failure.abort(error));
    }
  });
  await Promise.all(lanes);
  signal.throwIfAborted();
  return rowsByTable;
}

function progressByBytes(loads: Load[], control: WorkControl) {
  const totalBytes = loads.reduce((sum, { file }) => sum + file.bytes, 0);
  const fractions = new Map<Load, number>();
  return (load: Load, fraction: number, message: string) => {
    fractions.set(load, Math.max(fraction, fractions.get(load) ?? 0));
    const bytes = [...fractions].reduce((sum, [{ file }, done]) => sum + file.bytes * done, 0);
    control.onProgress?.({ fraction: bytes / totalBytes, message });
  };
}
