import type { StoredDataset } from '@/lib/dataset/mapping';
import type { TableNeed } from '@/lib/language/needs';
import { allNeeds, type CohortProgram } from '@/lib/study/cohort-program';
import { Select } from './select';

/** How many rows each person has, in the order of their ids. */
async function countRows(dataset: StoredDataset, need: TableNeed): Promise<Map<string, number>> {
  const select = new Select(dataset, need.table);
  const rows = await select.run<[ids: unknown[] | null, counts: number[] | null]>(
    `SELECT array_to_json(array_agg(id ORDER BY id)) AS ids,
            array_to_json(array_agg(count ORDER BY id)) AS counts
       FROM (SELECT ${select.person} AS id, count(*) FROM ${select.from}
              WHERE ${select.condition(need.filter)} GROUP BY 1) people
      WHERE id IS NOT NULL`,
  );
  const [ids, counts] = rows[0]!;
  return new Map(ids?.map((id, place) => [String(id), counts![place]!]));
}

function widthOf({ columns }: TableNeed): number {
  return columns.size + 2;
}

/**
 * Divides the people who may have an entry into runs that each read about `batchCells` values, so
 * that a thread's memory does not grow with the dataset. One person is never divided.
 */
export async function planBatches(
  dataset: StoredDataset,
  program: CohortProgram,
  batchCells: number,
  signal?: AbortSignal,
): Promise<string[][]> {
  const { entryNeed } = program;
  const cells = await countRows(dataset, entryNeed);
  for (const [id, rows] of cells) cells.set(id, rows * widthOf(entryNeed) + program.outputs.length);
  for (const need of allNeeds(program).filter((other) => other !== entryNeed)) {
    signal?.throwIfAborted();
    for (const [id, rows] of await countRows(dataset, need)) {
      const soFar = cells.get(id);
      if (soFar !== undefined) cells.set(id, soFar + rows * widthOf(need));
    }
  }

  const batches: string[][] = [];
  let room = -1;
  for (const [id, size] of cells) {
    if (size > room) {
      batches.push([]);
      room = batchCells;
    }
    batches.at(-1)!.push(id);
    room -= size;
  }
  return batches;
}
