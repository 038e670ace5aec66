// What a database says of its own tables. Nothing here reads a row.
import type { NativeType } from '@/lib/attachment/attachment';
import type { FoundTable } from '@/lib/attachment/found';
import type { Query } from './warehouse';

const NATIVE_TYPES = new Map<string, NativeType>([
  ...(['int2', 'int4', 'int8', 'numeric', 'float4', 'float8', 'bool'] as const).map(itself),
  ...(['date', 'timestamp', 'timestamptz', 'time'] as const).map(itself),
  ...(['text', 'bpchar', 'uuid', 'enum'] as const).map(itself),
  ['varchar', 'text'],
  ['citext', 'text'],
]);

function itself(type: NativeType): [string, NativeType] {
  return [type, type];
}

/** Tables, views, and materialised views that have been filled. A partition is read by its parent. */
export const READABLE = `c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
  AND c.relispopulated AND has_any_column_privilege(c.oid, 'SELECT')`;

type ColumnRow = [
  table: string,
  column: string,
  type: string,
  keyPlace: number | null,
  keys: number,
];

/** The tables and columns of a schema that this user may read. A domain counts as its base type. */
export async function readTables(query: Query, schema: string): Promise<FoundTable[]> {
  const rows = await query<ColumnRow>(
    `WITH RECURSIVE typed AS (
       SELECT c.oid, c.relname, a.attname, a.attnum, a.atttypid AS type
         FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
         JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
        WHERE n.nspname = $1 AND has_schema_privilege(n.oid, 'USAGE') AND ${READABLE}
          AND has_column_privilege(c.oid, a.attnum, 'SELECT')
       UNION ALL
       SELECT typed.oid, relname, attname, attnum, t.typbasetype
         FROM typed JOIN pg_type t ON t.oid = typed.type AND t.typtype = 'd')
     SELECT relname::text, attname::text,
            CASE WHEN t.typtype = 'e' THEN 'enum' WHEN t.typcategory = 'A' THEN 'array'
                 ELSE t.typname::text END,
            array_position(k.conkey, attnum), coalesce(cardinality(k.conkey), 0)
       FROM typed JOIN pg_type t ON t.oid = typed.type AND t.typtype <> 'd'
       LEFT JOIN pg_constraint k ON k.conrelid = typed.oid AND k.contype = 'p'
      ORDER BY relname, attnum`,
    [schema],
  );
  const byTable = new Map<string, ColumnRow[]>(rows.map(([table]) => [table, []]));
  for (const row of rows) byTable.get(row[0])!.push(row);
  return [...byTable].map(([name, columns]) => {
    const key = columns.filter((row) => row[3] !== null).sort((a, b) => a[3]! - b[3]!);
    return {
      name,
      columns: columns.map(([, column, typeName]) => ({
        name: column,
        typeName,
        type: NATIVE_TYPES.get(typeName),
      })),
      primaryKey: key.length === columns[0]![4] ? key.map(([, column]) => column) : [],
    };
  });
}

export interface Storage {
  /** It changes when a table is emptied, rewritten or replaced, or a view is redefined. */
  layout: string;
  /** Every row is in an ordinary table, so it can change only by a transaction there. */
  isPlain: boolean;
  bytes: number;
}

/** What holds the rows of these tables: themselves, their partitions, and what their views read. */
export async function readStorage(query: Query, schema: string, names: string[]): Promise<Storage> {
  const [row] = await query<[string, boolean, number]>(
    `WITH RECURSIVE held AS (
       SELECT c.oid FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE n.nspname = $1 AND c.relname = ANY($2)
       UNION
       SELECT below.oid FROM held, LATERAL (
         SELECT inhrelid FROM pg_inherits WHERE inhparent = held.oid
         UNION ALL
         SELECT d.refobjid FROM pg_rewrite r JOIN pg_class v ON v.oid = r.ev_class
           JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid
          WHERE r.ev_class = held.oid AND v.relkind = 'v' AND d.refclassid = 'pg_class'::regclass
       ) below (oid)),
     described AS (
       SELECT c.oid, c.relfilenode, c.relkind, c.relrowsecurity,
              (SELECT array_agg(r.xmin::text ORDER BY r.oid) FROM pg_rewrite r WHERE r.ev_class = c.oid) AS rules,
              (SELECT array_agg((a.attname, a.atttypid, a.attisdropped)::text ORDER BY a.attnum)
                 FROM pg_attribute a WHERE a.attrelid = c.oid AND a.attnum > 0) AS columns,
              (SELECT array_agg(e.enumlabel ORDER BY e.oid) FROM pg_attribute a
                 JOIN pg_type t ON t.oid = a.atttypid
                 JOIN pg_enum e ON e.enumtypid IN (t.oid, t.typbasetype) WHERE a.attrelid = c.oid) AS labels
         FROM held JOIN pg_class c USING (oid))
     SELECT coalesce(string_agg(described::text, '' ORDER BY oid), ''),
            coalesce(bool_and(relkind IN ('r', 'p', 'm') AND NOT relrowsecurity), false),
            coalesce(sum(pg_relation_size(oid)), 0)::float8
       FROM described`,
    [schema, names],
  );
  const [layout, isPlain, bytes] = row!;
  return { layout, isPlain, bytes };
}
