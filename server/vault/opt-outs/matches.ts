import type { Census } from '@/lib/dataset/census';
import type { StoredDataset, Table } from '@/lib/dataset/mapping';
import { Select } from '../cohort/select';
import { hashOfId } from '../summaries/hash';
import { idsOnLists } from './lists';

/** What a version's lists take out of it. */
export interface Matches {
  /** Distinct patients, in any table. */
  patients: number;
  fingerprint: number;
  tables: Record<string, { rows: number; patients: number }>;
}

export async function findMatches({ optOuts, ...whole }: StoredDataset): Promise<Matches> {
  const listed = optOuts ? await idsOnLists(optOuts) : [];
  const found = new Set<string>();
  const tables: Matches['tables'] = {};
  for (const table of whole.mapping.tables.filter(({ roles }) => roles.person !== undefined)) {
    const people = await rowsOfEach(whole, table, listed);
    for (const [id] of people) found.add(id);
    const rows = people.reduce((total, [, count]) => total + count, 0);
    tables[table.name] = { rows, patients: people.length };
  }
  const fingerprint = [...found].reduce((total, id) => (total + hashOfId(id)) >>> 0, 0);
  return { patients: found.size, fingerprint, tables };
}

function rowsOfEach(dataset: StoredDataset, table: Table, ids: string[]) {
  const select = new Select(dataset, table);
  return select.run<[id: string, rows: number]>(
    `SELECT ${select.person}, count(*)::float8 FROM ${select.from}
      WHERE ${select.isAmong(table.roles.person!, ids)} GROUP BY 1`,
  );
}

/** A census of all the rows, less those of the patients who opted out. */
export function censusWithout(census: Census, matches: Matches, personTable?: string): Census {
  const tables = Object.entries(census.tables).map(([name, { rows, patients }]) => {
    const gone = matches.tables[name] ?? { rows: 0, patients: 0 };
    const left = patients === null ? null : patients - gone.patients;
    return [name, { rows: rows - gone.rows, patients: left }] as const;
  });
  const gone = (personTable === undefined ? undefined : matches.tables[personTable]) ?? matches;
  const patients = census.patients - gone.patients;
  return { ...census, patients, tables: Object.fromEntries(tables) };
}
