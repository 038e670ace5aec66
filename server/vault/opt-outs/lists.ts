// Every dataset's list, in a schema that no version owns, so that it outlives a purge.
import pg from 'pg';
import { spellingsOf } from '@/lib/attachment/opt-outs';
import type { OptOutList } from '@/lib/dataset/mapping';
import { Refusal } from '@/lib/refusal';
import { queryVault, vaultPool, withoutValues } from '../connection';

export const OPT_OUT_SCHEMA = 'wardlab_opt_outs';
const LISTS = `${OPT_OUT_SCHEMA}.lists`;
const IDS = `${OPT_OUT_SCHEMA}.ids`;

const literal = pg.escapeLiteral;

export type ListChange = 'add' | 'remove';

export interface ListState {
  datasetId: string;
  /** It rises in the transaction that changes the ids, so a cached answer cannot outlast them. */
  revision: number;
  size: number;
  /** Equal for equal lists. */
  fingerprint: number;
  changedAt: Date;
}

export async function createList(datasetId: string): Promise<void> {
  // Several statements in one string are one transaction.
  await vaultPool().query(
    `SELECT pg_advisory_xact_lock(hashtext('${OPT_OUT_SCHEMA}'));
     CREATE SCHEMA IF NOT EXISTS ${OPT_OUT_SCHEMA};
     CREATE TABLE IF NOT EXISTS ${LISTS} (
       dataset_id text PRIMARY KEY, revision integer NOT NULL DEFAULT 0,
       size integer NOT NULL DEFAULT 0, fingerprint float8 NOT NULL DEFAULT 0,
       changed_at timestamptz NOT NULL DEFAULT now());
     CREATE TABLE IF NOT EXISTS ${IDS} (
       dataset_id text, spelling text COLLATE "C", folded text COLLATE "C" NOT NULL,
       PRIMARY KEY (dataset_id, spelling));
     INSERT INTO ${LISTS} (dataset_id) VALUES (${literal(datasetId)}) ON CONFLICT DO NOTHING`,
  );
}

function changeStatement(datasetId: string, change: ListChange, ids: string[]): pg.QueryConfig {
  if (change === 'remove') {
    return {
      text: `DELETE FROM ${IDS} WHERE dataset_id = $1 AND folded IN (SELECT unnest($2::text[]))`,
      values: [datasetId, ids.map((id) => id.toLowerCase())],
    };
  }
  const rows = ids.flatMap((id) => spellingsOf(id).map((spelt) => [spelt, id.toLowerCase()]));
  return {
    text: `INSERT INTO ${IDS} SELECT $1, unnest($2::text[]), unnest($3::text[]) ON CONFLICT DO NOTHING`,
    values: [datasetId, rows.map(([spelt]) => spelt), rows.map(([, folded]) => folded)],
  };
}

/** It does not say what was already there, which would tell whether a given patient had objected. */
export async function changeList(
  datasetId: string,
  change: ListChange,
  ids: string[],
  leastRevision: number,
) {
  const client = await vaultPool().connect();
  try {
    await client.query('BEGIN');
    await client.query(`SELECT FROM ${LISTS} WHERE dataset_id = $1 FOR UPDATE`, [datasetId]);
    await client.query(changeStatement(datasetId, change, ids));
    await client.query(
      `UPDATE ${LISTS} SET revision = greatest(revision + 1, $2), changed_at = now(), (size, fingerprint) =
         (SELECT count(*), coalesce(sum(hashtext(folded)), 0) % 4294967296
            FROM (SELECT DISTINCT folded FROM ${IDS} WHERE dataset_id = $1) listed)
        WHERE dataset_id = $1`,
      [datasetId, leastRevision],
    );
    await client.query(`ANALYZE ${IDS}`);
    await client.query('COMMIT');
    client.release();
  } catch (error) {
    client.release(true);
    throw withoutValues(error);
  }
}

/** Each of these datasets must have had `createList`. */
export async function listStates(datasetIds: string[]): Promise<ListState[]> {
  if (datasetIds.length === 0) return [];
  const rows = await queryVault<[string, number, number, number, Date]>(
    `SELECT dataset_id, revision, size, fingerprint, changed_at FROM ${LISTS}
      WHERE dataset_id = ANY($1) ORDER BY dataset_id`,
    [datasetIds],
  );
  if (rows.length < datasetIds.length) {
    throw new Refusal(
      'The list of patients who opted out is missing from the vault. An admin must restore it, or add every id again.',
      'conflict',
    );
  }
  return rows.map(([datasetId, revision, size, fingerprint, changedAt]) => ({
    ...{ datasetId, revision, size, changedAt },
    fingerprint: fingerprint >>> 0,
  }));
}

/** A test for the vault's own rows. One harmonised from an attached table may have a padded id. */
export function isOnNoList(person: string, lists: OptOutList[]): string {
  const tests = lists.map(({ datasetId, prefix }) => {
    const start = literal(prefix);
    const matches =
      prefix === ''
        ? `listed.spelling = btrim(${person})`
        : `listed.spelling = btrim(substr(${person}, length(${start}) + 1)) AND starts_with(${person}, ${start})`;
    return `NOT EXISTS (SELECT FROM ${IDS} listed
                         WHERE listed.dataset_id = ${literal(datasetId)} AND ${matches})`;
  });
  return tests.join(' AND ');
}

/** Every statement of a run asks for the same ids. */
let latest: { key: string; ids: string[] } | undefined;

/** The ids as the rows would spell them. */
export async function idsOnLists(lists: OptOutList[]): Promise<string[]> {
  const key = JSON.stringify(lists);
  if (latest?.key === key) return latest.ids;
  const [row] = await queryVault<[string[] | null]>(
    `SELECT json_agg(prefix || spelling)
       FROM unnest($1::text[], $2::text[]) lists (dataset_id, prefix) JOIN ${IDS} USING (dataset_id)`,
    [lists.map(({ datasetId }) => datasetId), lists.map(({ prefix }) => prefix)],
  );
  latest = { key, ids: row![0] ?? [] };
  return latest.ids;
}
