import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { aurocEstimate, aurocOfGroups, crossValidatedAuroc, discriminationOf } from './auroc';
import { normalCdf } from './distributions';
import { drawsFrom } from './testing/draws';

function sampleOf(events: number[], others: number[], firstPatient = 0) {
  const score = [...events, ...others];
  return {
    score,
    outcome: score.map((_, row) => Number(row < events.length)),
    patient: score.map((_, row) => firstPatient + row),
  };
}

// Of the 20 pairs, 15 are in the right order and one is tied.
const small = sampleOf([3, 5, 6, 7], [1, 2, 3, 4, 6.5]);

describe('the AUROC', () => {
  it('has DeLong’s variance and a t interval on the logit scale, as worked in SciPy', () => {
    expect(discriminationOf(small).variance).toBeCloseTo(0.03, 12);
    expect(aurocEstimate(small)).toEqual({
      estimate: 0.775,
      low: expect.closeTo(0.1273792743, 8),
      high: expect.closeTo(0.9878458648, 8),
    });
  });

  it('is the share of pairs in the right order, ties counting half', () => {
    const scores = fc.array(fc.integer({ min: 0, max: 6 }), { minLength: 1, maxLength: 25 });
    const property = fc.property(scores, scores, (events, others) => {
      const pairs = events.flatMap((a) => others.map((b) => (Math.sign(a - b) + 1) / 2));
      const expected = pairs.reduce((sum, pair) => sum + pair) / pairs.length;
      const groups = [0, 1, 2, 3, 4, 5, 6].map((score) => ({
        events: events.filter((each) => each === score).length,
        others: others.filter((each) => each === score).length,
      }));
      const { estimate, low, high } = aurocEstimate(sampleOf(events, others));
      expect(estimate).toBeCloseTo(expected, 12);
      expect(aurocOfGroups(groups)).toBeCloseTo(expected, 12);
      expect(0 <= low && low <= estimate && estimate <= high && high <= 1).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('is no surer when each patient’s entry is repeated', () => {
    const thrice = (values: number[]) => values.flatMap((value) => [value, value, value]);
    const { score, outcome, patient } = small;
    const repeated = { score: thrice(score), outcome: thrice(outcome), patient: thrice(patient) };
    expect(aurocEstimate(repeated).low).toBeCloseTo(aurocEstimate(small).low, 10);
  });

  it('keeps an interval when the outcomes are separated, or all scores tie', () => {
    const separated = aurocEstimate(sampleOf([4, 5, 6], [1, 2, 3]));
    expect(separated).toMatchObject({ estimate: 1, high: 1 });
    expect(separated.low).toBeLessThan(0.6);
    const tied = aurocEstimate(sampleOf([1, 1, 1], [1, 1, 1]));
    expect(tied.estimate).toBe(0.5);
    expect(tied.high - tied.low).toBeGreaterThan(0.5);
  });

  it('is averaged over folds, whose scores are never compared with each other', () => {
    const folds = [small, sampleOf([20, 40], [10, 30], 100)];
    expect(crossValidatedAuroc(folds).estimate).toBeCloseTo((0.775 + 0.75) / 2, 12);
  });
});

describe('the 95% interval, in simulation', () => {
  // Scores are standard normal, and one higher with the event.
  const TRUTH = normalCdf(1 / Math.SQRT2);

  function simulate(seed: number, patients: number, mostEntries: number) {
    const draw = drawsFrom(seed);
    const sample = { score: [] as number[], outcome: [] as number[], patient: [] as number[] };
    for (let patient = 0; patient < patients; patient++) {
      const [ownScore, ownLogOdds] = [draw.normal(), 3 * draw.normal() - 1.5];
      for (let left = 1 + draw.below(mostEntries); left > 0; left--) {
        const event = Number(draw.event(ownLogOdds));
        sample.score.push(event + 0.8 * ownScore + 0.6 * draw.normal());
        sample.outcome.push(event);
        sample.patient.push(patient);
      }
    }
    return sample;
  }

  function coverage(sampleFor: (seed: number) => ReturnType<typeof simulate>) {
    const intervals = Array.from({ length: 1000 }, (_, seed) => aurocEstimate(sampleFor(seed)));
    return intervals.filter(({ low, high }) => low <= TRUTH && TRUTH <= high).length / 1000;
  }

  it.each([
    ['one entry a patient', 200, 1],
    ['up to eight entries a patient', 100, 8],
  ])('covers the truth with %s', (_, patients, mostEntries) => {
    const covered = coverage((seed) => simulate(seed, patients, mostEntries));
    expect(covered).toBeGreaterThan(0.93);
    expect(covered).toBeLessThan(0.975);
  });

  it('errs wide with about ten events', () => {
    expect(coverage((seed) => simulate(seed, 32, 1))).toBeGreaterThan(0.95);
  });

  it('would fall short if entries were taken for patients', () => {
    const covered = coverage((seed) => {
      const sample = simulate(seed, 100, 8);
      return { ...sample, patient: [...sample.patient.keys()] };
    });
    expect(covered).toBeLessThan(0.85);
  });
});
