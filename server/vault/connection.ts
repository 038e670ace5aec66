import type pg from 'pg';
import { poolFor } from '../db/pool';

/** The one door to patients' rows. */
export function vaultPool(): pg.Pool {
  return poolFor('vault');
}
