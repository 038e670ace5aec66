import pg from 'pg';
import { poolFor } from '../db/pool';

/** The one door to the patients' rows that Wardlab keeps. */
export function vaultPool(): pg.Pool {
  return poolFor('vault');
}

/** PostgreSQL's messages can quote a value, so only the code passes. */
export function withoutValues(error: unknown): unknown {
  if (!(error instanceof pg.DatabaseError)) return error;
  const { code = 'unknown' } = error;
  return Object.assign(new Error(`The database gave error ${code}`), { code });
}

/** Gives each row as an array. */
export async function queryVault<Row extends unknown[]>(
  text: string,
  values: unknown[] = [],
): Promise<Row[]> {
  try {
    return (await vaultPool().query<Row>({ text, values, rowMode: 'array' })).rows;
  } catch (error) {
    throw withoutValues(error);
  }
}
