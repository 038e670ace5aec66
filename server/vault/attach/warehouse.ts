// The one door to someone else's database. Nothing goes through it outside a read-only transaction.
import type { ConnectionOptions } from 'node:tls';
import pg from 'pg';
import type { Warehouse } from '@/lib/attachment/attachment';
import type { Address } from '@/lib/attachment/connection';
import { settings } from '../../settings';
import { plainFault } from './faults';
import { openPassword } from './password';

const CONNECT_MS = 10_000;
const LOCK_WAIT_MS = 10_000;
/** For a server that goes silent, and so cannot apply its own timeout. */
const GRACE_MS = 15_000;

/** Snapshots are held on a pool of their own, or they could leave no connection to read with. */
const POOL_SIZES = { reading: 2, holding: 3 };
type Purpose = keyof typeof POOL_SIZES;

export type Query = <Row extends unknown[]>(text: string, values?: unknown[]) => Promise<Row[]>;

/** The pool's own setting would also limit the wait for a turn. */
class TimedClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    // The pool hides the password from a spread.
    super({ ...config, password: config?.password, connectionTimeoutMillis: CONNECT_MS });
  }
}

function tlsOptions({ tls, ca, host }: Address): ConnectionOptions | false {
  if (tls === 'disable') return false;
  if (tls === 'require') return { rejectUnauthorized: false };
  const verified = { ca, host, rejectUnauthorized: true };
  return tls === 'verify-ca' ? { ...verified, checkServerIdentity: () => undefined } : verified;
}

const pools = new Map<string, pg.Pool>();

function poolOf(warehouse: Warehouse, purpose: Purpose): pg.Pool {
  const key = `${purpose} ${warehouse.sealedPassword}`;
  const known = pools.get(key);
  if (known) return known;

  for (const [other, pool] of pools) {
    if (pool.totalCount + pool.waitingCount === 0) pools.delete(other);
  }
  const { host, port, database, user } = warehouse.address;
  const password = openPassword(warehouse);
  const pool = new pg.Pool({
    ...{ host, port, database, user },
    // For a blank one, the driver would send PGPASSWORD or one from this machine's .pgpass.
    password: () => password,
    ssl: tlsOptions(warehouse.address),
    application_name: 'Wardlab',
    keepAlive: true,
    query_timeout: settings().attachTimeoutMs + GRACE_MS,
    Client: TimedClient,
    max: POOL_SIZES[purpose],
    allowExitOnIdle: true,
  });
  // A broken connection fails its own query and is replaced; unheard, it would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  pools.set(key, pool);
  return pool;
}

/** Each setting lasts for the transaction alone, which also suits a connection pooler. */
function opening(purpose: Purpose, snapshot?: string): string {
  const local = {
    statement_timeout: settings().attachTimeoutMs,
    lock_timeout: LOCK_WAIT_MS,
    TimeZone: `'UTC'`,
    DateStyle: `'ISO, YMD'`,
    extra_float_digits: 1,
    // Wardlab's statements are long and run once, so compiling them costs more than it saves.
    jit: 'off',
    ...(purpose === 'holding' && { idle_in_transaction_session_timeout: 0 }),
  };
  return [
    'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY',
    ...(snapshot ? [`SET TRANSACTION SNAPSHOT ${pg.escapeLiteral(snapshot)}`] : []),
    ...Object.entries(local).map(([name, value]) => `SET LOCAL ${name} = ${value}`),
  ].join('; ');
}

/** Runs `work` in one read-only transaction, which is always rolled back. */
export async function inWarehouse<Result>(
  warehouse: Warehouse & { snapshot?: string },
  work: (query: Query) => Promise<Result>,
  purpose: Purpose = 'reading',
): Promise<Result> {
  const client = await poolOf(warehouse, purpose)
    .connect()
    .catch((error) => Promise.reject(plainFault(error, 'connecting')));
  const query: Query = async <Row extends unknown[]>(text: string, values?: unknown[]) => {
    try {
      return (await client.query<Row>({ text, values, rowMode: 'array' })).rows;
    } catch (error) {
      throw plainFault(error, 'reading');
    }
  };
  try {
    await query(opening(purpose, warehouse.snapshot));
    const result = await work(query);
    await query('ROLLBACK');
    client.release();
    return result;
  } catch (error) {
    // Closing the connection rolls back too, and cannot hang.
    client.release(true);
    throw error;
  }
}

export function queryWarehouse<Row extends unknown[]>(
  warehouse: Warehouse & { snapshot?: string },
  text: string,
  values: unknown[] = [],
): Promise<Row[]> {
  return inWarehouse(warehouse, (query) => query<Row>(text, values));
}
