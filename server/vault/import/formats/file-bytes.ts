import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { checkUnpackedSize } from './refusals';
import type { SourceFile } from './types';

export interface Chunk {
  bytes: Buffer;
  /** How much of the file on disk has been read, from 0 to 1. */
  fraction: number;
}

const CHUNK_BYTES = 1 << 16;

/** A file's bytes, unpacked if it is gzipped. */
export async function* readBytes(file: SourceFile): AsyncGenerator<Chunk> {
  const gunzip = (await isGzipped(file)) ? createGunzip({ chunkSize: CHUNK_BYTES }) : undefined;
  const disk = createReadStream(file.path, { highWaterMark: CHUNK_BYTES });
  // The pipeline passes any error on to the stream that is read here.
  const stream: AsyncIterable<Buffer> = gunzip ? pipeline(disk, gunzip, () => {}) : disk;
  let unpacked = 0;
  for await (const bytes of stream) {
    unpacked += bytes.length;
    if (gunzip) checkUnpackedSize(file, unpacked, gunzip.bytesWritten);
    const done = gunzip ? gunzip.bytesWritten : unpacked;
    yield { bytes, fraction: Math.min(1, done / file.bytes) };
  }
}

export async function isGzipped({ path }: SourceFile): Promise<boolean> {
  const handle = await open(path);
  try {
    const { buffer } = await handle.read(Buffer.alloc(2), 0, 2, 0);
    return buffer.readUInt16BE() === 0x1f8b;
  } finally {
    await handle.close();
  }
}
