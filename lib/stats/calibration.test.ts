import { describe, expect, it } from 'vitest';
import { brierScore, calibrationIntercept, calibrationSlope } from './calibration';

const sample = {
  score: [-2, -1.5, -1, -0.5, 0, 0, 0.5, 1, 1.5, 2, -1, 1],
  outcome: [0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 0, 1],
  patient: [1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 7, 7],
};
const near = (estimate: number, low: number, high: number) => ({
  estimate: expect.closeTo(estimate, 6),
  low: expect.closeTo(low, 6),
  high: expect.closeTo(high, 6),
});

// Expected values are statsmodels', with its clustered variance scaled by 7 / 6 for seven patients.
describe('calibration', () => {
  it('has a slope with errors clustered by patient', () => {
    expect(calibrationSlope(sample)).toEqual(near(1.21959446, 0.09155647, 2.34763246));
  });

  it('has an intercept below zero when the risks are too high', () => {
    const score = sample.score.map((logOdds) => logOdds + 0.5);
    expect(calibrationIntercept({ ...sample, score })).toEqual(near(-0.5, -1.26725027, 0.26725027));
  });

  it('has no slope when the scores are all alike, or separate the outcomes', () => {
    expect(calibrationSlope({ ...sample, score: sample.score.map(() => -1) })).toBeNull();
    expect(calibrationSlope({ ...sample, score: sample.outcome })).toBeNull();
  });

  it('scores squared error', () => {
    expect(brierScore([0.1, 0.8, 0.5], [0, 1, 1])).toBeCloseTo((0.01 + 0.04 + 0.25) / 3, 12);
  });
});
