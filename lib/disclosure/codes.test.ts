import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Policy } from './policy';
import { discloseCodes, mayLookUp } from './codes';
import { CodeCounter, prefixesOf } from '../codes/tally';

/** Noise that shows any change in who is counted. */
const noise = (_, fingerprint) => (fingerprint % 7) - 3;
const EXPLORING: Policy = { access: 'exploring', minimumCell: 11, noise };
const OPEN: Policy = { ...EXPLORING, access: 'open' };

/** `patients` are each one's codes. */
function release(patients: string[][], policy: Policy) {
  const codes = [...new Set(patients.flat())].sort();
  const least = policy.access === 'open' ? 1 : policy.minimumCell;
  const counter = new CodeCounter(
    codes.map((code) => ({
      code,
      isCommon: patients.filter((held) => held.includes(code)).length >= least,
      above: prefixesOf({ code }),
    })),
  );
  patients.forEach((held, id) =>
    counter.add(
      id * id + 1,
      held.map((code) => codes.indexOf(code)),
    ),
  );
  return discloseCodes(counter.tallies, new Map(), ({ code }) => code.length === 3, policy);
}

const times = (count: number, ...codes: string[]) => Array.from({ length: count }, () => codes);
const figures = (entries) => entries.map(({ code, patients, under }) => [code, patients, under]);

describe('the list of codes', () => {
  it('counts a patient once in a code, however spelt, and once in its group', () => {
    const patients = [['E11.9', 'e119', 'E11.65'], ['e119'], ['E11'], ['E10.9']];
    expect(figures(release(patients, OPEN))).toEqual([
      ['E11', 1, 3],
      ['E11.9', 2, undefined],
      ['E10', undefined, 1],
      ['E10.9', 1, undefined],
      ['E11.65', 1, undefined],
    ]);
  });

  it('counts a group of rare codes once enough patients have one, and names none of them', () => {
    const patients = [...times(8, 'E85.1'), ...times(8, 'E85.2'), ...times(10, 'Q99.1')];
    expect(release(patients, EXPLORING)).toEqual([{ code: 'E85', under: expect.any(Number) }]);
  });

  it('is the same whether or not a few patients have a rare code', () => {
    const held = fc.subarray(['E11', 'E11.9', 'E11.65', 'I50.9']);
    const rare = fc.constantFrom('E11.8', 'E11.651', 'I50', 'I50.1', 'Q99.1');
    const property = fc.property(
      fc.array(held, { minLength: 60, maxLength: 80 }),
      fc.array(rare, { maxLength: 10 }),
      (patients, added) => {
        const withRare = patients.map((codes, id) => (added[id] ? [...codes, added[id]] : codes));
        expect(release(withRare, EXPLORING)).toEqual(release(patients, EXPLORING));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

it('looks in a dictionary only where being in it says little', () => {
  expect(mayLookUp({ unused: 9000, rare: 800 }, EXPLORING)).toBe(true);
  expect(mayLookUp({ unused: 20, rare: 800 }, EXPLORING)).toBe(false);
  expect(mayLookUp({ unused: 30, rare: 0 }, EXPLORING)).toBe(false);
});
