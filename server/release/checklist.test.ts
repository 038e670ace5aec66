import { describe, expect, it } from 'vitest';
import { PLANTED, plantedRows } from '@/lib/checklist/testing/planted';
import { poolScores } from '@/lib/disclosure/checklist/testing';
import { isTestPatient } from '@/lib/ml/partition';
import { drawRows, frameOf } from '@/lib/ml/testing/frames';
import { draftChecklist, drafter, releaseChecklist } from './testing/small-checklists';
import { K, policyOf } from './testing/small-studies';

const [OPEN, APPROVED] = [policyOf('open'), policyOf('approved')];
const ROWS = plantedRows(2500);
const isTested = (place) => isTestPatient(1, String(place + 1));
const expressionsOf = ({ rules }) => rules.map(({ expression }) => expression).sort();
const pinned = (...rules) => ({ pinned: rules, maxRules: rules.length });
const proposing = (...rules) => ({ proposed: rules.map((expression) => ({ expression })) });
const pointsOf = ({ age, pulse, confused, ward }) =>
  [age >= 65, pulse >= 110, confused === 1, ward === 'Medical'].filter(Boolean).length;

describe('the search', () => {
  it.each([1, 2, 3])('finds a planted checklist and adds nothing to it (draw %i)', async (seed) => {
    const draft = await draftChecklist(plantedRows(5000, seed), OPEN);
    expect(expressionsOf(draft)).toEqual(PLANTED.toSorted());
  });

  it('finds a planted pair, a ratio and a change over time', async () => {
    const rows = drawRows(5000, (draw) => {
      const [pulse, systolic] = [95, 115].map((mean) => Math.round(mean + 18 * draw.normal()));
      const [first_urea, last_urea] = [0, 0].map(() => 4 + draw.below(12));
      const [frail, alone] = [0, 0].map(() => draw.below(2));
      const signs = [pulse >= systolic, last_urea - first_urea >= 4, frail && alone];
      const event = draw.event(2 * signs.filter(Boolean).length - 2.5);
      return { pulse, systolic, first_urea, last_urea, frail, alone, event };
    });
    const found = expressionsOf(await draftChecklist(rows, OPEN, { maxRules: 3 }));
    expect(found).toContain('pulse / systolic >= 1');
    expect(found).toContain('last_urea - first_urea >= 4');
    expect(found.join()).toMatch(/(frail|alone) == 1 and (frail|alone) == 1/);
  });

  it.each([1, 2, 3, 4, 5])(
    'says that shuffled outcomes give no useful score (%i)',
    async (seed) => {
      const rows = plantedRows(1200, seed);
      const shuffled = rows.map((row, at) => ({ ...row, event: rows[(at + 601) % 1200].event }));
      const result = await releaseChecklist(shuffled, OPEN);
      expect(result).toMatchObject({ isUseful: false, rules: [], threshold: null });
      expect(result.warnings.join()).toContain('no useful score');
    },
  );

  it('owes nothing to the test set', async () => {
    const changed = ROWS.map((row, at) =>
      isTested(at) ? { ...row, event: !row.event, age: 200 - row.age, ward: 'Elsewhere' } : row,
    );
    const asked = { ...proposing('urea >= 10', 'age >= 70'), alternativesFor: 1 };
    const draft = await draftChecklist(ROWS, APPROVED, asked);
    expect(draft.alternatives).not.toEqual([]);
    expect(await draftChecklist(changed, APPROVED, asked)).toEqual(draft);
  });

  it('keeps to vetoes, and fills the places that pins leave', async () => {
    const vetoed = [{ expression: 'age >= 18' }];
    const draft = await draftChecklist(ROWS, OPEN, {
      vetoed,
      pinned: ['pulse >= 100'],
      maxRules: 3,
    });
    expect(draft.rules).toHaveLength(3);
    expect(expressionsOf(draft)).toContain('pulse >= 100');
    expect(expressionsOf(draft).join()).not.toMatch(/age >/);
  });

  it('passes over predictors that are constant, missing or all different', async () => {
    const rows = plantedRows(400, 1, 4).map((row, at) => {
      return { ...row, same: 1, none: null, label: `v${at}`, huge: 1e300 * at, tiny: 1e-9 * at };
    });
    const { rules, test } = await releaseChecklist(rows, OPEN);
    expect(expressionsOf({ rules }).join()).not.toMatch(/same|none|label/);
    expect(test.auroc.estimate).toBeGreaterThan(0.7);
  });

  it('leaves out entries whose outcome is unknown, and says so', async () => {
    const rows = plantedRows(800).map((row, at) => (at < 5 ? { ...row, event: null } : row));
    const { entries, leftOut, warnings } = await releaseChecklist(rows, APPROVED, { maxRules: 1 });
    expect({ entries, leftOut }).toEqual({
      entries: null,
      leftOut: [{ reason: '“Event” is unknown', entries: null }],
    });
    expect(warnings[0]).toContain('unknown for some entries');
  });

  it('refuses an outcome that is a number', async () => {
    const rows = ROWS.map((row) => ({ ...row, event: row.age }));
    await expect(releaseChecklist(rows, OPEN)).rejects.toThrow('yes or no');
  });
});

