import { statfs } from 'node:fs/promises';
import { sizeInWords } from '@/lib/dataset/import-limits';
import { Refusal } from '@/lib/refusal';

/** Left free, since the app's own database may be on the same disk. */
const SPARE_BYTES = 100_000_000;

/** Refuses at once what would only fail when the disk had filled. */
export async function checkRoom(folder: string, bytes: number, what: string): Promise<void> {
  const disk = await statfs(folder).catch(() => null);
  // Some network and virtual file systems report no size at all.
  if (!disk || disk.blocks === 0) return;
  const free = disk.bavail * disk.bsize;
  if (bytes + SPARE_BYTES <= free) return;
  throw new Refusal(
    `The server’s disk is too full for ${what}: it needs ${sizeInWords(bytes + SPARE_BYTES)} and has ${sizeInWords(free)} free. Free some space and try again.`,
    'limit',
  );
}

/** The refusal for an error in writing files that a person can do something about. */
export function writingRefusal(error: unknown, what: string): Refusal | undefined {
  const { code = '' } = error as NodeJS.ErrnoException;
  if (['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code)) {
    return new Refusal(
      `The server’s disk is full, so ${what} could not be stored. Free some space and try again.`,
      'limit',
    );
  }
  if (['EEXIST', 'EISDIR', 'ENOTDIR'].includes(code)) {
    return new Refusal(`Two files or folders in ${what} have the same name. Rename one.`);
  }
  if (code === 'ENAMETOOLONG') return new Refusal(`A name in ${what} is too long. Shorten it.`);
  return undefined;
}
