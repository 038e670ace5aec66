import type { Column, StoredDataset, Table } from '@/lib/dataset/mapping';
import { HIERARCHY, lineageKey, NO_HIERARCHY } from '@/lib/language/lineage';
import { columnNamed } from '@/lib/language/names';
import type { TableNeed } from '@/lib/language/needs';
import { arrangeRows, numberColumn, textColumn } from '@/lib/language/table-data';
import type { ColumnData, TableData } from '@/lib/language/table-data';
import { Refusal } from '@/lib/refusal';
import { Select } from './select';

/** The people of one batch, in the database's order. */
export interface People {
  ids: string[];
  places: Map<string, number>;
}

export function peopleFrom(ids: string[]): People {
  return { ids, places: new Map(ids.map((id, place) => [id, place])) };
}

function valueOf(select: Select, column: Column): string {
  const value = select.column(column.name);
  // A timestamp with no zone counts from 1970 as if in UTC, whatever the session's zone.
  return column.type === 'time' ? `round(date_part('epoch', ${value}) * 1000)` : value;
}

function whose(select: Select, dataset: StoredDataset, table: Table, ids: string[]): string {
  const { person } = table.roles;
  // An attached table's index has an order of its own, in which a range would hold other people.
  if (dataset.attachment && person !== undefined) return select.isAmong(person, ids);
  const type = person === undefined ? 'int' : 'text';
  const [first, last] = [ids[0], ids.at(-1)].map((id) => `${select.parameter(id)}::${type}`);
  const range = `${select.person} BETWEEN ${first} AND ${last}`;
  if (type === 'int' && Number(ids.at(-1)) - Number(ids[0]) === ids.length - 1) return range;
  return `${range} AND ${select.person} = ANY(${select.parameter(ids)}::${type}[])`;
}

/** One array for each column: a row of the reply costs far more than an item of an array does. */
async function readArrays(select: Select, values: string[], where: string): Promise<unknown[][]> {
  const named = values.map((value, place) => `${value} AS v${place}`);
  const arrays = values.map((_, place) => `array_to_json(array_agg(v${place}))`);
  const rows = await select.run<(unknown[] | null)[]>(
    `SELECT ${arrays.join(', ')}
       FROM (SELECT ${named.join(', ')} FROM ${select.from} WHERE ${where}) wanted`,
  );
  return rows[0]!.map((array) => array ?? []);
}

/** With an empty hierarchy, a concept would quietly have no descendants. */
async function checkHierarchy(dataset: StoredDataset): Promise<void> {
  const table = dataset.mapping.tables.find(({ name }) => name === HIERARCHY.table);
  const select = table && new Select(dataset, table);
  const rows = await select?.run(`SELECT 1 FROM ${select.from} LIMIT 1`);
  if (!rows?.length) throw new Refusal(NO_HIERARCHY);
}

/** Reads what is needed of one table for the `wanted` among a batch's people. */
export async function readRows(
  dataset: StoredDataset,
  need: TableNeed,
  people: People,
  wanted: number[],
): Promise<TableData> {
  const { table, lineages = [] } = need;
  if (lineages.length > 0) await checkHierarchy(dataset);
  const select = new Select(dataset, table);
  const columns = [...need.columns].map((name) => columnNamed(table, name)!);
  const wantedIds = wanted.map((place) => people.ids[place]!);
  const [ids = [], sourceOrder = [], ...arrays] =
    wanted.length === 0
      ? []
      : await readArrays(
          select,
          [
            select.person,
            select.rowNumber,
            ...columns.map((column) => valueOf(select, column)),
            ...lineages.map((lineage) => select.condition(lineage)),
          ],
          `${whose(select, dataset, table, wantedIds)} AND ${select.condition(need.filter)}`,
        );

  const data = columns.map(({ name, type }, place): [string, ColumnData] => {
    const values = arrays[place] ?? [];
    const isText = type === 'text' || type === 'code';
    return [name, isText ? textColumn(values as (string | null)[]) : numberColumn(values)];
  });
  for (const [place, lineage] of lineages.entries()) {
    data.push([lineageKey(lineage), numberColumn(arrays[columns.length + place] ?? [])]);
  }
  const rows = {
    person: Int32Array.from(ids, (id) => people.places.get(String(id))!),
    sourceOrder: sourceOrder as number[],
    columns: new Map(data),
  };
  return arrangeRows(rows, people.ids.length, table.roles.time);
}
