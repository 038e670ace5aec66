// Whether attached rows have changed. PostgreSQL's statistics are not used: they lag, can be reset
// or turned off, and stand still on a replica.
import { createHash, randomUUID } from 'node:crypto';
import pg from 'pg';
import type { Attachment } from '@/lib/attachment/attachment';
import { lostSince } from '@/lib/attachment/found';
import { Refusal } from '@/lib/refusal';
import { readStorage, readTables, type Storage } from './catalog';
import { CHANGED } from './faults';
import { inWarehouse, type Query } from './warehouse';

/** Up to this size, every row's version is looked at on every request. */
export const MOST_BYTES_SCANNED = 64 * 2 ** 20;
const LOSSES_NAMED = 5;

const quote = pg.escapeIdentifier;

export interface RowsState {
  /** How a change is seen: in the rows themselves, as any write on the server, or not at all. */
  watch: 'rows' | 'server' | 'none';
  /** Equal stamps mean equal rows. Where that cannot be known, no two stamps are equal. */
  stamp: string;
}

function storageOf(query: Query, { schema, tables }: Attachment): Promise<Storage> {
  const names = tables.map(({ name }) => name);
  return readStorage(query, schema, names);
}

async function checkColumns(query: Query, { schema, tables }: Attachment): Promise<void> {
  const lost = lostSince(tables, await readTables(query, schema));
  if (lost.length === 0) return;
  const more = lost.length > LOSSES_NAMED ? ` and ${lost.length - LOSSES_NAMED} more` : '';
  throw new Refusal(
    `These are gone from the attached database, have another type, or may no longer be read: ${lost.slice(0, LOSSES_NAMED).join(', ')}${more}. An admin can attach it again as a new version.`,
    'conflict',
  );
}

/** Any insert or update writes a row at a new place, under a new transaction's number. */
function rowVersions(query: Query, { schema, tables }: Attachment) {
  const sums = tables.map(
    ({ name }) =>
      `(SELECT count(*) || ':' || coalesce(sum(hashtextextended(xmin::text, hashtid(ctid))), 0)
          FROM ${quote(schema)}.${quote(name)})`,
  );
  return query(`SELECT ARRAY[${sums.join(', ')}]`);
}

async function stateIn(
  query: Query,
  attachment: Attachment,
  mostBytes: number,
): Promise<RowsState> {
  const { layout, isPlain, bytes } = await storageOf(query, attachment);
  const [server] = await query<[started: string, snapshot: string, boolean, boolean]>(
    `SELECT pg_postmaster_start_time()::text, pg_current_snapshot()::text, pg_is_in_recovery(),
            (SELECT bool_and(has_table_privilege(format('%I.%I', $1::text, name), 'SELECT'))
               FROM unnest($2::text[]) name)`,
    [attachment.schema, attachment.tables.map(({ name }) => name)],
  );
  const [started, snapshot, isReplica, maySeeVersions] = server!;
  const stampOf = (evidence: unknown) =>
    createHash('sha256')
      .update(JSON.stringify([started, layout, evidence]))
      .digest('hex');

  if (isPlain && maySeeVersions && bytes <= mostBytes) {
    return { watch: 'rows', stamp: stampOf(await rowVersions(query, attachment)) };
  }
  // Every commit on a server changes its snapshot. A replica's does not list what is under way.
  if (isPlain && !isReplica) return { watch: 'server', stamp: stampOf(snapshot) };
  // A view or a row policy can depend on the clock, or on a function that reads anything.
  return { watch: 'none', stamp: randomUUID() };
}

/** Refuses if a table or column that the mapping reads is gone. */
export function stateOfRows(
  attachment: Attachment,
  mostBytes = MOST_BYTES_SCANNED,
): Promise<RowsState> {
  return inWarehouse(attachment, async (query) => {
    await checkColumns(query, attachment);
    return stateIn(query, attachment, mostBytes);
  });
}

/**
 * Runs `work` on the rows as they stand now, however many statements and threads it takes.
 * `expected` is the state under which its answer will be kept.
 */
export async function inOneSnapshot<Result>(
  attachment: Attachment,
  expected: RowsState | undefined,
  work: (fixed: Attachment) => Promise<Result>,
): Promise<Result> {
  const hold = async (query: Query) => {
    const [exported] = await query<[string]>('SELECT pg_export_snapshot()');
    const fixed = { ...attachment, snapshot: exported![0] };
    // On another connection, so that the holder takes no lock that would stall the owner's loads.
    const before = await inWarehouse(fixed, async (inside) => {
      // The other stamps never come round again, but this one would if an insert were undone.
      if (expected?.watch === 'rows') {
        const { stamp } = await stateIn(inside, attachment, MOST_BYTES_SCANNED);
        if (stamp !== expected.stamp) throw new Refusal(CHANGED, 'conflict');
      }
      return storageOf(inside, attachment);
    });
    const result = await work(fixed);
    // A snapshot does not hold against TRUNCATE, or a table swapped for another.
    const after = await inWarehouse(attachment, (outside) => storageOf(outside, attachment));
    if (after.layout !== before.layout) throw new Refusal(CHANGED, 'conflict');
    return result;
  };
  return inWarehouse(attachment, hold, 'holding');
}
