import type { Column, StoredDataset } from '@/lib/dataset/mapping';
import { columnNamed } from '@/lib/language/names';
import type { TableNeed } from '@/lib/language/needs';
import { arrangeRows, numberColumn, textColumn } from '@/lib/language/table-data';
import type { ColumnData, TableData } from '@/lib/language/table-data';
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

function whose(select: Select, { table }: TableNeed, people: People, wanted: number[]): string {
  const type = table.roles.person === undefined ? 'int' : 'text';
  const idAt = (place: number) => people.ids[wanted.at(place)!];
  const [first, last] = [idAt(0), idAt(-1)].map((id) => `${select.parameter(id)}::${type}`);
  const range = `${select.person} BETWEEN ${first} AND ${last}`;
  if (people.ids.length === wanted.length && type === 'int') return range;
  const ids = select.parameter(wanted.map((place) => people.ids[place]));
  return `${range} AND ${select.person} = ANY(${ids}::${type}[])`;
}

/** One array for each column: a row of the reply costs far more than an item of an array does. */
async function readArrays(select: Select, values: string[], where: string): Promise<unknown[][]> {
  const arrays = values.map((value) => `array_to_json(array_agg(${value}))`);
  const rows = await select.run<(unknown[] | null)[]>(
    `SELECT ${arrays.join(', ')} FROM ${select.from} WHERE ${where}`,
  );
  return rows[0]!.map((array) => array ?? []);
}

/** Reads what is needed of one table for the `wanted` among a batch's people. */
export async function readRows(
  dataset: StoredDataset,
  need: TableNeed,
  people: People,
  wanted: number[],
): Promise<TableData> {
  const { table } = need;
  const select = new Select(dataset, table);
  const columns = [...need.columns].map((name) => columnNamed(table, name)!);
  const [ids = [], sourceOrder = [], ...arrays] =
    wanted.length === 0
      ? []
      : await readArrays(
          select,
          [select.person, select.rowNumber, ...columns.map((column) => valueOf(select, column))],
          `${whose(select, need, people, wanted)} AND ${select.condition(need.filter)}`,
        );

  const data = columns.map(({ name, type }, place): [string, ColumnData] => {
    const values = arrays[place] ?? [];
    const isText = type === 'text' || type === 'code';
    return [name, isText ? textColumn(values as (string | null)[]) : numberColumn(values)];
  });
  const rows = {
    person: Int32Array.from(ids, (id) => people.places.get(String(id))!),
    sourceOrder: sourceOrder as number[],
    columns: new Map(data),
  };
  return arrangeRows(rows, people.ids.length, table.roles.time);
}
