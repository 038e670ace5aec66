import { readBytes, type Chunk } from './file-bytes';
import { check } from './refusals';
import type { SourceFile } from './types';

/** No part of a sound file needs more at once, so a damaged length cannot exhaust memory. */
const MOST_AT_ONCE = 100_000_000;

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Reads a binary file from start to end, gzipped or not. Asking for more than is there throws. */
export class ByteReader {
  littleEndian = true;
  /** The bytes taken so far. */
  position = 0;
  fraction = 0;
  private held: Buffer = Buffer.alloc(0);
  private readonly chunks: AsyncGenerator<Chunk>;

  constructor(file: SourceFile) {
    this.chunks = readBytes(file);
  }

  /** The next bytes, left in place. There are fewer only at the end of the file. */
  async peek(length: number): Promise<Buffer> {
    check(length >= 0 && length <= MOST_AT_ONCE);
    const parts = [this.held];
    for (let total = this.held.length; total < length;) {
      const next = await this.chunks.next();
      if (next.done) break;
      parts.push(next.value.bytes);
      total += next.value.bytes.length;
      this.fraction = next.value.fraction;
    }
    if (parts.length > 1) this.held = Buffer.concat(parts);
    return this.held.subarray(0, length);
  }

  async takeUpTo(length: number): Promise<Buffer> {
    const bytes = await this.peek(length);
    this.held = this.held.subarray(bytes.length);
    this.position += bytes.length;
    return bytes;
  }

  async take(length: number): Promise<Buffer> {
    const bytes = await this.takeUpTo(length);
    check(bytes.length === length);
    return bytes;
  }

  /** `count` fields of one width. */
  async takeEach(count: number, width: number): Promise<Buffer[]> {
    const bytes = await this.take(count * width);
    return Array.from({ length: count }, (_, at) => bytes.subarray(at * width, (at + 1) * width));
  }

  async skip(length: number): Promise<void> {
    check(length >= 0);
    for (let left = length; left > 0; left -= 1 << 20) await this.take(Math.min(left, 1 << 20));
  }

  async int32(): Promise<number> {
    return viewOf(await this.take(4)).getInt32(0, this.littleEndian);
  }

  async unsigned(width: 1 | 2 | 4 | 8): Promise<number> {
    const bytes = await this.take(width);
    if (width === 8) return Number(viewOf(bytes).getBigUint64(0, this.littleEndian));
    return this.littleEndian ? bytes.readUIntLE(0, width) : bytes.readUIntBE(0, width);
  }

  /** Takes this text if it comes next. */
  async accept(text: string): Promise<boolean> {
    const isNext = (await this.peek(text.length)).toString('latin1') === text;
    if (isNext) await this.take(text.length);
    return isNext;
  }

  async expect(text: string): Promise<void> {
    check(await this.accept(text));
  }

  async isAtEnd(): Promise<boolean> {
    return (await this.peek(1)).length === 0;
  }

  async close(): Promise<void> {
    await this.chunks.return(undefined);
  }
}

export async function withReader<T>(
  file: SourceFile,
  read: (reader: ByteReader) => Promise<T>,
): Promise<T> {
  const reader = new ByteReader(file);
  try {
    return await read(reader);
  } finally {
    await reader.close();
  }
}
