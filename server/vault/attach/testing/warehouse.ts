import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { gunzipSync } from 'node:zlib';
import pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import { createScratchDatabase } from '@/server/testing/scratch-database';

/**
 * Somebody else's database, on the test server. Only `owner` can write: every later session is
 * read-only, and has habits that Wardlab must not depend on.
 */
export async function createWarehouse(serverUrl: string) {
  const scratch = await createScratchDatabase(serverUrl);
  const owner = new pg.Client({ connectionString: scratch.url });
  await owner.connect();
  const { host, port, database, user, password } = owner;
  await owner.query(
    `ALTER DATABASE ${database} SET default_transaction_read_only = on;
     ALTER DATABASE ${database} SET timezone = 'Pacific/Auckland';
     ALTER DATABASE ${database} SET datestyle = 'SQL, DMY';
     ALTER DATABASE ${database} SET extra_float_digits = -3`,
  );
  return {
    login: { host, port, database, user, password: password ?? '', tls: 'disable' as const },
    owner,
    /** Every relation, schema, function and type, the temporary ones included. */
    async objects() {
      const lists = ['pg_class', 'pg_namespace', 'pg_proc', 'pg_type'].map(
        (list) => `(SELECT array_agg(oid ORDER BY oid)::text FROM ${list}) AS ${list}`,
      );
      return (await owner.query(`SELECT ${lists.join(', ')}`)).rows;
    },
    async drop() {
      await owner.end();
      await scratch.drop();
    },
  };
}

const OMOP_TYPES: [RegExp, string][] = [
  [
    /^(domain|vocabulary|concept_class|relationship|reverse_relationship|\w+_domain|\w+_vocabulary)_id$/,
    'varchar(30)',
  ],
  [/^person_id$/, 'bigint'],
  [/_id$|_of_birth$|_count$|_days$|_separation$/, 'integer'],
  [/_datetime$/, 'timestamp'],
  [/_date$/, 'date'],
  [/^(value_as_number|quantity)$/, 'numeric'],
  [/^standard_concept$/, 'char(1)'],
  [/./, 'varchar'],
];

/** Loads a folder of OMOP files with the types that its own DDL would give them. */
export async function loadOmop(owner: pg.Client, schema: string, folder: string): Promise<void> {
  await owner.query(`CREATE SCHEMA ${schema}`);
  for (const name of readdirSync(folder)) {
    const file = path.join(folder, name);
    const isPacked = name.endsWith('.gz');
    const text = (isPacked ? gunzipSync(readFileSync(file)) : readFileSync(file)).toString();
    const columns = text
      .split(/\r?\n/, 1)[0]
      .split(',')
      .map((column) => `"${column}" ${OMOP_TYPES.find(([test]) => test.test(column))[1]}`);
    const table = `${schema}.${name.split('.')[0]}`;
    await owner.query(`CREATE TABLE ${table} (${columns.join(', ')})`);
    await pipeline([text], owner.query(copyFrom(`COPY ${table} FROM STDIN (FORMAT csv, HEADER)`)));
  }
}
