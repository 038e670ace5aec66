import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sum } from '@/lib/stats/descriptive';
import { isWithheld, type GroupResult, type LevelsSummary } from '@/lib/study/results';
import { K, policyOf, release, times, type Row } from './testing/small-studies';

const approved = policyOf('approved');
const exploring = policyOf('exploring');
const withheld = { withheld: expect.any(String) };

function rowsOf(counts: Record<string, number>, rest: Row = {}): Row[] {
  const special: Record<string, boolean | null> = { true: true, false: false, missing: null };
  return Object.entries(counts).flatMap(([level, count]) =>
    times(count, { ...rest, x: Object.hasOwn(special, level) ? special[level] : level }),
  );
}

const summaryOf = (counts: Record<string, number>, policy = approved) =>
  release(rowsOf(counts), policy).table.variables.x as LevelsSummary;

describe('levels', () => {
  it('are exact on an open dataset', () => {
    expect(summaryOf({ true: 3, false: 85, missing: 1 }, policyOf('open'))).toEqual({
      type: 'boolean',
      n: 88,
      missing: 1,
      levels: { true: 3, false: 85 },
    });
  });

  it('leave no small remainder for a total to give back', () => {
    expect(summaryOf({ Ash: 3, Birch: 45, Cedar: 65 })).toEqual({
      type: 'category',
      n: 113,
      missing: 0,
      levels: { 'Birch or a rare value': 48, Cedar: 65 },
    });
  });

  it('pool rare labels', () => {
    expect(summaryOf({ Ash: 6, Birch: 45, Cedar: 5 }).levels).toEqual({
      Birch: 45,
      'Rare values (pooled)': 11,
    });
  });

  it('treat one patient’s many entries as rare', () => {
    const rows = [...rowsOf({ Birch: 45, Cedar: 65 }), ...rowsOf({ Ash: 30 }, { id: 'frequent' })];
    expect(JSON.stringify(release(rows, approved))).not.toContain('Ash');
  });

  it('count a few unknown values with a level that says so', () => {
    expect(summaryOf({ true: 14, false: 85, missing: 2 })).toEqual({
      type: 'boolean',
      n: 101,
      missing: null,
      levels: { true: 14, 'false or unknown': 87 },
    });
  });

  it.each([
    { true: 3, false: 85 },
    { true: 85 },
    { Ash: 100, Birch: 3 },
    { true: 6, false: 50, missing: 30 },
  ])('are withheld when all but a few are the same: %o', (counts) =>
    expect(summaryOf(counts)).toEqual(withheld),
  );
});

describe('groups', () => {
  const table = (a: Record<string, number>, b: Record<string, number>, policy = approved) =>
    release([...rowsOf(a, { g: 'A' }), ...rowsOf(b, { g: 'B' })], policy, { by: 'g' }).table;

  it('are compared when nothing is hidden', () => {
    const { variables, groups } = table({ true: 30, false: 70 }, { true: 15, false: 85 });
    expect(groups?.A.variables.x).toMatchObject({ n: 100, levels: { true: 30, false: 70 } });
    expect(variables.x).toMatchObject({
      test: 'Chi-square test',
      p: expect.closeTo(0.011085, 5),
      smd: expect.closeTo(0.15 / Math.sqrt((0.3 * 0.7 + 0.15 * 0.85) / 2), 10),
    });
  });

  it('hide a small cell’s row, the next smallest, and the test', () => {
    const { variables, groups } = table({ p: 3, q: 20, r: 50 }, { p: 30, q: 25, r: 60 });
    expect(groups?.A.variables.x).toMatchObject({ levels: { p: null, q: null, r: 50 } });
    expect(groups?.B.variables.x).toMatchObject({ levels: { p: null, q: null, r: 60 } });
    expect(variables.x).toMatchObject({ levels: { p: 33, q: 45, r: 110 }, p: null, smd: null });
  });

  it('hide a zero like a small count', () => {
    const { groups } = table({ true: 40 }, { true: 20, false: 20 });
    expect(groups?.A.variables.x).toMatchObject({ levels: { true: null, false: null } });
  });

  it('protect the entries whose group is unknown, which the total would give back', () => {
    const rows = [
      ...rowsOf({ true: 20, false: 20 }, { g: 'A' }),
      ...rowsOf({ true: 20, false: 20 }, { g: 'B' }),
      ...rowsOf({ true: 2, false: 20 }),
    ];
    const { table, warnings } = release(rows, approved, { by: 'g' });
    expect(Object.keys(table.groups!)).toEqual(['A', 'B']);
    expect(table.groups?.A.variables.x).toMatchObject({ levels: { true: null, false: null } });
    expect(warnings).toEqual([expect.stringContaining('left out of the groups')]);
  });

  it('are withheld when one of two is small', () => {
    const result = table({ true: 3, false: 3 }, { true: 50, false: 50 });
    expect(result.groups).toBeUndefined();
    expect(result.groupsWithheld).toContain('each needs at least 11');
  });

  it('are refused past fifty, which would be a table of rows', () => {
    const rows = times(60, (place) => ({ x: place, g: place }));
    expect(release(rows, policyOf('open'), { by: 'g' }).table.groupsWithheld).toContain(
      'more than 50',
    );
  });

  it('warn that tests ignore repeated entries', () => {
    const rows = times(200, (place) => ({ id: `p${place % 100}`, x: place, g: place % 2 === 0 }));
    expect(release(rows, approved, { by: 'g' }).warnings).toEqual([
      expect.stringContaining('treat every entry as independent'),
    ]);
  });

  it('compare no outcome before approval, whichever way round it is asked', () => {
    const rows = times(200, (place) => ({ x: place % 2 === 0, g: place % 3 === 0 }));
    const byOutcome = release(rows, exploring, { by: 'g', outcome: 'G' }).table;
    expect(byOutcome.groups).toBeUndefined();
    expect(byOutcome.groupsWithheld).toContain('approved');

    const ofOutcome = release(rows, exploring, { by: 'g', outcome: 'x' }).table;
    expect(ofOutcome.variables.x).toMatchObject({ type: 'boolean', p: null, smd: null });
    expect(ofOutcome.groups?.true.variables.x).toEqual(withheld);
  });
});

