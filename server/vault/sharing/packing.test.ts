import { expect, it } from 'vitest';
import { shared } from '@/lib/ml/shared-array';
import { pack, unpack } from './packing';

it('keeps every value, and leaves shared memory out of the bytes', () => {
  const column = shared.numbers(10_000).fill(0.1);
  const value = {
    odd: [NaN, -0, Infinity, undefined, null, new Map([['a', new Set([1])]])],
    own: [Uint8Array.of(1, 2, 3).subarray(1), Float64Array.of(NaN, -0, 5e-324), new Int32Array()],
    views: [column, column.subarray(3, 5)],
  };
  const packed = pack(value);
  expect(packed.buffers).toEqual([column.buffer]);
  expect(packed.bytes.length).toBeLessThan(500);

  const copy = unpack(packed);
  expect(copy).toStrictEqual(value);
  expect(copy.views[1].buffer).toBe(column.buffer);
  expect(copy.own.map(({ buffer }) => buffer.byteLength)).toEqual([2, 24, 0]);
});