describe('a written rule', () => {
  it('is refused with its reason', async () => {
    const { proposals } = await draftChecklist(ROWS, OPEN, {
      ...proposing('age >= 65', 'age >= 66', 'sex == "F"', 'age > 200', 'bmi > 30', 'pulse > 120'),
      vetoed: [{ expression: 'pulse > 100', by: 'model', reason: 'Paced' }],
    });
    expect(proposals.map(({ status, reason }) => [status, reason])).toEqual([
      ['onCard', undefined],
      ['refused', 'It picks out nearly the same cases as “Age ≥ 65”.'],
      ['refused', expect.stringContaining('not clearly commoner')],
      ['refused', expect.stringContaining('too rare or too common')],
      ['refused', expect.stringContaining('not among the checklist’s predictors')],
      ['refused', 'The model vetoed it as implausible: Paced.'],
    ]);
  });

  it('can be pinned though it fails, and the card then says so', async () => {
    const { rules, warnings } = await draftChecklist(
      ROWS,
      OPEN,
      pinned('age >= 65', 'sodium < 135'),
    );
    expect(rules.map(({ failedCheck }) => Boolean(failedCheck))).toEqual([false, true]);
    expect(warnings).toEqual([expect.stringContaining('only because it was pinned')]);
    const training = ROWS.filter((_, at) => !isTested(at));
    const missing = training.filter(({ sodium }) => sodium === null);
    expect(rules[1].unknown).toBe(missing.length / training.length);
  });
});

describe('the test', () => {
  it('gives the figures that counting by hand gives, here and on a second dataset', async () => {
    const test = ROWS.filter((_, at) => isTested(at));
    const external = { dataset: 'other', frame: frameOf(test), threshold: OPEN };
    const result = await releaseChecklist(ROWS, OPEN, { ...pinned(...PLANTED), external });
    const [events, others] = [true, false].map((event) =>
      test.filter((row) => row.event === event).map(pointsOf),
    );
    const wins = events.flatMap((a) => others.map((b) => (Math.sign(a - b) + 1) / 2));
    const share = (scores, isIt) => scores.filter(isIt).length / scores.length;

    expect(result.threshold).toBe(2);
    for (const { auroc, scores, thresholds } of [result.test, result.external]) {
      expect(auroc.estimate).toBeCloseTo(wins.reduce((a, b) => a + b) / wins.length, 12);
      expect(scores.map((band) => band.events)).toEqual(
        [0, 1, 2, 3, 4].map((score) => events.filter((each) => each === score).length),
      );
      expect(thresholds[1].sensitivity.estimate).toBe(share(events, (score) => score >= 2));
      expect(thresholds[1].specificity.estimate).toBe(share(others, (score) => score < 2));
    }
    expect(result.groups.map(({ variable }) => variable)).toEqual(['sex', 'age']);
    expect(result.rules.every(({ stability }) => stability.parts >= 0.9)).toBe(true);
  });
});