describe('any cross-table', () => {
  const size = fc.oneof(
    fc.constant(0),
    fc.nat(12),
    fc.integer({ min: K, max: 40 }),
    fc.integer({ min: K, max: 40 }),
  );
  const column = fc.array(size, { minLength: 4, maxLength: 4 });
  const tables = fc.record({
    values: fc.constantFrom([null, 'p', 'q', 'r'], [null, true, false], [null, 1, 2, 5]),
    columns: fc.array(column, { minLength: 2, maxLength: 4 }),
  });
  type Table = typeof tables extends fc.Arbitrary<infer Value> ? Value : never;

  const rowsIn = ({ values, columns }: Table) =>
    columns.flatMap((counts, group) =>
      values.flatMap((x, place) => times(counts[place], { x, g: ['A', 'B', null, 'C'][group] })),
    );

  /** The parts that add up to a group's entries: null where hidden. */
  function partsOf({ variables: { x } }: GroupResult): (number | null)[] {
    if (isWithheld(x)) return [];
    return [x.missing, ...(x.type === 'number' ? [x.n] : Object.values(x.levels))];
  }
  const remainder = (total: number, parts: (number | null | undefined)[]) =>
    total - sum(parts.map((part) => part ?? 0));
  const isSmall = (count: number | null) => count !== null && count > 0 && count < K;

  it.each(['approved', 'exploring'] as const)(
    'shows no small count or remainder when %s',
    (access) => {
      const property = fc.property(tables, (given) => {
        const { table } = release(rowsIn(given), policyOf(access), { by: 'g' });
        fc.pre(!isWithheld(table));
        const groups = Object.values(table.groups ?? {});
        const derivable = [table, ...groups].flatMap((group) => [
          group.entries,
          ...partsOf(group),
          remainder(group.entries!, partsOf(group)),
        ]);
        derivable.push(
          remainder(
            table.entries!,
            groups.map((group) => group.entries),
          ),
        );
        // Noisy rows need not add up across groups, and what they leave is noise.
        if (access === 'approved') {
          partsOf(table).forEach((total, row) => {
            if (total !== null)
              derivable.push(
                remainder(
                  total,
                  groups.map((group) => partsOf(group)[row]),
                ),
              );
          });
        }
        expect(derivable.filter(isSmall)).toEqual([]);
      });
      fc.assert(property, { seed: 1, numRuns: 600 });
    },
  );

  it('hides the same cells however many entries each patient has', () => {
    const hiddenIn = (rows: Row[]) => {
      const { table } = release(rows, approved, { by: 'g' });
      if (isWithheld(table)) return null;
      const groups = [table, ...Object.values(table.groups ?? {})];
      return groups.map((group) => partsOf(group).map((count) => count === null));
    };
    const property = fc.property(tables, (given) => {
      const rows = rowsIn(given).map((row, place) => ({ ...row, id: `p${place}` }));
      expect(hiddenIn(rows.flatMap((row) => times(K, row)))).toEqual(hiddenIn(rows));
    });
    fc.assert(property, { seed: 2, numRuns: 100 });
  });
});
