import type { Cell } from '@/lib/dataset/inference/cells';
import type { ColumnType } from '@/lib/dataset/mapping';
import { BinaryValues } from './binary-values';

export const SQL_TYPES: Record<ColumnType, { name: string; oid: number }> = {
  number: { name: 'double precision', oid: 701 },
  text: { name: 'text', oid: 25 },
  code: { name: 'text', oid: 25 },
  time: { name: 'timestamp', oid: 1114 },
  boolean: { name: 'boolean', oid: 16 },
};

/** A column of values in PostgreSQL's binary array format. */
export class BinaryArray {
  private readonly values = new BinaryValues();
  private length = 0;

  constructor(private readonly type: ColumnType) {}

  get bytes(): number {
    return this.values.bytes;
  }

  push(cell: Cell): void {
    this.values.push(cell, this.type);
    this.length++;
  }

  /** The values so far, as a query parameter. The array starts again, empty. */
  take(): Buffer {
    const [dimensions, mayHaveNulls, firstIndex] = [1, 1, 1];
    const words = [dimensions, mayHaveNulls, SQL_TYPES[this.type].oid, this.length, firstIndex];
    const header = Buffer.alloc(4 * words.length);
    words.forEach((word, index) => header.writeInt32BE(word, 4 * index));
    this.length = 0;
    return this.values.take(header);
  }
}
