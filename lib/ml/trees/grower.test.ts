import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { drawsFrom } from '../../stats/testing/draws';
import { binMatrixOf } from './bin-matrix';
import { binFeature } from './binning';
import { TreeGrower } from './grower';
import { routeRows } from './tree';

const numbers = (values: number[], training = values.length) =>
  binFeature({ kind: 'number', values: Float64Array.from(values) }, training);

/** Every row has a hessian of 1. */
function grow(binned: ReturnType<typeof numbers>[], gradients: number[], maxLeaves = 2) {
  const matrix = binMatrixOf(binned, gradients.length);
  const rows = Int32Array.from(gradients.keys());
  const derivatives = Float64Array.from(gradients.flatMap((gradient) => [gradient, 1]));
  const grower = new TreeGrower(matrix, { maxLeaves, l2: 1 }, rows.length);
  const { root, leaves } = grower.grow(rows, matrix.features, derivatives);
  const routed = routeRows(root, matrix.features, rows);
  const values = gradients.map(
    (_, row) => routed.find((leaf) => leaf.rows.includes(row))!.node.value,
  );
  return { leaves, values };
}

describe('bins', () => {
  it('are cut halfway between training values, with missing ones apart', () => {
    const { bins } = numbers([10, 20, 20, 30, NaN, /* not training: */ -5, 14, 16, 99], 5);
    expect([...bins]).toEqual([1, 2, 2, 3, 0, 1, 1, 2, 3]);
  });

  it('keep the order of the values, and stay within their limit', () => {
    const values = fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }), { size: 'large' });
    const property = fc.property(values, (unsorted) => {
      const { bins, counts } = numbers(unsorted.toSorted((a, b) => a - b));
      expect([...bins]).toEqual([...bins].sort((a, b) => a - b));
      expect(counts.length).toBeLessThanOrEqual(1 + 128);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('fit a byte, however many levels there are', () => {
    const codes = new Int32Array(5000).map((_, row) => row % 500);
    const { counts } = binFeature({ kind: 'category', codes, levelCount: 500 }, 5000);
    expect([...counts]).toEqual([0, 246 * 10, ...Array(254).fill(10)]);
  });
});

describe('a tree', () => {
  it('gives each leaf its Newton step, −G / (H + L2)', () => {
    expect(grow([numbers([1, 2, 3, 4])], [-2, -2, -2, 1]).values).toEqual([1.5, 1.5, 1.5, -0.5]);
  });

  it('sends missing values to the side that they resemble', () => {
    const feature = numbers([1, 2, 3, 4, NaN]);
    expect(grow([feature], [-1, -1, 1, 1, -1]).values[4]).toBe(0.75);
    expect(grow([feature], [-1, -1, 1, 1, 1]).values[4]).toBe(-0.75);
  });

  it('groups levels by their effect, not by their order', () => {
    const codes = new Int32Array(40).map((_, row) => row % 4);
    const feature = binFeature({ kind: 'category', codes, levelCount: 4 }, 40);
    const { values } = grow(
      [feature],
      [...codes].map((code) => [1, -1, -1, 1][code]!),
    );
    expect(values.slice(0, 4)).toEqual([-20 / 21, 20 / 21, 20 / 21, -20 / 21]);
  });

  it('is the same as adding up its rows directly, for any mix of sparse and dense columns', () => {
    const shares = fc.array(fc.constantFrom(0.1, 0.9), { minLength: 1, maxLength: 10 });
    const property = fc.property(shares, fc.nat(), (nonZeroShares, seed) => {
      const draw = drawsFrom(seed);
      const gradients = Array.from({ length: 200 }, draw.normal);
      const columns = nonZeroShares.map((share) =>
        gradients.map(() => (draw.uniform() < share ? 1 + draw.below(5) : 0)),
      );
      const binned = columns.map((column) => numbers(column));
      const totalOf = (rows: number[]) => rows.reduce((sum, row) => sum + gradients[row]!, 0);
      const scoreOf = (groups: number[][]) =>
        groups.reduce((sum, rows) => sum + totalOf(rows) ** 2 / (rows.length + 1), 0);

      const everyRow = [...gradients.keys()];
      const scores = columns.flatMap((column) =>
        [0, 1, 2, 3, 4, 5].map((cut) =>
          scoreOf([
            everyRow.filter((row) => column[row]! <= cut),
            everyRow.filter((row) => column[row]! > cut),
          ]),
        ),
      );
      const stump = grow(binned, gradients).leaves.map(({ rows }) => [...rows]);
      expect(scoreOf(stump)).toBeCloseTo(Math.max(...scores), 9);

      for (const { node, rows } of grow(binned, gradients, 12).leaves) {
        expect(node.value).toBeCloseTo(-totalOf([...rows]) / (rows.length + 1), 9);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
