import { hintOf } from '@/lib/dataset/inference/name-hints';
import type { Concept, Mapping, StoredDataset, Table } from '@/lib/dataset/mapping';
import { isNamedForPeople } from '@/lib/dataset/presets/person-column';
import { withRoles } from '@/lib/dataset/presets/plain-roles';
import { ATTRIBUTES } from '@/lib/dataset/presets/standard-concepts';
import { Select } from '../../cohort/select';
import type { Completed } from '../complete-mapping';

const IDS_TRIED = 1000;

interface Counted {
  table: Table;
  rows: number;
  people: number;
}

/** Finds the tables with one row for each patient, and those that link to no other. */
export async function completeTables(dataset: StoredDataset): Promise<Completed> {
  const counted: Counted[] = [];
  for (const table of dataset.mapping.tables.filter(({ roles }) => roles.person)) {
    const select = new Select(dataset, table);
    const [counts] = await select.run<[number, number]>(
      `SELECT count(${select.person})::float8, count(DISTINCT ${select.person})::float8 FROM ${select.from}`,
    );
    if (counts![0] > 0) counted.push({ table, rows: counts![0], people: counts![1] });
  }
  const oneEach = counted.filter(({ rows, people }) => rows === people).map(({ table }) => table);
  const personTable = oneEach.find(({ name }) => isNamedForPeople(name));

  const tables = dataset.mapping.tables.map((table): Table => {
    if (!oneEach.includes(table)) return table;
    return { ...(table === personTable ? untimed(table) : table), onePerPerson: true };
  });
  const mapping: Mapping = { ...dataset.mapping, tables };
  if (personTable) {
    mapping.personTable = personTable.name;
    mapping.concepts = [...mapping.concepts, ...birthDateIn(personTable, mapping)];
  }

  const strays = await unlinkedTables(
    dataset,
    counted.map(({ table }) => table),
  );
  const warning = `No patient of these tables was found in another: ${strays.join(', ')}. If they should be, check that ids are spelt alike, leading zeros included.`;
  return { mapping, warnings: strays.length > 0 ? [warning] : [] };
}

/** A patient's sex is known before their date of enrolment. */
function untimed(table: Table): Table {
  return withRoles({ ...table, roles: { person: table.roles.person } }, {});
}

/** With it, `age` works. */
function birthDateIn(table: Table, { concepts }: Mapping): Concept[] {
  const name = 'birth_date';
  const dates = table.columns.filter(
    (column) => column.type === 'time' && hintOf(column.name) === 'birthDate',
  );
  if (dates.length !== 1 || concepts.some((concept) => concept.name === name)) return [];
  const expression = `\`${table.name}\`.\`${dates[0]!.name}\``;
  return [{ name, label: ATTRIBUTES[name], kind: 'attribute', expression }];
}

async function unlinkedTables(dataset: StoredDataset, tables: Table[]): Promise<string[]> {
  if (tables.length < 2) return [];
  const linked = new Set<Table>();
  for (const table of tables) {
    if (linked.has(table)) continue;
    const select = new Select(dataset, table);
    const ids = await select.run<[string]>(
      `SELECT DISTINCT ${select.person} FROM ${select.from} LIMIT ${IDS_TRIED}`,
    );
    for (const other of tables.filter((candidate) => candidate !== table)) {
      if (!(await holdsAny(dataset, other, ids.flat()))) continue;
      linked.add(table).add(other);
      break;
    }
  }
  return tables.filter((table) => !linked.has(table)).map(({ name }) => name);
}

async function holdsAny(dataset: StoredDataset, table: Table, ids: string[]): Promise<boolean> {
  const select = new Select(dataset, table);
  const rows = await select.run(
    `SELECT 1 FROM ${select.from} WHERE ${select.person} = ANY(${select.parameter(ids)}::text[]) LIMIT 1`,
  );
  return rows.length > 0;
}
