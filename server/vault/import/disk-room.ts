import { settings } from '@/server/settings';
import { checkRoom } from '../disk-space';

/**
 * Refuses to fill the embedded database's disk. With no room for its log it could not start, so it
 * could neither serve the other datasets nor remove the rows that filled it.
 */
export async function checkDiskRoom(bytesToWrite = 0): Promise<void> {
  const { databaseUrl, home } = settings();
  if (!databaseUrl) await checkRoom(home, bytesToWrite, 'more rows');
}
