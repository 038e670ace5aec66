import { describe, expect, it } from 'vitest';
import { termsOf } from './terms';

const firstRows = (count: number) => new Int32Array(count).map((_, row) => row);

describe('logistic terms', () => {
  it('take a number’s median, range and scale from the fitted rows alone', () => {
    const values = Float64Array.of(1, 2, 3, NaN, /* not fitted: */ 100, NaN);
    const { numeric, indicators } = termsOf({ kind: 'number', values }, firstRows(4), false);
    expect([...numeric[0]!]).toEqual(
      [-1, 0, 1, 0, 1, 0].map((step) => expect.closeTo(step * Math.SQRT2, 12)),
    );
    expect([...indicators.active]).toEqual([-1, -1, -1, 0, -1, 0]);
  });

  it('keep a rare yes, which is no outlier', () => {
    const values = new Float64Array(1000).fill(1, 0, 3);
    const [term] = termsOf({ kind: 'number', values }, firstRows(1000), false).numeric;
    expect(term![0]).toBeGreaterThan(term![999]!);
  });

  it('pool rare and unseen levels, against the commonest, with missing as a level', () => {
    const codes = Int32Array.of(...Array(12).fill(0), ...Array(10).fill(1), 2, -1, 3);
    const { active } = termsOf(
      { kind: 'category', codes, levelCount: 4 },
      firstRows(24),
      false,
    ).indicators;
    const [commonest, second, rare, missing, unseen] = [0, 12, 22, 23, 24].map(
      (row) => active[row],
    );
    expect(commonest).toBe(-1);
    expect(unseen).toBe(rare);
    expect(new Set([commonest, second, rare, missing]).size).toBe(4);
  });
});
