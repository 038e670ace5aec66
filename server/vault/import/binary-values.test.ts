import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BinaryValues } from './binary-values';

it('writes any time from year 1 to 9999 as its exact microseconds since 2000', () => {
  const range = { min: Date.parse('0001-01-01T00:00:00Z'), max: Date.UTC(9999, 11, 31) };
  const property = fc.property(fc.integer(range), (time) => {
    const values = new BinaryValues();
    values.push(time, 'time');
    const written = values.take(Buffer.alloc(0)).readBigInt64BE(4);
    expect(written).toBe(BigInt(time - Date.UTC(2000, 0, 1)) * 1000n);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
