import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { METHOD_HELP } from '@/lib/language/vocabulary';
import { CohortCache } from './cache';
import { programFor } from './program';
import { runCohort } from './run';
import { editedStudies, hospitalRows } from '../testing/arbitraries';
import { HOSPITAL } from '../testing/hospital';
import { attritionOf, cellsOf, peopleOf } from '../testing/in-memory';
import { naiveCohort } from '../testing/naive-cohort';
import { readerOf } from '../testing/row-reader';

const REQUEST = { names: ['a', 'b'], outcomes: ['c'] };
const sizes = fc.constantFrom(
  { people: 1, cells: 1 },
  { people: 4, cells: 60 },
  { people: 100, cells: 1e6 },
);
const caps = fc.constantFrom(0, 8000, 1e9);

const rounded = (result) =>
  JSON.parse(JSON.stringify(result), (_, value) =>
    typeof value === 'number' ? Number(value.toFixed(8)) + 0 : value,
  );

async function realCohort(spec, rows, options) {
  const program = programFor(spec, HOSPITAL, REQUEST);
  const frame = await runCohort(program, readerOf(rows), options);
  const columns = [...frame.columns, ...frame.outcomes];
  return {
    people: peopleOf(frame),
    attrition: attritionOf(frame),
    unknown: frame.selection.unknown.map(({ length }) => length),
    values: Object.fromEntries(columns.map(([name, column]) => [name, cellsOf(column)])),
  };
}

/** Hands the turn to other work at each pause, and is cancelled at one of them. */
function pausing(pausesLeft = Infinity) {
  return async () => {
    if (pausesLeft-- === 0) throw new DOMException('Cancelled', 'AbortError');
  };
}

describe('against a naive evaluator, on a record with its future deleted', () => {
  it('agrees over a run of edits, whatever is filtered, batched or cached', async () => {
    let known = 0;
    const written = [];
    await fc.assert(
      fc.asyncProperty(hospitalRows, editedStudies, sizes, caps, async (rows, specs, size, cap) => {
        const cache = new CohortCache(cap);
        const shelf = cap > 0 ? cache.shelf('hospital', 'as imported') : undefined;
        for (const spec of specs) {
          const real = await realCohort(spec, rows, { size, shelf });
          expect(rounded(real), JSON.stringify(spec)).toEqual(rounded(naiveCohort(spec, rows)));
          expect(cache.bytes).toBeLessThanOrEqual(cap);
          known += real.values.a.filter((value) => value !== null && value !== 0).length;
          written.push(JSON.stringify(spec));
        }
      }),
      { seed: 1, numRuns: 80, endOnFailure: true },
    );
    expect(known).toBeGreaterThan(300);
    // Descendants need a vocabulary, and are tested on OMOP's.
    const untried = METHOD_HELP.filter(({ name }) => !written.join().includes(`.${name}(`));
    expect(untried.map(({ name }) => name)).toEqual(['descendants']);
  });

  it('agrees when requests share a cache at once, and some are cancelled', async () => {
    let cancelled = 0;
    await fc.assert(
      fc.asyncProperty(
        hospitalRows,
        editedStudies,
        sizes,
        fc.nat(12),
        async (rows, specs, size, at) => {
          const shelf = new CohortCache(1e9).shelf('hospital', 'as imported');
          const run = (spec, pause) => realCohort(spec, rows, { size, shelf, pause });
          const stopped = specs.map((spec) => run(spec, pausing(at)).catch(() => cancelled++));
          const results = await Promise.all(specs.map((spec) => run(spec, pausing())));
          await Promise.all(stopped);
          expect(rounded(results)).toEqual(rounded(specs.map((spec) => naiveCohort(spec, rows))));
        },
      ),
      { seed: 2, numRuns: 25, endOnFailure: true },
    );
    expect(cancelled).toBeGreaterThan(50);
  });
});
