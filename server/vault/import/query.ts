import pg from 'pg';
import { Refusal } from '@/lib/refusal';
import { vaultPool } from '../connection';

const LIMITS_BY_CODE: Record<string, string> = {
  '53100': 'The database’s disk is full. Free some space and import again.',
  '54000':
    'A row is too wide for the database. Keep the columns that the study needs, and import again.',
};

/** Runs one statement of an import. PostgreSQL's messages can quote a value, so only codes pass. */
export async function query<Row extends pg.QueryResultRow>(
  statement: string,
  values?: unknown[],
): Promise<Row[]> {
  try {
    return (await vaultPool().query<Row>(statement, values)).rows;
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error;
    const { code = 'unknown' } = error;
    const limit = LIMITS_BY_CODE[code];
    if (limit) throw new Refusal(limit, 'limit');
    throw Object.assign(new Error(`The database gave error ${code} during an import`), { code });
  }
}
