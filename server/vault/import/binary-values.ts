import type { Cell } from '@/lib/dataset/inference/cells';
import type { ColumnType } from '@/lib/dataset/mapping';

const POSTGRES_EPOCH = Date.UTC(2000, 0, 1);
const WORD = 2 ** 32;

/**
 * Values in PostgreSQL's binary format, each after its length. The database then has nothing to
 * unquote or parse, and so no value to put in an error.
 */
export class BinaryValues {
  private buffer = Buffer.allocUnsafeSlow(4096);
  private view = new DataView(this.buffer.buffer);
  bytes = 0;

  push(cell: Cell, type: ColumnType): void {
    this.reserve(typeof cell === 'string' ? 4 + 3 * cell.length : 12);
    const size = cell === null ? -1 : this.write(cell, type, this.bytes + 4);
    this.view.setInt32(this.bytes, size);
    this.bytes += 4 + Math.max(size, 0);
  }

  /** Begins a row of COPY's format: how many values it has, then its number as the first. */
  beginRow(values: number, rowNumber: number): void {
    this.reserve(10);
    this.view.setInt16(this.bytes, values);
    this.view.setInt32(this.bytes + 2, 4);
    this.view.setInt32(this.bytes + 6, rowNumber);
    this.bytes += 10;
  }

  /** A copy of the bytes so far, between `before` and `after`. It starts again, empty. */
  take(before: Buffer, after: Buffer = Buffer.alloc(0)): Buffer {
    const taken = Buffer.concat([before, this.buffer.subarray(0, this.bytes), after]);
    this.bytes = 0;
    return taken;
  }

  private write(cell: string | number | boolean, type: ColumnType, at: number): number {
    if (typeof cell === 'string') return this.writeText(cell, at);
    if (typeof cell === 'boolean') {
      this.buffer[at] = Number(cell);
      return 1;
    }
    if (type === 'number') this.view.setFloat64(at, cell);
    else this.writeTime(cell, at);
    return 8;
  }

  /** Microseconds can pass 2^53 and a BigInt is slow, so each half is multiplied on its own. */
  private writeTime(time: number, at: number): void {
    const milliseconds = time - POSTGRES_EPOCH;
    const high = Math.floor(milliseconds / WORD);
    const low = (milliseconds - high * WORD) * 1000;
    this.view.setInt32(at, high * 1000 + Math.floor(low / WORD));
    this.view.setUint32(at + 4, low >>> 0);
  }

  /** Most cells are a few ASCII letters, which a loop copies faster than a call into Node. */
  private writeText(text: string, at: number): number {
    const { buffer } = this;
    if (text.length > 32) return buffer.write(text, at);
    for (let index = 0; index < text.length; index++) {
      const unit = text.charCodeAt(index);
      if (unit > 0x7f) return buffer.write(text, at);
      buffer[at + index] = unit;
    }
    return text.length;
  }

  private reserve(bytes: number): void {
    if (this.bytes + bytes <= this.buffer.length) return;
    const larger = Buffer.allocUnsafeSlow(2 * (this.bytes + bytes));
    this.buffer.copy(larger, 0, 0, this.bytes);
    this.buffer = larger;
    this.view = new DataView(larger.buffer);
  }
}
