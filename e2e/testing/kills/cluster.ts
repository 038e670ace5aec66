// A PostgreSQL server of the test's own, since it is going to be killed.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import pg from 'pg';
import { freePort } from '../installation';
import { childrenOf } from './processes';

const VERSIONS = '/usr/lib/postgresql';

const programs = (existsSync(VERSIONS) ? readdirSync(VERSIONS) : [])
  .sort((one, other) => Number(other) - Number(one))
  .map((version) => path.join(VERSIONS, version, 'bin'))
  .find((folder) => existsSync(path.join(folder, 'initdb')));

export const whyNoCluster = programs ? null : `There is no initdb in ${VERSIONS}/*/bin.`;

/** PostgreSQL will not run as root. */
function account() {
  if (process.getuid() !== 0) return { uid: process.getuid(), gid: process.getgid() };
  const idOf = (flag) => Number(execFileSync('id', [flag, 'postgres']));
  return { uid: idOf('-u'), gid: idOf('-g') };
}

export async function startCluster() {
  const folder = mkdtempSync(path.join(tmpdir(), 'wardlab-cluster-'));
  const options = { ...account(), cwd: folder };
  chownSync(folder, options.uid, options.gid);
  const layout = ['--auth=trust', '--username=postgres', '--encoding=UTF8', '--locale=C'];
  await promisify(execFile)(`${programs}/initdb`, ['-D', folder, '--no-sync', ...layout], options);
  const port = await freePort();
  const url = `postgresql://postgres@127.0.0.1:${port}/postgres`;
  // The operating system outlives a kill, so what is written need not be flushed.
  const listening = ['-D', folder, '-p', String(port), '-h', '127.0.0.1', '-k', '', '-F'];
  let server;

  const isRunning = () => server?.exitCode === null && !server.signalCode;
  async function start() {
    await expect(async () => {
      // It refuses to start for as long as a killed one's last process is still going.
      if (!isRunning()) {
        server = spawn(`${programs}/postgres`, listening, { ...options, stdio: 'ignore' });
      }
      const client = new pg.Client(url);
      await client.connect();
      await client.end();
    }).toPass({ timeout: 60_000, intervals: [100] });
  }

  await start();
  return {
    url,
    start,
    pids: async () => [server.pid, ...(await childrenOf(server.pid))],
    async remove() {
      if (isRunning()) await Promise.all([once(server, 'exit'), server.kill('SIGQUIT')]);
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
