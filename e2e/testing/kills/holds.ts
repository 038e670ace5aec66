// Ways to keep work at a set point until it has been killed. Closing the `client` lets it go on.
import { expect } from '@playwright/test';
import { eventually } from './site';

/** On a server: the work stops at its first write to `table`, with its transaction open. */
export async function holdAtWrite(site, table) {
  const client = await site.connect('app');
  await client.query(`BEGIN; LOCK TABLE "${table}" IN EXCLUSIVE MODE`);
  const waiting = `SELECT 1 FROM pg_locks WHERE NOT granted AND relation = '"${table}"'::regclass`;
  const reached = () =>
    eventually(async () => expect(await site.query('app', waiting)).not.toEqual([]));
  return { client, reached };
}

/** The embedded database runs one transaction at a time, so an open one stops all reading of rows. */
export async function holdVault(site) {
  const client = await site.connect('vault');
  await client.query('BEGIN');
  const reached = (jobId) =>
    eventually(async () => expect((await site.job(jobId)).status).toBe('running'));
  return { client, reached };
}

/** The same, once rows of a new table are written. Connections take turns, so it cannot be missed. */
export async function holdVaultAtFirstRows(site) {
  const client = await site.connect('vault');
  const filled = `SELECT oid FROM pg_class WHERE relkind = 'r' AND pg_relation_size(oid) > 0
    AND starts_with(relnamespace::regnamespace::text, 'dataset_')`;
  const before = (await client.query(filled)).rowCount;
  async function reached() {
    for (;;) {
      await client.query('BEGIN');
      if ((await client.query(filled)).rowCount > before) return;
      await client.query('ROLLBACK');
    }
  }
  return { client, reached };
}