describe('on a protected dataset', () => {
  const withRare = (count) =>
    ROWS.map((row, at) => (at < count ? { ...row, ward: 'Leprosy', age: 104, event: true } : row));

  it('scores are pooled until each band stands alone', () => {
    const sizes = [3, 20, 20, 4, 9, 2];
    const sum = (from, to) => sizes.slice(from, to + 1).reduce((a, b) => a + b);
    const bands = poolScores(5, (from, to) => sum(from, to) >= K);
    expect(bands.map(({ from, to }) => `${from}-${to}`)).toEqual(['0-1', '2-2', '3-5']);
    expect(poolScores(2, () => false)).toEqual([{ from: 0, to: 2 }]);
  });

  it('no count is small, and no exact AUROC gives back what was pooled', async () => {
    const asked = { compareWith: ['age'] };
    const open = await releaseChecklist(ROWS, OPEN, asked);
    const { test, comparisons, rules } = await releaseChecklist(ROWS, APPROVED, asked);
    expect(expressionsOf({ rules })).toEqual(expressionsOf(open));
    expect(test.scores.length).toBeLessThan(open.test.scores.length);
    for (const { entries, events } of test.scores) {
      expect(Math.min(events, entries - events)).toBeGreaterThanOrEqual(K);
    }
    expect(test.scores.reduce((sum, { events }) => sum + events, 0)).toBe(test.events);
    expect(test.auroc.estimate).toBe(Number(test.auroc.estimate.toFixed(2)));
    expect(Math.abs(test.auroc.estimate - open.test.auroc.estimate)).toBeLessThanOrEqual(0.01);
    const [{ auroc, difference, cardAuroc }] = comparisons;
    expect(cardAuroc).toEqual(test.auroc);
    expect(auroc.estimate + difference.estimate).toBeCloseTo(test.auroc.estimate, 12);
    expect(difference.p).toBeNull();
  });

  it('the threshold has no say in the bands', async () => {
    const balanced = await releaseChecklist(ROWS, APPROVED, { maxRules: 4 });
    const sensitive = await releaseChecklist(ROWS, APPROVED, { maxRules: 4, minSensitivity: 0.9 });
    expect(sensitive.threshold).toBeLessThan(balanced.threshold);
    expect(sensitive.test).toEqual(balanced.test);
  });

  it('a refusal is the same for a few patients as for none, even when pinned', async () => {
    const asked = {
      pinned: ['ward == "Leprosy"'],
      ...proposing('age >= 100', 'age >= 100 or pulse >= 110', 'ward in ["Leprosy", "Medical"]'),
    };
    const none = await draftChecklist(withRare(0), APPROVED, asked);
    const few = await draftChecklist(withRare(8), APPROVED, asked);
    expect(few.proposals).toEqual(none.proposals);
    expect(few.proposals.map(({ status }) => status)).toEqual(Array(4).fill('refused'));
    expect(few.warnings).toEqual([expect.stringContaining('was left off')]);
  });

  it('the search names no rare level, nor one that a few patients have many times', async () => {
    const rows = withRare(60).map((row, at) => ({ ...row, id: at < 60 ? `p${at % 3}` : `q${at}` }));
    const draft = await draftChecklist(rows, APPROVED, { alternativesFor: 0 });
    expect(JSON.stringify(draft)).not.toContain('Leprosy');
    expect(Math.max(...draft.predictors[0].cutOffs)).toBeLessThan(95);
  });

  it('a cut-off cannot be fine enough to pass between two patients', async () => {
    const { proposals } = await draftChecklist(ROWS, APPROVED, proposing('age >= 64.9999'));
    expect(proposals[0].reason).toContain('significant digits');
  });

  it('a rule’s risks are hidden when a few patients are the exception to it', async () => {
    const rows = ROWS.map((row, at) => ({
      ...row,
      event: row.age >= 90 ? at % 200 > 0 : row.event,
    }));
    const { rules } = await draftChecklist(rows, APPROVED, pinned('age >= 90'));
    expect(rules[0]).toMatchObject({ riskIfMet: null, riskIfNot: null, met: expect.any(Number) });
  });

  it('moving a cut-off past one patient does not tell their outcome', async () => {
    const [trained, tested] = [false, true].map((side) =>
      ROWS.findIndex((row, at) => isTested(at) === side && row.event && row.age < 65),
    );
    const rows = ROWS.map((row, at) =>
      at === trained || at === tested ? { ...row, age: 64.5 } : row,
    );
    const cardAt = (age) => pinned(`age >= ${age}`, 'confused == 1');
    const before = await drafter(rows, APPROVED, cardAt(65));
    const after = await drafter(rows, APPROVED, cardAt(64.5));
    const moves = [...'abcdefghijkl']
      .map((secret) => policyOf('approved', secret))
      .map((policy) =>
        Math.sign(after(policy).cv.auroc.estimate - before(policy).cv.auroc.estimate),
      );
    // The patient had the outcome, so with no noise the figure could only rise.
    expect(moves).toContain(-1);

    const { test, groups } = await releaseChecklist(rows, APPROVED, cardAt(64.5));
    expect(test.isApproximate).toBe(true);
    // Nor is it only the counts of those with the outcome that move.
    const withoutOutcome = ({ scores }) => scores.map(({ entries, events }) => entries - events);
    const earlier = await releaseChecklist(rows, APPROVED, cardAt(65));
    expect(withoutOutcome(test)).not.toEqual(withoutOutcome(earlier.test));
    expect(test.scores.flatMap(({ entries, events }) => [entries % 5, events % 5])).toEqual(
      Array(2 * test.scores.length).fill(0),
    );
    const levels = groups.flatMap((group) => group.levels ?? []);
    expect(new Set(levels.map(({ sensitivity }) => sensitivity))).toEqual(new Set([null]));
  });

  it('a short card is withheld if no score can be shown apart', async () => {
    expect((await releaseChecklist(ROWS, APPROVED, pinned('age >= 93'))).withheld).toContain(
      'so few rules',
    );
  });

  it('a card that is right about all but a few is withheld', async () => {
    const rows = ROWS.map((row, at) => ({ ...row, event: row.age >= 65 !== (at % 200 === 0) }));
    expect((await releaseChecklist(rows, APPROVED)).withheld).toContain('all but a few');
  });

  it('too few events are refused in the gate’s own words', async () => {
    const rows = ROWS.map((row, at) => ({ ...row, event: at < 30 }));
    await expect(releaseChecklist(rows, APPROVED)).rejects.toThrow(`at least ${K} patients`);
  });
});
