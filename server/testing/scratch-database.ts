import { randomBytes } from 'node:crypto';
import pg from 'pg';

async function execute(serverUrl, sql) {
  const client = new pg.Client({ connectionString: serverUrl });
  await client.connect();
  await client.query(sql);
  await client.end();
}

// `WITH (FORCE)` fails for an ordinary user whenever autovacuum happens to be connected.
export async function dropDatabase(serverUrl, name) {
  await execute(serverUrl, `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await execute(
    serverUrl,
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
     WHERE datname = '${name}' AND usename = current_user`,
  );
  await execute(serverUrl, `DROP DATABASE ${name}`);
}

/** An empty database of its own on the test server. */
export async function createScratchDatabase(serverUrl) {
  const name = `wardlab_test_${randomBytes(6).toString('hex')}`;
  await execute(serverUrl, `CREATE DATABASE ${name}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return { name, url: url.href, drop: () => dropDatabase(serverUrl, name) };
}
