// Entry point of the process that owns one embedded database, started on demand by lease.ts.
import { once } from 'node:events';
import { existsSync, renameSync, rmSync, statSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import lockfile from 'proper-lockfile';
import { flush, flushTree } from '../../flush';
import { createBridge } from './bridge';
import { checkpointPast, openDurably } from './durable';
import { LEASE_SOCKET, QUERY_SOCKET, type HostLocation } from './location';

const IDLE_MS = 1500;
const CHECKPOINT = { afterLogBytes: 256 * 2 ** 20, lookEveryMs: 5000 };

const { folder, socketFolder } = JSON.parse(process.argv[2] ?? '') as HostLocation;
const leasePath = path.join(socketFolder, LEASE_SOCKET);
const queryPath = path.join(socketFolder, QUERY_SOCKET);

async function anotherHostListens(): Promise<boolean> {
  const probe = net.connect(leasePath);
  try {
    await once(probe, 'connect');
    return true;
  } catch (error) {
    return !['ENOENT', 'ECONNREFUSED'].includes((error as NodeJS.ErrnoException).code ?? '');
  } finally {
    probe.destroy();
  }
}

function removeSockets(): void {
  rmSync(queryPath, { force: true });
  rmSync(leasePath, { force: true });
}

/**
 * Listening on the lease socket is the folder's lock: it cannot go stale during a long query, and
 * it ends with the process. The lock file only stops two hosts from claiming it at once.
 */
async function claimFolder(server: net.Server): Promise<boolean> {
  const unlock = await lockfile.lock(folder, {
    lockfilePath: path.join(folder, 'starting.lock'),
    retries: { retries: 150, factor: 1, minTimeout: 100 },
  });
  try {
    if (await anotherHostListens()) return false;
    removeSockets();
    await once(server.listen(leasePath), 'listening');
    return true;
  } finally {
    await unlock();
  }
}

/** A new database is made aside and moved in, so that a kill cannot leave half of one. */
async function openDatabase(): Promise<PGlite> {
  const data = path.join(folder, 'data');
  if (!existsSync(data)) {
    const draft = `${data}.new`;
    rmSync(draft, { recursive: true, force: true });
    await (await PGlite.create(draft)).close();
    await flushTree(draft);
    renameSync(draft, data);
    await Promise.all([flush(folder), flush(path.dirname(folder))]);
  }
  return openDurably(data);
}

const leases = new Set<net.Socket>();
let state: 'starting' | 'ready' | 'stopping' = 'starting';
let lastUsed = Date.now();

const leaseServer = net.createServer((socket) => {
  leases.add(socket);
  socket.on('error', () => {}).resume();
  socket.on('close', () => {
    leases.delete(socket);
    lastUsed = Date.now();
  });
  if (state === 'ready') socket.write('ready');
});

if (!(await claimFolder(leaseServer))) process.exit(0);
const claim = statSync(leasePath, { bigint: true });
const database = await openDatabase();
const { serve, inTurn } = createBridge(database);
const queryServer = net.createServer((socket) => void serve(socket.on('error', () => {})));
await once(queryServer.listen(queryPath), 'listening');

state = 'ready';
lastUsed = Date.now();
for (const socket of leases) socket.write('ready');

async function stop(): Promise<void> {
  if (state === 'stopping') return;
  state = 'stopping';
  // If the folder was deleted or replaced meanwhile, closing would write into someone else's.
  const current = statSync(leasePath, { bigint: true, throwIfNoEntry: false });
  if (current?.ino === claim.ino && current.mtimeNs === claim.mtimeNs) {
    await database.close();
    removeSockets();
  }
  process.exit(0);
}

async function checkpointIfDue(): Promise<void> {
  if (state === 'ready') await checkpointPast(database, CHECKPOINT.afterLogBytes);
}

setInterval(() => void inTurn(checkpointIfDue), CHECKPOINT.lookEveryMs);
process.on('SIGTERM', () => void stop());
setInterval(() => {
  if (leases.size === 0 && Date.now() - lastUsed > IDLE_MS) void stop();
}, 250);
