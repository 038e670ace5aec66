import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { IMPORT_LIMITS, sizeInWords } from '@/lib/dataset/import-limits';
import { Refusal } from '@/lib/refusal';
import { flush } from '../flush';
import { settings } from '../settings';
import { checkRoom, writingRefusal } from './disk-space';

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
    /^(?!\.\.?$)[^\\\p{Cc}]+$/u.test(segment) && Buffer.byteLength(segment) <= 200;
  if (segments.length > MAX_DEPTH || !segments.every(isPlain)) {
    throw new Refusal(
      `A file needs a plain name, at most ${MAX_DEPTH - 1} folders deep. Rename or move it.`,
    );
  }
  return segments;
}

function checkSize(bytes: number): void {
  if (bytes <= IMPORT_LIMITS.uploadBytes) return;
  throw new Refusal(
    `An upload may be ${sizeInWords(IMPORT_LIMITS.uploadBytes)} a file. Gzip it, or use wardlab import on the server.`,
    'limit',
  );
}

/** Refuses a file for whatever can be known before any of it is read. */
export async function checkUpload(uploadId: string, name: string, bytes: number): Promise<void> {
  const folder = uploadFolder(uploadId);
  checkedSegments(name);
  checkSize(bytes);
  await mkdir(uploadsFolder(), { recursive: true, mode: 0o700 });
  await checkRoom(uploadsFolder(), bytes, 'the upload');
  const earlier = await readdir(folder, { recursive: true }).catch(() => []);
  if (earlier.length >= IMPORT_LIMITS.files) {
    throw new Refusal(
      `An upload may hold ${IMPORT_LIMITS.files.toLocaleString('en')} files and folders. Choose only the tables.`,
      'limit',
    );
  }
}

async function* withinLimit(bytes: AsyncIterable<Uint8Array>, declaredBytes: number | undefined) {
  let total = 0;
  for await (const chunk of bytes) {
    checkSize((total += chunk.length));
    yield chunk;
  }
  if (total !== (declaredBytes ?? total)) throw new Refusal('The upload was cut off. Try again.');
}

/** Streams one file to disk. It joins its upload only when whole, so a cut-off file is never read. */
export async function receiveFile(
  uploadId: string,
  name: string,
  bytes: AsyncIterable<Uint8Array>,
  declaredBytes?: number,
): Promise<void> {
  const folder = uploadFolder(uploadId);
  const target = path.join(/* turbopackIgnore: true */ folder, ...checkedSegments(name));
  // The importer passes over hidden files.
  const partial = path.join(/* turbopackIgnore: true */ folder, `.${randomUUID()}`);
  try {
    await checkUpload(uploadId, name, declaredBytes ?? 0);
    await mkdir(path.dirname(target), { recursive: true, mode: 0o700 });
    // Not a write stream, which can fail before it has opened the file, and then make it after all.
    await writeFile(partial, withinLimit(bytes, declaredBytes), { mode: 0o600, flush: true });
    await rename(partial, target);
    await flush(path.dirname(target));
  } catch (error) {
    await rm(partial, { force: true });
    throw writingRefusal(error, 'the upload') ?? error;
  }
}

export async function discardUpload(uploadId: string): Promise<void> {
  await rm(uploadFolder(uploadId), { recursive: true, force: true });
}

/** Removes files that were uploaded but never imported. */
export async function discardAbandonedUploads(): Promise<void> {
  const uploadIds = await readdir(uploadsFolder()).catch(() => []);
  for (const uploadId of uploadIds.filter((name) => UPLOAD_ID.test(name))) {
    // Another worker may have just removed it.
    const found = await stat(uploadFolder(uploadId)).catch(() => null);
    if (found && Date.now() - found.mtimeMs > KEEP_ABANDONED_MS) await discardUpload(uploadId);
  }
}
