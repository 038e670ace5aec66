// What an admin is shown before attaching: names from the database's catalogue, and no row.
import type { Warehouse } from '@/lib/attachment/attachment';
import type { FoundTable } from '@/lib/attachment/found';
import { Refusal } from '@/lib/refusal';
import { OPT_OUT_SCHEMA } from '../opt-outs/lists';
import { READABLE, readTables } from './catalog';
import { inWarehouse, type Query } from './warehouse';

const OLDEST_VERSION = 13;

/** Attached as open, Wardlab's own would show secrets, opt-outs, or rows under another policy. */
const IS_OFFERED = `n.nspname !~ '^(pg_|information_schema$|${OPT_OUT_SCHEMA}$|wardlab_migrations$|pgboss$|dataset_[0-9a-f_]{32,}$)'
  AND NOT EXISTS (SELECT FROM pg_class own WHERE own.relnamespace = n.oid AND own.relname = 'DatasetVersion')`;

export interface ServerSummary {
  version: number;
  schemas: { name: string; tables: number }[];
}

async function checkVersion(query: Query): Promise<number> {
  const [row] = await query<[number]>(`SELECT current_setting('server_version_num')::int / 10000`);
  if (row![0] >= OLDEST_VERSION) return row![0];
  throw new Refusal(`That is PostgreSQL ${row![0]}. Wardlab attaches ${OLDEST_VERSION} or later.`);
}

/** Connects, and lists the schemas in which this user may read something. */
export function inspectServer(warehouse: Warehouse): Promise<ServerSummary> {
  return inWarehouse(warehouse, async (query) => {
    const version = await checkVersion(query);
    const rows = await query<[string, number]>(
      `SELECT n.nspname::text, count(*)::int FROM pg_namespace n JOIN pg_class c ON c.relnamespace = n.oid
        WHERE has_schema_privilege(n.oid, 'USAGE') AND ${READABLE} AND ${IS_OFFERED}
        GROUP BY n.nspname ORDER BY n.nspname`,
    );
    return { version, schemas: rows.map(([name, tables]) => ({ name, tables })) };
  });
}

export function inspectSchema(warehouse: Warehouse, schema: string): Promise<FoundTable[]> {
  return inWarehouse(warehouse, async (query) => {
    await checkVersion(query);
    const barred = await query(
      `SELECT FROM pg_namespace n WHERE n.nspname = $1 AND NOT (${IS_OFFERED})`,
      [schema],
    );
    if (barred.length > 0) {
      throw new Refusal('That schema is PostgreSQL’s or Wardlab’s own, and cannot be attached.');
    }
    return readTables(query, schema);
  });
}

/** Whether the user could change the schema, if something other than Wardlab had its password. */
export function couldWrite(warehouse: Warehouse, schema: string): Promise<boolean> {
  return inWarehouse(warehouse, async (query) => {
    const [row] = await query<[boolean | null]>(
      `SELECT bool_or(has_schema_privilege(n.oid, 'CREATE') OR pg_has_role(c.relowner, 'MEMBER')
                   OR has_table_privilege(c.oid, 'DELETE, TRUNCATE')
                   OR has_any_column_privilege(c.oid, 'INSERT, UPDATE'))
         FROM pg_namespace n JOIN pg_class c ON c.relnamespace = n.oid
        WHERE n.nspname = $1 AND ${READABLE}`,
      [schema],
    );
    return row![0] === true;
  });
}

/** The zone as the database spells it. `UTC+2`, which it would take for two hours west, is refused. */
export function timeZoneNamed(warehouse: Warehouse, name: string): Promise<string> {
  if (name.toUpperCase() === 'UTC') return Promise.resolve('UTC');
  return inWarehouse(warehouse, async (query) => {
    const [row] = await query<[string]>(
      'SELECT name FROM pg_timezone_names WHERE lower(name) = lower($1)',
      [name],
    );
    if (row) return row[0];
    throw new Refusal('The database knows no such time zone. Give one such as Europe/London.');
  });
}
