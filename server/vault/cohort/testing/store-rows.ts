import pg from 'pg';
import type { Mapping, StoredDataset } from '@/lib/dataset/mapping';
import type { Rows } from '@/lib/study/testing/hospital';
import { vaultPool } from '../../connection';

const SQL_TYPES = {
  number: 'double precision',
  text: 'text COLLATE "C"',
  code: 'text COLLATE "C"',
  time: 'timestamp',
  boolean: 'boolean',
};

let stored = 0;

/** Stores rows as the importer would, but last row first, so that nothing can rely on their order. */
export async function storeRows(mapping: Mapping, rows: Rows): Promise<StoredDataset> {
  const schema = `rows_${++stored}`;
  await vaultPool().query(`CREATE SCHEMA ${schema}`);
  for (const { name, storedAs, columns } of mapping.tables) {
    const fields = columns
      .filter(({ source }) => source.kind === 'stored')
      .map((column) => `${pg.escapeIdentifier(column.name)} ${SQL_TYPES[column.type]}`);
    const table = `${schema}.${storedAs}`;
    const numbered = (rows[name] ?? []).map((row, place) => ({ ...row, _row: place + 1 }));
    await vaultPool().query(`CREATE TABLE ${table} (_row integer, ${fields.join(', ')})`);
    await vaultPool().query(
      `INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`,
      [JSON.stringify(numbered.reverse())],
    );
  }
  return { schema, mapping };
}
