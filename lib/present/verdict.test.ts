import { expect, it } from 'vitest';
import { interval } from '../documents/testing/sources';
import { describeCalibration, describeDiscrimination } from './verdict';

it.each([
  [interval(0.4, 0.35, 0.45), /worse than chance and is useless/],
  [interval(0.51, 0.47, 0.55), /no better than chance.*useless/],
  [interval(0.74, 0.46, 0.9), /too small to show/],
  [interval(0.56, 0.53, 0.59), /little better than chance and is useless/],
  [interval(0.674, 0.661, 0.687), /modest.*about 67 times in 100/],
  [interval(0.85, 0.82, 0.88), /was good/],
  [interval(0.995, 0.99, 1), /giving the outcome away/],
])('judges an AUROC of %o', (auroc, verdict) => {
  expect(describeDiscrimination(auroc)).toMatch(verdict);
});

const TRUE_SLOPE = interval(1, 0.9, 1.1);
const TRUE_INTERCEPT = interval(0, -0.1, 0.1);

it.each([
  [TRUE_SLOPE, TRUE_INTERCEPT, /agreed well/],
  [interval(0.6, 0.5, 0.7), TRUE_INTERCEPT, /too extreme/],
  [interval(1.5, 1.2, 1.8), TRUE_INTERCEPT, /too cautious/],
  [TRUE_SLOPE, interval(0.4, 0.2, 0.6), /too low on average/],
  [TRUE_SLOPE, interval(-0.4, -0.6, -0.2), /too high on average/],
  [interval(1, 0.2, 1.8), TRUE_INTERCEPT, /too uncertain/],
  [null, null, /could not be assessed/],
])('judges a slope of %o with an intercept of %o', (slope, intercept, verdict) => {
  const test = { calibrationSlope: slope, calibrationIntercept: intercept };
  expect(describeCalibration(test)).toMatch(verdict);
});
