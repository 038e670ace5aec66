import { createWriteStream } from 'node:fs';
import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Refusal } from '@/lib/refusal';
import { settings } from '../settings';

const MAX_FILE_BYTES = 20 * 1024 ** 3;
const MAX_DEPTH = 4;
const KEEP_ABANDONED_MS = 24 * 60 * 60 * 1000;
const UPLOAD_ID = /^[0-9a-f]{32}$/;

function uploadsFolder(): string {
  return path.join(/* turbopackIgnore: true */ settings().home, 'uploads');
}

/** Where an upload's files wait for their import. They hold rows, so they are the vault's. */
export function uploadFolder(uploadId: string): string {
  if (!UPLOAD_ID.test(uploadId)) throw new Refusal('That is not an upload’s id.');
  return path.join(/* turbopackIgnore: true */ uploadsFolder(), uploadId);
}

function checkedSegments(name: string): string[] {
  const segments = name.split('/');
  const isPlain = (segment: string) =>
    /^[^.\\\p{Cc}][^\\\p{Cc}]*$/u.test(segment) && Buffer.byteLength(segment) <= 200;
  if (segments.length > MAX_DEPTH || !segments.every(isPlain)) {
    throw new Refusal(
      `A file needs a plain name, at most ${MAX_DEPTH - 1} folders deep. Rename or move it.`,
    );
  }
  return segments;
}

async function* withinLimit(bytes: AsyncIterable<Uint8Array>) {
  let total = 0;
  for await (const chunk of bytes) {
    total += chunk.length;
    if (total > MAX_FILE_BYTES) {
      throw new Refusal('An upload may be 20 GB a file. Use wardlab import instead.', 'limit');
    }
    yield chunk;
  }
}

/** Streams one file to disk. It takes its name only when whole, so a cut-off file is never read. */
export async function receiveFile(
  uploadId: string,
  name: string,
  bytes: AsyncIterable<Uint8Array>,
): Promise<void> {
  const target = path.join(
    /* turbopackIgnore: true */ uploadFolder(uploadId),
    ...checkedSegments(name),
  );
  const partial = `${target}.partial`;
  await mkdir(path.dirname(target), { recursive: true, mode: 0o700 });
  try {
    await pipeline(withinLimit(bytes), createWriteStream(partial, { mode: 0o600 }));
    await rename(partial, target);
  } finally {
    await rm(partial, { force: true });
  }
}

export async function discardUpload(uploadId: string): Promise<void> {
  await rm(uploadFolder(uploadId), { recursive: true, force: true });
}

/** Removes files that were uploaded but never imported. */
export async function discardAbandonedUploads(): Promise<void> {
  const uploadIds = await readdir(uploadsFolder()).catch(() => []);
  for (const uploadId of uploadIds.filter((name) => UPLOAD_ID.test(name))) {
    const { mtimeMs } = await stat(uploadFolder(uploadId));
    if (Date.now() - mtimeMs > KEEP_ABANDONED_MS) await discardUpload(uploadId);
  }
}
