// The tests run in order, on one database.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, it, vi } from 'vitest';
import { bundlePath } from '../../paths';
import { copyBlankDatabases } from '../../testing/blank-database';
import { poolFor } from '../pool';
import { LEASE_SOCKET, locateHost } from './location';

const home = mkdtempSync(path.join(tmpdir(), 'wardlab-'));
process.env.WARDLAB_HOME = home;
const location = locateHost(home, 'app');
const hosts = [];

function startHost(place = location) {
  const host = spawn(process.execPath, [bundlePath('database-host'), JSON.stringify(place)]);
  hosts.push(host);
  return host;
}

const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });
const isRunning = (host) => host.exitCode === null && host.signalCode === null;
const query = (sql) => poolFor('app').query(sql);

afterAll(() => {
  for (const host of hosts) host.kill();
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
});

it('gives a new database to one of two hosts that start at once', async () => {
  const rivals = [startHost(), startHost()];
  await eventually(() => expect(existsSync(path.join(home, 'app', LEASE_SOCKET))).toBe(true));
  await query('CREATE TABLE notes (note text)');
  await eventually(() => expect(rivals.filter(isRunning)).toHaveLength(1));
  expect(rivals.map(({ exitCode }) => exitCode)).toContain(0);
});

it('comes back after its host is killed, with what was committed and no more', async () => {
  await query(`INSERT INTO notes VALUES ('kept')`);
  const client = await poolFor('app').connect();
  await client.query(`BEGIN; INSERT INTO notes VALUES ('unfinished')`);
  const host = hosts.find(isRunning);
  host.kill('SIGKILL');
  await once(host, 'exit');
  await expect(client.query('COMMIT')).rejects.toThrow();
  client.release(true);

  expect((await query('SELECT note FROM notes')).rows).toEqual([{ note: 'kept' }]);
});

it('stops when nobody needs it, in a home too deep for a socket’s path', async () => {
  const deepHome = path.join(home, 'x'.repeat(120));
  await copyBlankDatabases(deepHome);
  const deep = locateHost(deepHome, 'vault');
  expect(await once(startHost(deep), 'exit')).toEqual([0, null]);
  expect(readdirSync(deep.socketFolder)).toEqual([]);
  for (const store of ['app', 'vault']) rmdirSync(locateHost(deepHome, store).socketFolder);
});

it('refuses a folder that other users can enter', () => {
  chmodSync(locateHost(home, 'vault').folder, 0o755);
  expect(() => locateHost(home, 'vault')).toThrow('closed to others');
});
