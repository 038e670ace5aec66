import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isTestPatient, partitionEntries } from './partition';
import { drawRows, frameOf, type Row } from './testing/frames';

function partsOf(rows: Row[], seed = 1) {
  const outcome = Float64Array.from(rows, ({ event }) => Number(event ?? NaN));
  const { entries, folds, test } = partitionEntries(frameOf(rows), outcome, seed, 5);
  return [...folds, test].map(({ start, end }) =>
    [...entries.subarray(start, end)].map((entry) => rows[entry]!),
  );
}

describe('the split', () => {
  // Worked out with Python's hashlib.
  it.each([
    [1, [27, 29, 30]],
    [2, [2, 5, 13, 14, 17, 19, 20]],
  ])('follows the SHA-256 of seed %i and the id', (seed, expected) => {
    const ids = Array.from({ length: 30 }, (_, place) => place + 1);
    expect(ids.filter((id) => isTestPatient(seed, String(id)))).toEqual(expected);
  });

  it('puts each patient in one fold or the test set, with every entry whose outcome is known', () => {
    const property = fc.property(fc.integer(), (seed) => {
      const rows = drawRows(
        600,
        (draw, place) => ({
          id: `p${Math.floor(place ** 0.9)}`,
          event: draw.below(10) === 0 ? null : draw.event(-0.5),
        }),
        seed,
      );
      const parts = partsOf(rows, seed);
      const known = rows.filter(({ event }) => event !== null);
      expect(parts.flat()).toHaveLength(known.length);
      expect(new Set(parts.flat()).size).toBe(known.length);

      const patients = parts.map((part) => [...new Set(part.map(({ id }) => id))]);
      expect(new Set(patients.flat()).size).toBe(patients.flat().length);
      const tested = known.map(({ id }) => id!).filter((id) => isTestPatient(seed, id));
      expect(new Set(patients.at(-1))).toEqual(new Set(tested));
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it('shares rare events evenly among the folds', () => {
    const rows = drawRows(1000, (_, place) => ({ event: place % 30 === 0 }));
    const folds = partsOf(rows).slice(0, 5);
    const events = folds.map((fold) => fold.filter(({ event }) => event).length);
    expect(Math.max(...events) - Math.min(...events)).toBeLessThanOrEqual(1);
  });

  it('does not depend on the order of the source', () => {
    const rows = drawRows(300, (draw, place) => ({ id: `p${place}`, event: draw.event(0) }));
    expect(partsOf(rows.toReversed())).toEqual(partsOf(rows));
  });
});
