// A power cut, simulated: the "disk" holds each file as it was at its last fsync, and no more.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { copyBlankDatabases } from '../../testing/blank-database';
import { checkpointPast, openDurably } from './durable';

const fsyncSync = vi.hoisted(() => vi.fn());
vi.mock('node:fs', async (original) => ({ ...(await original()), fsyncSync }));

function copyAtEachFsync(data, disk) {
  const inodeOf = (name) => fs.statSync(path.join(data, name), { throwIfNoEntry: false })?.ino;
  fsyncSync.mockImplementation((handle) => {
    const flushed = fs.fstatSync(handle);
    if (!flushed.isFile()) return;
    const name = fs
      .readdirSync(data, { recursive: true })
      .find((each) => inodeOf(each) === flushed.ino);
    fs.cpSync(path.join(data, name), path.join(disk, name));
  });
}

it('keeps every commit through a power cut, before and after a checkpoint', async () => {
  const home = fs.mkdtempSync(path.join(tmpdir(), 'wardlab-'));
  onTestFinished(() => fs.rmSync(home, { recursive: true }));
  await copyBlankDatabases(home);
  const [data, disk] = ['app', 'vault'].map((store) => path.join(home, store, 'data'));
  copyAtEachFsync(data, disk);

  const database = await openDurably(data);
  const replayStart = async () =>
    (await database.query('SELECT redo_lsn FROM pg_control_checkpoint()')).rows;
  await database.exec(`CREATE TABLE notes (note text); INSERT INTO notes VALUES ('before')`);
  const atFirst = await replayStart();
  await checkpointPast(database, 2 ** 30);
  expect(await replayStart()).toEqual(atFirst);
  await checkpointPast(database, 100);
  expect(await replayStart()).not.toEqual(atFirst);
  await database.exec(`INSERT INTO notes VALUES ('after')`);
  await database.exec(`BEGIN; INSERT INTO notes VALUES ('unfinished')`);

  fsyncSync.mockReset();
  const afterwards = await openDurably(disk);
  const { rows } = await afterwards.query('SELECT note FROM notes');
  expect(rows).toEqual([{ note: 'before' }, { note: 'after' }]);
  await Promise.all([database.close(), afterwards.close()]);
});
