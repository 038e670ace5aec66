import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { hasSharedData, sharedPath } from '@/server/testing/shared-data';
import { logisticRegression } from './logistic-regression';

const exposed = [1, 1, 1, 1, 0, 0, 0, 0, 0];
const outcome = [1, 1, 1, 0, 1, 0, 0, 0, 0];

describe('logistic regression', () => {
  it('gives a two-by-two table’s odds ratio and Woolf’s interval', () => {
    const margin = 1.959963985 * Math.sqrt(1 / 3 + 1 / 1 + 1 / 1 + 1 / 4);
    expect(logisticRegression({ terms: [exposed], outcome })![1]).toEqual({
      estimate: expect.closeTo(Math.log(12), 7),
      low: expect.closeTo(Math.log(12) - margin, 7),
      high: expect.closeTo(Math.log(12) + margin, 7),
    });
  });

  it('gives nothing for collinear terms, or one that separates the outcomes', () => {
    expect(logisticRegression({ terms: [exposed, exposed], outcome })).toBeNull();
    expect(logisticRegression({ terms: [outcome], outcome })).toBeNull();
  });

  it.skipIf(!hasSharedData)('matches statsmodels on right heart catheterisation', () => {
    const file = gunzipSync(readFileSync(sharedPath('data/rhc/rhc.csv.gz')));
    const rows = parse<Record<string, string>>(file, { columns: true });
    const { rhc } = JSON.parse(readFileSync(sharedPath('reference/answers.json'), 'utf8'));
    const is = (name: string, level?: string) => rows.map((row) => Number(row[name] === level));
    const covariates = [
      ...['age', 'aps1', 'meanbp1', 'pafi1', 'crea1', 'surv2md1'].map((name) =>
        rows.map((row) => Number(row[name])),
      ),
      ...['sex', 'cat1', 'ca', 'dnr1'].flatMap((name) =>
        [...new Set(rows.map((row) => row[name]))].slice(1).map((level) => is(name, level)),
      ),
    ];

    for (const [adjustment, expected] of [
      [[], rhc.crudeOddsRatio],
      [covariates, rhc.adjustedOddsRatio],
    ]) {
      const terms = [is('swang1', 'RHC'), ...adjustment];
      const effect = logisticRegression({ terms, outcome: is('dth30', 'Yes') })![1]!;
      for (const key of ['estimate', 'low', 'high'] as const) {
        expect(Math.exp(effect[key])).toBeCloseTo(expected[key], 5);
      }
    }
  });
});
