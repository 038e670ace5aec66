import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { K, policyOf, release, times, type Row } from './testing/small-studies';

const approved = policyOf('approved');

function cohortOf(staying: number, ...removed: number[]): Row[] {
  return [
    ...times(staying),
    ...removed.flatMap((count, place) => times(count, { removedAt: place + 1 })),
  ];
}

function column(rows: Row[], field: 'entries' | 'removed' | 'unknown', policy = approved) {
  return release(rows, policy).cohort.attrition.map((step) => step[field]);
}

describe('attrition', () => {
  it('is exact on an open dataset, however small a step', () => {
    expect(column(cohortOf(99, 0, 21, 8), 'entries', policyOf('open'))).toEqual([
      128, 128, 107, 99,
    ]);
  });

  it('hides the count before a small step, and keeps the first and the last', () => {
    const rows = cohortOf(99, 0, 21, 8);
    expect(column(rows, 'entries')).toEqual([128, 128, null, 99]);
    expect(column(rows, 'removed')).toEqual([undefined, 0, null, null]);
  });

  it('hides the count after a small first step', () => {
    expect(column(cohortOf(800, 0, 3, 0, 200), 'entries')).toEqual([1003, 1003, null, null, 800]);
  });

  it('gives up the entry step when the criteria remove only a few in all', () => {
    expect(column(cohortOf(110, 3), 'entries')).toEqual([null, 110]);
  });

  it('counts patients, not entries', () => {
    const rows = [...times(50), ...times(30, { id: 'frequent', removedAt: 1 })];
    expect(column(rows, 'entries')).toEqual([null, 50]);
  });

  it('does not count a patient twice when two steps remove the same few', () => {
    const six = (removedAt: number) => times(6, (place) => ({ id: `p${place}`, removedAt }));
    expect(column([...times(50), ...six(1), ...six(2)], 'entries')).toEqual([null, null, 50]);
  });

  it('hides an empty cohort as it does a small one', () => {
    const empty = release(cohortOf(0, 100), approved);
    expect(empty).toEqual(release(cohortOf(4, 96), approved));
    expect(empty.cohort.attrition.map((step) => step.entries)).toEqual([100, null]);
    expect(empty.table).toEqual({ withheld: expect.stringContaining('fewer than 11 patients') });
  });

  it.each([
    { unknown: 20, known: 20, shown: 20 },
    { unknown: 20, known: 0, shown: 20 },
    { unknown: 0, known: 20, shown: 0 },
    { unknown: 3, known: 20, shown: null },
    { unknown: 20, known: 3, shown: null },
  ])('shows $shown of $unknown unknown tests beside $known failed', ({ unknown, known, shown }) => {
    const rows = [...cohortOf(50, known), ...times(unknown, { removedAt: 1, unknownAt: 1 })];
    expect(column(rows, 'unknown')[1]).toBe(shown);
  });

  it('hides the patients when only a few of them have a second entry', () => {
    const withRepeaters = (count: number) => [
      ...times(50, (place) => ({ id: `p${place}` })),
      ...times(count, (place) => ({ id: `p${place}` })),
    ];
    expect(release(withRepeaters(2), approved).cohort).toMatchObject({
      entries: 52,
      patients: null,
    });
    expect(release(withRepeaters(11), approved).cohort).toMatchObject({
      entries: 61,
      patients: 50,
    });
  });

  it.each(['approved', 'exploring'] as const)(
    'never rises or shows a small gap when %s',
    (access) => {
      const size = fc.oneof(fc.constant(0), fc.nat(12), fc.nat(40));
      const step = fc.record({ failed: size, unknown: size });
      const property = fc.property(size, fc.array(step, { maxLength: 6 }), (staying, steps) => {
        const rows = [
          ...times(staying),
          ...steps.flatMap(({ failed, unknown }, place) => [
            ...times(failed, { removedAt: place + 1 }),
            ...times(unknown, { removedAt: place + 1, unknownAt: place + 1 }),
          ]),
        ];
        const { cohort } = release(rows, policyOf(access));
        const shown = cohort.attrition.flatMap(({ entries }) => entries ?? []);
        const derivable = [
          ...shown.flatMap((count, place) => shown.slice(place).map((later) => count - later)),
          ...cohort.attrition.flatMap(({ removed, unknown }) =>
            removed && unknown ? [removed, unknown, removed - unknown] : (removed ?? unknown ?? []),
          ),
        ];
        expect(shown.filter((count) => count < K)).toEqual([]);
        expect(derivable.filter((count) => count !== 0 && count < K)).toEqual([]);
        expect(cohort.entries === null).toBe(staying < K);
      });
      fc.assert(property, { seed: 1, numRuns: 400 });
    },
  );
});
