import { existsSync, readdirSync } from 'node:fs';
import { beforeEach, expect, it, vi } from 'vitest';
import { checkRoom } from './disk-space';
import { folderOf } from './import/testing/files';
import { receiveFile, uploadFolder } from './uploads';

const UPLOAD = 'a'.repeat(32);

async function* bodyOf(text: string, failure?: Error) {
  yield Buffer.from(text);
  if (failure) throw failure;
}

beforeEach(() => {
  vi.stubEnv('WARDLAB_HOME', folderOf({}));
});

it('refuses a file that is too large without reading any of it', async () => {
  const body = bodyOf('id\n');
  await expect(receiveFile(UPLOAD, 'a.csv', body, 20e9 + 1)).rejects.toThrow('20 GB a file');
  expect((await body.next()).done).toBe(false);
  expect(existsSync(uploadFolder(UPLOAD))).toBe(false);
});

it('keeps nothing of a file that is shorter than it was said to be', async () => {
  await expect(receiveFile(UPLOAD, 'a.csv', bodyOf('id\n'), 4)).rejects.toThrow('cut off');
  expect(readdirSync(uploadFolder(UPLOAD))).toEqual([]);
});

it('says when the disk is full, beforehand if it can', async () => {
  await expect(checkRoom(folderOf({}), 1e18, 'the upload')).rejects.toThrow(/too full .* free/);
  const full = Object.assign(new Error('write failed'), { code: 'ENOSPC' });
  await expect(receiveFile(UPLOAD, 'a.csv', bodyOf('id\n', full))).rejects.toThrow('disk is full');
  expect(readdirSync(uploadFolder(UPLOAD))).toEqual([]);
});
