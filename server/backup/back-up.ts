import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Refusal } from '@/lib/refusal';
import { BACKED_UP, recordEvent } from '../audit/audit-log';
import { dumpApp } from '../db/app-dump';
import { db } from '../db/client';
import { flush } from '../flush';
import { dumpVault } from '../release/backup';
import { checksumOf, fileOf, FORMAT_VERSION, MANIFEST, type Manifest } from './manifest';

async function makeDraft(folder: string): Promise<string> {
  if (existsSync(folder)) throw new Refusal(`${folder} exists already. Name a new folder.`);
  try {
    await mkdir(path.dirname(folder), { recursive: true });
    return await mkdtemp(`${folder}.unfinished-`);
  } catch {
    throw new Refusal(
      `${folder} cannot be made. Name a folder that you may write in.`,
      'unavailable',
    );
  }
}

/** The folder is written under another name and then moved, so one that exists is whole. */
export async function backUp(given: string, signal?: AbortSignal): Promise<Manifest> {
  const folder = path.resolve(given);
  const draft = await makeDraft(folder);
  try {
    const madeAt = new Date().toISOString();
    // The app first: a dataset's rows are stored before it is listed, and never change afterwards.
    const [appFile, vaultFile] = [fileOf(draft, 'app'), fileOf(draft, 'vault')];
    const { datasets, migrations, rows } = await dumpApp(appFile, signal);
    const vaultRows = await dumpVault(datasets, vaultFile, signal);
    const manifest: Manifest = {
      formatVersion: FORMAT_VERSION,
      madeAt,
      migrations,
      app: { rows, sha256: await checksumOf(appFile) },
      vault: { rows: vaultRows, sha256: await checksumOf(vaultFile) },
    };
    await writeFile(path.join(draft, MANIFEST), JSON.stringify(manifest, null, 2), { flush: true });
    await recordEvent(db, null, BACKED_UP, folder);
    await flush(draft);
    await rename(draft, folder);
    await flush(path.dirname(folder));
    return manifest;
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
    throw new Refusal(
      `The disk of ${folder} is full. Free some room, or use another.`,
      'unavailable',
    );
  }
}
