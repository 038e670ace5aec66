import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { testKey } from '@/lib/audit/resolve';
import { discloseAudit } from '@/lib/disclosure/audit';
import { plainText } from '@/lib/present/prediction/finding';
import { presentStatistics } from '@/lib/present/statistics/present';
import { checkStudy } from '@/lib/study/check/check';
import { auditResultSchema, VERDICTS } from '@/lib/study/kinds/audit';
import { studySpecSchema } from '@/lib/study/spec';
import { mimicMapping } from '@/lib/study/testing/mimic-mapping';
import { tallyAudit } from '../vault/audits/tally';
import { K } from './testing/small-studies';

const MAPPING = mimicMapping();
const MET = { yes: 1, no: 0, lackOfData: NaN, ambiguous: 1 };

/** One patient for each case. `wards` gives each ward's counts of the four verdicts. */
async function release(wards, access = 'approved') {
  const cases = Object.values(wards).flatMap((counts, ward) =>
    VERDICTS.flatMap((verdict, place) =>
      Array.from({ length: counts[place] }, () => ({ verdict, ward })),
    ),
  );
  const audit = { kind: 'audit', met: 'age > 1 and age > 2', ambiguous: 'age > 3', by: 'sex' };
  const spec = studySpecSchema.parse({ cohort: { entry: 'icustays' }, analyses: { audit } });
  const column = (valueOf) => ({ kind: 'boolean', values: Float64Array.from(cases, valueOf) });
  const codes = Int32Array.from(cases, ({ ward }) => ward);
  const frame = {
    personIds: cases.map((_, place) => `P${place}`),
    person: Int32Array.from(cases.keys()),
    columns: new Map([['sex', { kind: 'category', levels: Object.keys(wards), codes }]]),
    outcomes: new Map([
      [testKey('audit', 'met', 0), column(({ verdict }) => MET[verdict])],
      [testKey('audit', 'met', 1), column(() => 1)],
      [testKey('audit', 'ambiguous'), column(({ verdict }) => Number(verdict === 'ambiguous'))],
    ]),
  };
  const policy = { access, minimumCell: K };
  const tally = await tallyAudit(['audit', audit], { frame, spec, threshold: policy }, MAPPING);
  const cohort = { entries: cases.length, patients: cases.length };
  const result = auditResultSchema.parse(
    discloseAudit(tally, audit, { policy, spec, cohort }).result,
  );
  const { reading } = checkStudy(spec, MAPPING);
  const { headline } = presentStatistics({
    name: 'audit',
    result,
    spec,
    reading,
    precision: 'exact',
  });
  return { ...result, counts: Object.values(result.verdicts), headline: plainText(headline) };
}

describe('an audit’s results', () => {
  it('are exact on open data, with Wilson’s interval', async () => {
    const result = await release({ Ash: [81, 182, 3, 1] }, 'open');
    // Newcombe, Stat Med 1998;17:857, table II: 81 of 263.
    expect([result.rate.low, result.rate.high].map((end) => end.toFixed(4))).toEqual([
      '0.2553',
      '0.3662',
    ]);
    expect(result.counts).toEqual([81, 182, 3, 1]);
    expect(result.criteria[0]).toMatchObject({ met: 82, unmet: 182, open: 3 });
    expect(result.missing.map(({ entries }) => entries)).toEqual([3, 0]);
    expect(result.headline).toMatch(
      /met in 30\.8% .* 81 Yes and 182 No\. Data was lacking in 3 cases/,
    );
  });

  it.each([
    [
      [60, 40, 20, 0],
      [60, 40, 20, 0],
    ],
    [
      [60, 40, 20, 3],
      [60, 40, null, null],
    ],
    [
      [60, 40, 0, 3],
      [null, null, 0, null],
    ],
    [
      [60, 4, 20, 0],
      [60, null, null, 0],
    ],
    [
      [60, 0, 0, 0],
      [null, null, 0, 0],
    ],
  ])('on protected data give %j as %j', async (counts, shown) => {
    expect((await release({ Ash: counts })).counts).toEqual(shown);
  });

  it('say which verdict was rare, in the same words for none as for a few', async () => {
    const [none, few] = [
      await release({ Ash: [60, 0, 0, 0] }),
      await release({ Ash: [57, 3, 0, 0] }),
    ];
    expect(none).toEqual(few);
    expect(few).toMatchObject({ rate: null, rare: 'no' });
  });

  it('hide a second group when the first would leave a few', async () => {
    const { groups } = await release({
      Ash: [52, 33, 0, 0],
      Birch: [20, 20, 0, 0],
      Cedar: [30, 2, 0, 0],
    });
    expect(groups.map(({ level, yes, no }) => [level, yes, no])).toEqual([
      ['Ash', 50, 35],
      ['Birch', null, null],
      ['Cedar', null, null],
    ]);
  });

  it('never show a small count, or leave one to be found from the total', async () => {
    const counts = fc.array(fc.oneof(fc.nat(12), fc.nat(60)), { minLength: 4, maxLength: 4 });
    const property = fc.asyncProperty(counts, counts, async (Ash, Birch) => {
      fc.pre([...Ash, ...Birch].reduce((a, b) => a + b) >= K);
      const result = await release({ Ash, Birch });
      const hidden = result.counts.flatMap((count, place) =>
        count === null ? Ash[place] + Birch[place] : [],
      );
      if (hidden.length > 0) {
        expect(hidden.length).toBeGreaterThan(1);
        expect(hidden.reduce((a, b) => a + b)).toBeGreaterThanOrEqual(K);
      }
      const details = [...result.criteria, ...result.missing, ...result.groups]
        .flatMap(Object.values)
        .filter(Number.isInteger);
      expect(details.filter((count) => count % 5 !== 0)).toEqual([]);
      expect([...result.counts, ...details].filter((count) => count > 0 && count < K)).toEqual([]);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
