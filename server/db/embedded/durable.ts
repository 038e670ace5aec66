// PGlite starts PostgreSQL with fsync off, and its file system would ignore the call if it were on.
import { fsyncSync } from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

/** What is used of Emscripten's NODEFS. Its `fd_sync` calls `fsync` wherever there is one. */
interface Emscripten {
  NODEFS: {
    stream_ops: { fsync?(stream: { nfd: number }): number };
    tryFSOperation(operation: () => void): void;
  };
}

function passOnFsync({ NODEFS }: Emscripten): void {
  NODEFS.stream_ops.fsync = ({ nfd }) => {
    NODEFS.tryFSOperation(() => fsyncSync(nfd));
    return 0;
  };
}

class SyncingFS extends NodeFS {
  override async init(...given: Parameters<NodeFS['init']>) {
    const { emscriptenOpts } = await super.init(...given);
    const preRun = [
      ...(emscriptenOpts.preRun ?? []),
      (module: unknown) => passOnFsync(module as Emscripten),
    ];
    return { emscriptenOpts: { ...emscriptenOpts, preRun } };
  }
}

/** A commit returns only once it is on the disk, as on a server. */
export function openDurably(data: string): Promise<PGlite> {
  const usual = PGlite.defaultStartParams.filter((option) => option !== '-F');
  return PGlite.create({
    fs: new SyncingFS(data),
    // The default is fdatasync, for which Emscripten has no hook.
    startParams: [...usual, '-c', 'fsync=on', '-c', 'wal_sync_method=fsync'],
  });
}

/** PGlite has no checkpointer. Its log would grow until it stopped, and all be replayed after a kill. */
export async function checkpointPast(database: PGlite, logBytes: number): Promise<void> {
  const { rows } = await database.query(
    'SELECT 1 FROM pg_control_checkpoint() WHERE pg_current_wal_lsn() - redo_lsn > $1',
    [logBytes],
  );
  if (rows.length > 0) await database.exec('CHECKPOINT');
}
