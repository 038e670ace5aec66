// A kept store is a backup that one release wrote, unzipped and with a row to a line.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { poolFor } from '../../db/pool';
import { projectRoot } from '../../paths';
import { checksumOf, fileOf, MANIFEST } from '../manifest';
import { restore } from '../restore';

const STORES = ['app', 'vault'];

/** It seals the invented API key of each kept store. */
export const KEPT_SECRET_KEY = 'the key of the kept stores, which guards nothing';

export const keptFolder = (...parts) =>
  path.join(projectRoot(), 'server/backup/testing/stores', ...parts);

/** Oldest first. */
export const keptNames = () =>
  readdirSync(keptFolder()).sort(new Intl.Collator('en', { numeric: true }).compare);

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

export function linesOfBackup(folder, store) {
  const text = gunzipSync(readFileSync(fileOf(folder, store))).toString();
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** `contents` says what a later release must find in it. */
export function keepBackup(backup, name, contents) {
  mkdirSync(keptFolder(name), { recursive: true });
  for (const store of STORES) {
    const lines = linesOfBackup(backup, store)
      .flatMap((line) => line.rows?.map((row) => ({ rows: [row] })) ?? line)
      .map((line) => `${JSON.stringify(line)}\n`);
    writeFileSync(keptFolder(name, `${store}.jsonl`), lines.join(''));
  }
  const manifest = readJson(path.join(backup, MANIFEST));
  for (const store of STORES) delete manifest[store].sha256;
  const notes = JSON.stringify({ manifest, ...contents }, null, 2);
  writeFileSync(keptFolder(name, 'store.json'), `${notes}\n`);
}

/** Restores it in place of the test's own store, which migrates it. Returns its `store.json`. */
export async function openKeptStore(name) {
  const notes = readJson(keptFolder(name, 'store.json'));
  const manifest = structuredClone(notes.manifest);
  const backup = mkdtempSync(path.join(process.env.WARDLAB_HOME, 'kept-'));
  for (const store of STORES) {
    const file = fileOf(backup, store);
    writeFileSync(file, gzipSync(readFileSync(keptFolder(name, `${store}.jsonl`))));
    manifest[store].sha256 = await checksumOf(file);
  }
  writeFileSync(path.join(backup, MANIFEST), JSON.stringify(manifest));

  await poolFor('app').query(
    'DROP SCHEMA IF EXISTS public, wardlab_migrations CASCADE; CREATE SCHEMA public',
  );
  await restore(backup);
  return notes;
}
