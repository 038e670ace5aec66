import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { Refusal } from '@/lib/refusal';

/** The app store and the vault run apart, so that a long query over rows stalls no page. */
export type Store = 'app' | 'vault';

export interface HostLocation {
  /** Holds the database's files and the lock taken while a host starts. */
  folder: string;
  socketFolder: string;
}

export const QUERY_SOCKET = '.s.PGSQL.5432';
/** A process holds a connection to this socket for as long as it needs the host. */
export const LEASE_SOCKET = 'lease';

// macOS allows 104 bytes in a socket's path, and Linux 108.
const MAX_SOCKET_PATH_BYTES = 100;

/** PGlite has no login, so the folder's mode is all that keeps other users out. */
function makePrivateFolder(folder: string): string {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch {
    throw new Refusal(
      `${folder} cannot be made. Set WARDLAB_HOME to a folder that you may write in.`,
    );
  }
  const { uid, mode } = lstatSync(folder);
  if (uid !== process.getuid?.() || (mode & 0o077) !== 0) {
    throw new Refusal(`${folder} must belong to you and be closed to others (chmod 700).`);
  }
  return realpathSync(folder);
}

export function locateHost(home: string, store: Store): HostLocation {
  if (process.platform === 'win32') {
    throw new Refusal('The embedded database needs Unix sockets. Use WSL, or set DATABASE_URL.');
  }
  const folder = makePrivateFolder(path.join(/* turbopackIgnore: true */ home, store));
  if (Buffer.byteLength(folder) + QUERY_SOCKET.length < MAX_SOCKET_PATH_BYTES) {
    return { folder, socketFolder: folder };
  }
  const { dev, ino } = statSync(folder);
  const name = createHash('sha256').update(`${folder}:${dev}:${ino}`).digest('hex').slice(0, 24);
  return { folder, socketFolder: makePrivateFolder(`/tmp/wardlab-${name}`) };
}
