import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { calibrationOf, rocOf } from '@/lib/disclosure/curves';
import type { Policy } from '@/lib/disclosure/policy';
import { discloseStudy } from '@/lib/disclosure/study';
import type { FitSummary } from '@/lib/ml/fit-summary';
import type { PredictionResult } from '@/lib/study/results';
import { studySpecSchema } from '@/lib/study/spec';
import { tallyFrame } from '../vault/summaries/frame';
import {
  bandsOf,
  designEffectsOf,
  tallyFit,
  type ScoredEntry,
} from '../vault/summaries/prediction';
import { frameOf, K, policyOf, times, type Row } from './testing/small-studies';

const approved = policyOf('approved');

/** Each group is a risk, its patients and their events. */
function scoresOf(...groups: [number, number, number][]): ScoredEntry[] {
  return groups
    .flatMap(([risk, patients, events]) =>
      Array.from({ length: patients }, (_, place) => ({ risk, hasEvent: place < events })),
    )
    .map((entry, person) => ({ ...entry, person }));
}

describe('curves', () => {
  it('never split equal scores', () => {
    const bands = bandsOf(scoresOf([0.1, 120, 15], [0.5, 80, 32]), approved);
    expect(calibrationOf(bands)).toMatchObject([
      { predicted: expect.closeTo(0.1), entries: 120, observed: { estimate: 0.125 } },
      { predicted: 0.5, entries: 80, observed: { estimate: 0.4 } },
    ]);
    expect(rocOf(bands)).toEqual([
      { falsePositiveRate: 0, sensitivity: 0 },
      { falsePositiveRate: 48 / 153, sensitivity: 32 / 47 },
      { falsePositiveRate: 1, sensitivity: 1 },
    ]);
  });

  it('are no more certain for each patient being entered three times', () => {
    const once = scoresOf([0.1, 120, 15], [0.5, 80, 32]);
    const observed = (scored) => {
      const bands = bandsOf(scored, approved);
      return calibrationOf(bands, designEffectsOf(scored, bands)).map((bin) => bin.observed);
    };
    expect(observed([...once, ...once, ...once])).toEqual(observed(once));
    expect(observed(once)[0].high).toBeCloseTo(0.196, 3);
  });

  it('make one bin of one score', () => {
    const bands = bandsOf(scoresOf([0.1, 200, 47]), approved);
    expect(calibrationOf(bands)).toMatchObject([{ entries: 200, observed: { estimate: 0.235 } }]);
    expect(rocOf(bands)).toEqual([]);
  });

  it('make tenths of a large test set', () => {
    const scored = Array.from({ length: 10_000 }, (_, person) => ({
      person,
      risk: person / 10_000,
      hasEvent: person % 3 === 0,
    }));
    const bands = bandsOf(scored, approved);
    expect(calibrationOf(bands).map((bin) => bin.entries)).toEqual(Array(10).fill(1000));
    expect(rocOf(bands)).toHaveLength(101);
  });

  it('are binned on an open dataset too, by patients of either class', () => {
    const scored = scoresOf([0.1, 20, 0], [0.2, 5, 1], [0.3, 6, 1], [0.9, 11, 9]);
    const bins = calibrationOf(bandsOf(scored, policyOf('open')));
    expect(bins.map((bin) => bin.entries)).toEqual([20, 11, 11]);
  });

  it('have k patients of each class between any two cuts, of either curve', () => {
    const entry = fc.record({ person: fc.nat(150), risk: fc.nat(60), hasEvent: fc.boolean() });
    const property = fc.property(fc.array(entry, { maxLength: 400, size: 'max' }), (scored) => {
      const bands = bandsOf(scored, approved);
      const rising = scored.toSorted((a, b) => a.risk - b.risk);
      const nonEvents = scored.filter(({ hasEvent }) => !hasEvent).length;
      const events = scored.length - nonEvents;
      let below = 0;
      const cuts = new Set([
        ...calibrationOf(bands).map((bin) => (below += bin.entries)),
        ...rocOf(bands).map(({ falsePositiveRate, sensitivity }) =>
          Math.round((1 - falsePositiveRate) * nonEvents + (1 - sensitivity) * events),
        ),
      ]);
      cuts.delete(0);

      let start = 0;
      for (const end of [...cuts].sort((a, b) => a - b)) {
        expect(rising[end - 1].risk).not.toBe(rising[end]?.risk);
        for (const outcome of [true, false]) {
          const inClass = rising.slice(start, end).filter(({ hasEvent }) => hasEvent === outcome);
          expect(new Set(inClass.map(({ person }) => person)).size).toBeGreaterThanOrEqual(K);
        }
        start = end;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('a prediction', () => {
  const auroc = { estimate: 0.7, low: 0.6, high: 0.8 };
  const spec = studySpecSchema.parse({
    analyses: { model: { kind: 'prediction', outcome: 'died', predictors: ['age'] } },
  });

  function releaseModel({ testEvents = 20, unknown = 0 }, policy: Policy = approved) {
    const rows: Row[] = [
      ...times(400, (place) => ({ died: place < 80 })),
      ...times(100, (place) => ({ died: place < testEvents })),
      ...times(unknown, { died: null }),
    ];
    const frame = frameOf(rows, ['died']);
    const entries = Int32Array.from(rows.keys());
    const fit: FitSummary = {
      folds: 5,
      leaderboard: [{ model: 'logistic', settings: 'ridge', features: ['age'], cv: { auroc } }],
      trainingEntries: entries.slice(0, 400),
      test: {
        entries: entries.slice(400, 500),
        risk: new Float64Array(100).fill(0.2),
        auroc,
        brier: 0.16,
        calibrationSlope: null,
        calibrationIntercept: null,
      },
      warnings: [],
    };
    const tally = tallyFrame(frame, spec, policy);
    tally.analyses.set('model', tallyFit(frame, 'died', fit, policy));
    const question = { spec, analyses: spec.analyses, stepLabels: ['Entered'] };
    const { analyses, warnings } = discloseStudy(tally, question, policy);
    return { model: analyses.model as PredictionResult, warnings };
  }

  it('gives its samples and performance, and no score', () => {
    const { model, warnings } = releaseModel({});
    expect(model).toMatchObject({ entries: 500, patients: 500, events: 100 });
    expect(model.training).toEqual({ entries: 400, patients: 400, events: 80 });
    expect(model.best.test).toMatchObject({ entries: 100, events: 20, auroc });
    expect(model.best.test).not.toHaveProperty('risk');
    expect(warnings).toEqual([]);
  });

  it('is withheld before approval', () => {
    expect(releaseModel({}, policyOf('exploring')).model).toEqual({
      withheld: expect.stringContaining('Submit the protocol'),
    });
  });

  it('is withheld with few test events, unless the dataset is open', () => {
    expect(releaseModel({ testEvents: 10 }).model).toHaveProperty('withheld');
    expect(releaseModel({ testEvents: 10 }, policyOf('open')).model.events).toBe(90);
  });

  it('warns of unknown outcomes', () => {
    const { model, warnings } = releaseModel({ unknown: 30 });
    expect(model.entries).toBe(500);
    expect(warnings).toEqual([expect.stringContaining('unknown for 30 of the 530 entries')]);
  });

  it('hides every size that would count a few unknown outcomes', () => {
    const { model, warnings } = releaseModel({ unknown: 3 });
    expect(model).toMatchObject({ entries: null, patients: null });
    expect(model.training).toEqual({ entries: null, patients: null, events: 80 });
    expect(warnings).toEqual([expect.stringContaining('unknown for some entries')]);
  });
});
