import { spawn, type ChildProcess } from 'node:child_process';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '@/lib/refusal';
import { bundlePath } from '../../paths';
import { LEASE_SOCKET, type HostLocation } from './location';

const MAX_STARTS = 3;

const leases = new Map<string, net.Socket>();
const renewals = new Map<string, Promise<void>>();

/** Resolves once the host is ready, or with null if there is none or it is stopping. */
function requestLease(location: HostLocation): Promise<net.Socket | null> {
  return new Promise((resolve) => {
    const socket = net.connect(path.join(location.socketFolder, LEASE_SOCKET));
    socket.on('error', () => {});
    socket.once('close', () => resolve(null));
    socket.once('data', () => resolve(socket));
  });
}

function startHost(location: HostLocation): ChildProcess {
  // Detached, because other processes may need it after this one has gone.
  const host = spawn(process.execPath, [bundlePath('database-host'), JSON.stringify(location)], {
    detached: true,
    stdio: 'ignore',
  });
  host.unref();
  return host;
}

async function acquireLease(location: HostLocation): Promise<net.Socket> {
  let host: ChildProcess | undefined;
  let starts = 0;
  for (;;) {
    const lease = await requestLease(location);
    if (lease) return lease;
    if (!host || host.exitCode !== null || host.signalCode !== null) {
      if (++starts > MAX_STARTS) {
        throw new Refusal(
          `The embedded database in ${location.folder} would not start. ` +
            'Check that the disk has room and that the folder can be written.',
          'unavailable',
        );
      }
      host = startHost(location);
    }
    await sleep(50);
  }
}

/** The lease in hand proves nothing: its host may have died too recently for that to show. */
async function renewLease(location: HostLocation): Promise<void> {
  const lease = await acquireLease(location);
  leases.get(location.folder)?.destroy();
  leases.set(location.folder, lease.unref());
}

/** Makes sure that a host is running, and keeps it running until this process or thread ends. */
export function holdHost(location: HostLocation): Promise<void> {
  let renewal = renewals.get(location.folder);
  if (!renewal) {
    renewal = renewLease(location).finally(() => renewals.delete(location.folder));
    renewals.set(location.folder, renewal);
  }
  return renewal;
}
