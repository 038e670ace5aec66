import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import path from 'node:path';
import { isArchive } from '@/lib/dataset/file-names';
import type { WorkControl } from '@/lib/progress';
import { settings } from '@/server/settings';
import { unpackArchive, type SourceFile } from './formats';

const KEEP_OTHERS_MS = 24 * 60 * 60 * 1000;

function scratchFolder(): string {
  return path.join(/* turbopackIgnore: true */ settings().home, 'scratch');
}

/** The zip that a path is, or that is all a folder holds, as an upload of one does. */
async function archiveAt(source: string): Promise<SourceFile | undefined> {
  const names = await readdir(source).catch(() => undefined);
  const visible = names?.filter((name) => !name.startsWith('.'));
  if (visible && visible.length !== 1) return undefined;
  const file = visible ? path.join(/* turbopackIgnore: true */ source, visible[0]!) : source;
  const found = isArchive(file) ? await stat(file).catch(() => undefined) : undefined;
  return found?.isFile() ? { path: file, name: path.basename(file), bytes: found.size } : undefined;
}

/** Gives `work` the source, or a private unpacked copy of it that is removed however `work` ends. */
export async function withUnpacked<Result>(
  source: string,
  control: WorkControl,
  work: (path: string, wasPacked: boolean) => Promise<Result>,
): Promise<Result> {
  const archive = await archiveAt(source);
  if (!archive) return work(source, false);

  await discardAbandonedScratch();
  await mkdir(scratchFolder(), { recursive: true, mode: 0o700 });
  const name = `${randomUUID()}_${process.pid}_${encodeURIComponent(hostname())}`;
  const folder = path.join(/* turbopackIgnore: true */ scratchFolder(), name);
  try {
    await unpackArchive(archive, folder, control);
    return await work(folder, true);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes what a killed process had unpacked. Another machine's is left for a day. */
export async function discardAbandonedScratch(): Promise<void> {
  for (const name of await readdir(scratchFolder()).catch(() => [])) {
    const [, pid, host] = /^[^_]+_(\d+)_(.*)$/.exec(name) ?? [];
    const folder = path.join(/* turbopackIgnore: true */ scratchFolder(), name);
    const found = await stat(folder).catch(() => undefined);
    if (!found || !pid) continue;
    const hasDied = host === encodeURIComponent(hostname()) && !isRunning(Number(pid));
    if (hasDied || Date.now() - found.mtimeMs > KEEP_OTHERS_MS) {
      await rm(folder, { recursive: true, force: true });
    }
  }
}
