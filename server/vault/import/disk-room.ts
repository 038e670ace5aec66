import { statfs } from 'node:fs/promises';
import { Refusal } from '@/lib/refusal';
import { settings } from '@/server/settings';

/** Enough for the batches under way, and then for the database to drop what was loaded. */
const RESERVE_BYTES = 100_000_000;

/**
 * Refuses to fill the embedded database's disk. With no room for its log it could not start, so it
 * could neither serve the other datasets nor remove the rows that filled it.
 */
export async function checkDiskRoom(bytesToWrite = 0): Promise<void> {
  const { databaseUrl, home } = settings();
  if (databaseUrl) return;
  const { bavail, bsize } = await statfs(home);
  if (bavail * bsize >= RESERVE_BYTES + bytesToWrite) return;
  throw new Refusal(
    'The database’s disk is nearly full. Free some space and import again.',
    'limit',
  );
}
