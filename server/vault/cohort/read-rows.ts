import type { ColumnType, StoredDataset, Table } from '@/lib/dataset/mapping';
import { HIERARCHY, lineageKey, NO_HIERARCHY } from '@/lib/language/lineage';
import { columnNamed } from '@/lib/language/names';
import type { TableNeed } from '@/lib/language/needs';
import { arrangeRows } from '@/lib/language/evaluate/table-data';
import type { ColumnData, TableData, TextColumn } from '@/lib/language/evaluate/table-data';
import { Refusal } from '@/lib/refusal';
import type { RowReader } from '@/lib/study/cohort/run';
import { areMostOfRange, isQuickerByCode, queryByCode } from './by-code';
import { packed, unpacked, type Packed } from './packed-columns';
import { Select } from './select';

/** Notes are long, so a count of values does not bound their size. */
const MOST_FREE_TEXT_BYTES = 32_000_000;

interface Wanted {
  name: string;
  sql: string;
  type: ColumnType;
  isLong?: boolean;
}

function whose(
  select: Select,
  dataset: StoredDataset,
  table: Table,
  ids: string[],
  isDense: boolean,
): string {
  const { person } = table.roles;
  // An attached table's index has an order of its own, in which a range would hold other people.
  if (dataset.attachment && person !== undefined) return select.isAmong(person, ids);
  const type = person === undefined ? 'int' : 'text';
  const [first, last] = [ids[0], ids.at(-1)].map((id) => `${select.parameter(id)}::${type}`);
  const range = `${select.person} BETWEEN ${first} AND ${last}`;
  if (type === 'int' && Number(ids.at(-1)) - Number(ids[0]) === ids.length - 1) return range;
  const isListed = `${select.person} = ANY(${select.parameter(ids)}::${type}[])`;
  // Wrapped, the list only filters, and the index is not entered afresh for each patient.
  return `${range} AND ${isDense ? `coalesce(${isListed}, false)` : isListed}`;
}

/** One row, of packed columns. With too many rows, the database stops looking and sends none. */
function statementFor(from: string, values: Wanted[], where: string, mostRows: number): string {
  const named = values.map(({ sql }, place) => `${sql} AS v${place}`);
  const bounds = values.flatMap(({ isLong }, place) =>
    isLong ? [`coalesce(sum(octet_length(v${place})), 0) <= ${MOST_FREE_TEXT_BYTES}`] : [],
  );
  const isBounded = Number.isFinite(mostRows);
  return `SELECT ${values.map(({ type }, place) => packed(`v${place}`, type)).join(', ')}
      FROM (SELECT ${named.join(', ')} FROM ${from} WHERE ${where}
             LIMIT ${isBounded ? mostRows + 1 : 'ALL'}) wanted
    HAVING ${isBounded ? [`count(*) <= ${mostRows}`, ...bounds].join(' AND ') : 'true'}`;
}

/** With an empty hierarchy, a concept would quietly have no descendants. */
async function checkHierarchy(dataset: StoredDataset, needs: TableNeed[]): Promise<void> {
  if (!needs.some(({ lineages }) => lineages?.length)) return;
  const table = dataset.mapping.tables.find(({ name }) => name === HIERARCHY.table);
  const select = table && new Select(dataset, table);
  const rows = await select?.run(`SELECT 1 FROM ${select.from} LIMIT 1`);
  if (!rows?.length) throw new Refusal(NO_HIERARCHY);
}

function valuesOf(select: Select, { table, columns, lineages = [] }: TableNeed): Wanted[] {
  return [
    ...[...columns].map((name) => {
      const { type, closed } = columnNamed(table, name)!;
      const isLong = type === 'text' && (closed === 'freeText' || name === table.roles.text);
      return { name, sql: select.column(name), type, isLong };
    }),
    ...lineages.map((lineage): Wanted => {
      return { name: lineageKey(lineage), sql: select.condition(lineage), type: 'boolean' };
    }),
  ];
}

function placesOf({ levels, codes }: TextColumn, ids: string[]): Int32Array {
  const places = new Map<string, number>();
  ids.forEach((id, place) => places.set(id, place));
  const ofLevel = new Int32Array(levels.map((id) => places.get(id) ?? -1));
  if (ofLevel.includes(-1))
    throw new Error('The database gave rows of someone who was not asked for');
  const person = new Int32Array(codes.length);
  for (let row = 0; row < codes.length; row++) person[row] = ofLevel[codes[row]!]!;
  return person;
}

async function readRows(
  dataset: StoredDataset,
  need: TableNeed,
  ids: string[],
  wanted: number[],
  mostRows: number,
): Promise<TableData | undefined> {
  await checkHierarchy(dataset, [need]);
  const select = new Select(dataset, need.table);
  const values = valuesOf(select, need);
  const keys: Wanted[] = [
    { name: 'person', sql: select.person, type: 'text' },
    { name: 'source order', sql: select.rowNumber, type: 'number' },
  ];
  let reply: Packed[] | undefined = [];
  if (wanted.length > 0) {
    const wantedIds = wanted.map((place) => ids[place]!);
    const isDense =
      need.table.roles.person !== undefined && (await areMostOfRange(dataset, wantedIds));
    const people = whose(select, dataset, need.table, wantedIds, isDense);
    const where = `${people} AND ${select.condition(need.filter)}`;
    const text = statementFor(select.from, [...keys, ...values], where, mostRows);
    [reply] = await (isDense && isQuickerByCode(need)
      ? queryByCode<Packed[]>(text, select.values)
      : select.run<Packed[]>(text));
  }
  if (!reply) return undefined;

  const [people, sourceOrder, ...sent] = reply;
  const columns = new Map<string, ColumnData>(
    values.map(({ name, type }, place) => [name, unpacked(sent[place], type)]),
  );
  const rows = {
    person: placesOf(unpacked(people, 'text') as TextColumn, ids),
    sourceOrder: unpacked(sourceOrder, 'number') as Float64Array,
    columns,
  };
  return arrangeRows(rows, ids.length, need.table.roles.time);
}

async function readPeople(dataset: StoredDataset, needs: TableNeed[]): Promise<string[]> {
  await checkHierarchy(dataset, needs);
  const select = new Select(dataset, needs[0]!.table);
  const lists = needs.map(({ table, filter }) => {
    const part = select.beside(table);
    return `SELECT DISTINCT ${part.person} AS id FROM ${part.from} WHERE ${part.condition(filter)}`;
  });
  const [reply] = await select.run<[ids: unknown[] | null]>(
    `SELECT array_to_json(array_agg(id ORDER BY id))
       FROM (${lists.join(' UNION ')}) people WHERE id IS NOT NULL`,
  );
  return reply![0]?.map(String) ?? [];
}

export function rowReader(dataset: StoredDataset): RowReader {
  return {
    people: (needs) => readPeople(dataset, needs),
    rows: (need, ids, wanted, mostRows) => readRows(dataset, need, ids, wanted, mostRows),
  };
}
