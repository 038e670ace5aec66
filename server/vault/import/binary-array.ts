import type { Cell } from '@/lib/dataset/inference/cells';
import type { ColumnType } from '@/lib/dataset/mapping';

export const SQL_TYPES: Record<ColumnType, { name: string; oid: number }> = {
  number: { name: 'double precision', oid: 701 },
  text: { name: 'text', oid: 25 },
  code: { name: 'text', oid: 25 },
  time: { name: 'timestamp', oid: 1114 },
  boolean: { name: 'boolean', oid: 16 },
};

const HEADER_BYTES = 20;
const POSTGRES_EPOCH = Date.UTC(2000, 0, 1);

/**
 * A column of values in PostgreSQL's binary array format. The database then has nothing to
 * unquote or parse, and so no value to put in an error.
 */
export class BinaryArray {
  private buffer = Buffer.allocUnsafe(4096);
  private length = 0;
  bytes = HEADER_BYTES;

  constructor(private readonly type: ColumnType) {}

  push(cell: Cell): void {
    this.reserve(typeof cell === 'string' ? 4 + 3 * cell.length : 12);
    const size = cell === null ? -1 : this.write(cell, this.bytes + 4);
    this.buffer.writeInt32BE(size, this.bytes);
    this.bytes += 4 + Math.max(size, 0);
    this.length++;
  }

  /** The values so far, as a query parameter. The array starts again, empty. */
  take(): Buffer {
    const [dimensions, mayHaveNulls, firstIndex] = [1, 1, 1];
    const header = [dimensions, mayHaveNulls, SQL_TYPES[this.type].oid, this.length, firstIndex];
    header.forEach((word, index) => this.buffer.writeInt32BE(word, 4 * index));
    const parameter = Buffer.from(this.buffer.subarray(0, this.bytes));
    this.length = 0;
    this.bytes = HEADER_BYTES;
    return parameter;
  }

  private write(cell: string | number | boolean, at: number): number {
    if (typeof cell === 'string') return this.writeText(cell, at);
    if (typeof cell === 'boolean') return this.buffer.writeUInt8(Number(cell), at) - at;
    if (this.type === 'number') return this.buffer.writeDoubleBE(cell, at) - at;
    return this.buffer.writeBigInt64BE(BigInt(cell - POSTGRES_EPOCH) * 1000n, at) - at;
  }

  /** Most cells are a few ASCII letters, which a loop copies faster than a call into Node. */
  private writeText(text: string, at: number): number {
    if (text.length > 32) return this.buffer.write(text, at);
    for (let index = 0; index < text.length; index++) {
      const unit = text.charCodeAt(index);
      if (unit > 0x7f) return this.buffer.write(text, at);
      this.buffer[at + index] = unit;
    }
    return text.length;
  }

  private reserve(bytes: number): void {
    if (this.bytes + bytes <= this.buffer.length) return;
    const larger = Buffer.allocUnsafe(2 * (this.bytes + bytes));
    this.buffer.copy(larger, 0, 0, this.bytes);
    this.buffer = larger;
  }
}
