import { listing } from '@/lib/attachment/choose';
import type { Census } from '@/lib/dataset/census';
import { isFlat, type StoredDataset, type Table } from '@/lib/dataset/mapping';
import type { WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { Select } from '../cohort/select';

interface Counted {
  rows: number;
  patients: number | null;
  /** Rows with no patient's id. */
  blanks: number;
}

async function countTable(dataset: StoredDataset, table: Table): Promise<Counted> {
  const select = new Select(dataset, table);
  if (table.roles.person === undefined) {
    const [row] = await select.run<[number]>(`SELECT count(*)::float8 FROM ${select.from}`);
    return { rows: row![0], patients: isFlat(dataset.mapping.layout) ? row![0] : null, blanks: 0 };
  }
  const [row] = await select.run<[number, number, number]>(
    `SELECT coalesce(sum(n), 0)::float8, count(id)::float8,
            coalesce(sum(n) FILTER (WHERE id IS NULL), 0)::float8
       FROM (SELECT ${select.person} AS id, count(*) AS n FROM ${select.from} GROUP BY 1) people`,
  );
  const [rows, patients, blanks] = row!;
  return { rows, patients, blanks };
}

async function countEveryone(dataset: StoredDataset): Promise<number> {
  const tables = dataset.mapping.tables.filter(({ roles }) => roles.person !== undefined);
  if (tables.length === 0) return 0;
  const select = new Select(dataset, tables[0]!);
  const parts = tables
    .map((table) => select.beside(table))
    .map((each) => `SELECT DISTINCT ${each.person} AS id FROM ${each.from}`);
  const [row] = await select.run<[number]>(
    `SELECT count(id)::float8 FROM (${parts.join(' UNION ')}) people`,
  );
  return row![0];
}

/** Counts every attached table, which reads each of them through once. */
export async function takeCensus(dataset: StoredDataset, control: WorkControl): Promise<Census> {
  const { tables, layout, personTable } = dataset.mapping;
  const census: Census = { patients: 0, tables: {}, warnings: [] };
  const withBlanks: string[] = [];
  for (const [place, table] of tables.entries()) {
    control.signal?.throwIfAborted();
    control.onProgress?.({ fraction: place / tables.length, message: `Counting ${table.name}` });
    const { rows, patients, blanks } = await countTable(dataset, table);
    census.tables[table.name] = { rows, patients };
    if (blanks > 0) withBlanks.push(table.name);
    if (table.name === personTable && rows - blanks > (patients ?? 0)) {
      throw new Refusal(
        `Some patients have several rows in ${table.storedAs}. Attach a view of it that has one row for each.`,
      );
    }
  }

  const list = isFlat(layout) ? tables[0]!.name : personTable;
  census.patients = list ? (census.tables[list]!.patients ?? 0) : await countEveryone(dataset);
  if (census.patients === 0) {
    throw new Refusal('The tables list no patients. Check that this user may see their rows.');
  }
  census.warnings = listing(
    'Some rows have no patient’s id, so no study will see them',
    withBlanks,
  );
  return census;
}
