import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderOf } from '../testing/files';
import { unpackArchive } from '.';
import { expectRefusal, fileOf } from './testing/read';
import { withField, ZIP_FIELD, zipOf } from './testing/zips';

const TABLES = { 'hosp/patients.csv': 'id\nZQ-1\n', 'CANARY.csv': 'id\nZQ-2\n' };

function filesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  const names = readdirSync(folder, { recursive: true }) as string[];
  return names.filter((name) => statSync(join(folder, name)).isFile()).sort();
}

it('unpacks ordinary files, for the owner’s eyes only', async () => {
  const folder = join(folderOf({}), 'unpacked');
  const zip = await zipOf({ ...TABLES, '__MACOSX/a.csv': '', '.DS_Store': '', link: 'hosp' });
  await unpackArchive(fileOf(withField(zip, ZIP_FIELD.attributes, 4, 0o120777 * 65536)), folder);

  expect(filesIn(folder)).toEqual(['CANARY.csv', 'hosp/patients.csv']);
  expect(readFileSync(join(folder, 'hosp/patients.csv'), 'utf8')).toBe('id\nZQ-1\n');
  const modeOf = (name: string) => statSync(join(folder, name)).mode & 0o777;
  expect(['', 'hosp', 'CANARY.csv'].map(modeOf)).toEqual([0o700, 0o700, 0o600]);
});

const changed = (offset: number, width: number, value: number) => async () =>
  withField(await zipOf(TABLES), offset, width, value);

it.each<[RegExp, () => Promise<Buffer>]>([
  [/outside its own folder/, () => zipOf({ ...TABLES, '../CANARY.csv': 'a' })],
  [/outside its own folder/, () => zipOf({ '..\\CANARY.csv': 'a' })],
  [/outside its own folder/, () => zipOf({ '/CANARY.csv': 'a' })],
  [/the same name/, () => zipOf({ ...TABLES, 'CANARY.csv/a.csv': 'a' })],
  [/holds no files/, () => zipOf({})],
  [/has a password/, changed(ZIP_FIELD.flags, 2, 1)],
  [/method other than/, changed(ZIP_FIELD.method, 2, 14)],
  [/500 times its size/, changed(ZIP_FIELD.size, 4, 4e9)],
  [/damaged/, changed(ZIP_FIELD.size, 4, 2)],
  [/damaged/, changed(ZIP_FIELD.checksum, 4, 1)],
  [/cut short/, async () => (await zipOf(TABLES)).subarray(0, -30)],
  [
    /more than 10,000 files/,
    async () => {
      const zip = await zipOf(TABLES);
      zip.writeUInt16LE(10_001, zip.length - 12);
      return zip;
    },
  ],
])('refuses an archive, and leaves no file: %s', async (message, makeZip) => {
  const outer = folderOf({});
  await expectRefusal(unpackArchive(fileOf(await makeZip()), join(outer, 'unpacked')), message);
  expect(filesIn(outer)).toEqual([]);
});

it('leaves no file when it is cancelled', async () => {
  const folder = folderOf({});
  const cancel = new AbortController();
  const control = { signal: cancel.signal, onProgress: () => cancel.abort() };
  const unpacking = unpackArchive(fileOf(await zipOf(TABLES)), folder, control);
  await expect(unpacking).rejects.toMatchObject({ name: 'AbortError' });
  expect(filesIn(folder)).toEqual([]);
});
