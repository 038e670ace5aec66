import { describe, expect, it } from 'vitest';
import { CohortCache, keyOf } from './cache';
import { programFor } from './program';
import { studySpecSchema } from '../spec';
import { HOSPITAL } from '../testing/hospital';

describe('CohortCache', () => {
  it('drops what was used longest ago, and never passes its cap', () => {
    const cache = new CohortCache(35_000);
    const shelf = cache.shelf('ward', 'today');
    for (const key of ['a', 'b', 'c']) shelf.put(key, key, 10_000);
    shelf.get('a');
    shelf.put('d', 'd', 10_000);
    shelf.put('too large', '', 35_000);
    expect(['a', 'b', 'c', 'd', 'too large'].filter((key) => shelf.get(key) !== undefined)).toEqual(
      ['a', 'c', 'd'],
    );
    expect(cache.bytes).toBeLessThanOrEqual(35_000);
    cache.forgetUnusedSince(Date.now() + 1);
    expect(cache.bytes).toBe(0);
  });

  it('keeps datasets apart, and lets no late work write under a newer state', () => {
    const cache = new CohortCache(1e6);
    const [old, other] = [cache.shelf('ward', 'yesterday'), cache.shelf('clinic', 'yesterday')];
    other.put('rows', 'clinic', 1);
    const current = cache.shelf('ward', 'today');
    old.put('rows', 'late', 1);
    expect([old, current, other].map((shelf) => shelf.get('rows'))).toEqual([
      undefined,
      undefined,
      'clinic',
    ]);
    cache.forget('clinic');
    other.put('rows', 'after the purge', 1);
    expect(cache.bytes).toBe(0);
  });
});

describe('keyOf', () => {
  function keyFor([include, more = {}]: [string, object?]) {
    const spec = studySpecSchema.parse({
      cohort: { entry: 'stays', criteria: [{ include }] },
      ...more,
    });
    return keyOf(programFor(spec, HOSPITAL, { names: [], outcomes: [] }).criteria[0].term);
  }
  const listed = (code: string) => ({ codeLists: { some: { codes: [code] } } });

  it('ignores where in the text a term stands', () => {
    expect(keyFor(['  los>1'])).toBe(keyFor(['los > 1']));
  });

  it.each([
    [['los > 1'], ['los > 2']],
    [['labs.before(1d).exists()'], ['labs.before(2d).exists()']],
    [
      ['x', { variables: { x: 'los > 1' } }],
      ['x', { variables: { x: 'los > 2' } }],
    ],
    [
      ['x', { variables: { x: 'los > 1' } }],
      ['x', { outcomes: { x: 'los > 1' } }],
    ],
    [
      ['diagnoses.codes(some).exists()', listed('A')],
      ['diagnoses.codes(some).exists()', listed('B')],
    ],
    [['labs.exists()'], ['stays.exists()']],
    [['stays.eras(1d).count() > 1'], ['stays.eras(2d).count() > 1']],
    [['stays.max(stays.max(los)) > 1'], ['stays.max(labs.max(los)) > 1']],
    [['labs.where(item == 50912).exists()'], ['labs.where(item == 050912).exists()']],
    [['stays.where(los > 1).exists()'], ['stays.where(entry.los > 1).exists()']],
  ])('tells %j from %j', (a, b) => {
    expect(keyFor(a)).not.toBe(keyFor(b));
  });
});
