import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Refusal } from '../refusal';
import type { Draws } from '../stats/testing/draws';
import { prepare } from './preparation';
import { analysisOf, drawRows, fitRows, frameOf, type Row } from './testing/frames';

type Extra = (row: { event: boolean; dose: number }, draw: Draws, place: number) => Partial<Row>;

/** One real predictor, which gives an AUROC of about 0.8, and whatever `extra` adds or replaces. */
function rowsWith(extra: Extra = () => ({}), count = 1500) {
  return drawRows(count, (draw, place) => {
    const dose = draw.normal();
    const row = { event: draw.event(1.4 * dose - 0.3), dose };
    return { ...row, ...extra(row, draw, place) } as Row;
  });
}

describe('refusals', () => {
  it.each<[string, Extra, RegExp]>([
    ['no events', () => ({ event: false }), /too few patients/],
    ['nothing but events', () => ({ event: true }), /too few patients/],
    ['an outcome that is never known', () => ({ event: null }), /too few patients/],
    ['nine events', (_, __, place) => ({ event: place < 9 }), /too few patients/],
    [
      'many events, all in five patients',
      (_, __, place) => ({ id: `p${Math.floor(place / 10)}`, event: place < 50 }),
      /too few patients/,
    ],
    ['a count as the outcome', (_, draw) => ({ event: draw.below(3) }), /must be yes or no/],
    ['text as the outcome', ({ event }) => ({ event: String(event) }), /must be yes or no/],
    ['no predictor that varies', () => ({ dose: 7, blank: null }), /None of the predictors/],
  ])('%s', async (_, extra, message) => {
    const fit = fitRows(rowsWith(extra));
    await expect(fit).rejects.toBeInstanceOf(Refusal);
    await expect(fit).rejects.toThrow(message);
  });

  it.each([
    [[], /at least one predictor/],
    [['dose', 'event'], /"event" is the outcome/],
    [Array.from({ length: 40_000 }, (_, place) => `x${place}`), /at most 50 million/],
  ])('a list of predictors that cannot be fitted (%#)', (predictors, message) => {
    const frame = frameOf(rowsWith());
    expect(() => prepare(frame, { ...analysisOf(frame), predictors }, 1)).toThrow(message);
  });
});

describe('warnings', () => {
  it('are absent for ordinary data', async () => {
    expect((await fitRows(rowsWith())).warnings).toEqual([]);
  });

  it.each<[string, Extra]>([
    ['constant', () => ({ odd: 7 })],
    ['always missing', () => ({ odd: null })],
    ['different for everyone', (_, __, place) => ({ odd: `note ${place}` })],
  ])('name a predictor that is left out for being %s', async (_, extra) => {
    const { warnings, leaderboard } = await fitRows(rowsWith(extra));
    expect(warnings).toEqual([expect.stringMatching(/^"odd" was left out/)]);
    expect(leaderboard[0]!.features).toEqual(['dose']);
  });

  it.each<[string, Extra]>([
    ['a copy of the outcome', ({ event }) => ({ odd: event })],
    ['far lower with it', ({ event }, draw) => ({ odd: draw.normal() - 4 * Number(event) })],
    ['recorded only with it', ({ event }, draw) => ({ odd: event ? draw.normal() : null })],
    ['a level of it', ({ event }, draw) => ({ odd: event ? 'died' : `ward ${draw.below(5)}` })],
    ['a numbered level of it', ({ event }, draw) => ({ odd: event ? 3 : 2 * draw.below(4) })],
    ['free text only with it', ({ event }, _, place) => ({ odd: event ? `note ${place}` : null })],
  ])('name a predictor that is %s', async (_, extra) => {
    const { warnings, test } = await fitRows(rowsWith(extra));
    expect(warnings).toEqual([expect.stringMatching(/^Possible leak: "odd"/)]);
    expect(test.auroc.low).toBeLessThan(test.auroc.high);
    expect(test.risk.every(Number.isFinite)).toBe(true);
  });

  it('tell of an outcome that is worked out from two predictors', async () => {
    const rows = rowsWith(({ dose }, draw) => {
      const limit = draw.normal();
      return { limit, event: dose > limit };
    });
    expect((await fitRows(rows)).warnings).toEqual([expect.stringMatching(/leak: together/)]);
  });

  it('tell of few events, and of a model no better than chance', async () => {
    const rows = rowsWith(
      (_, draw, place) => ({ event: place % 9 === 0, age: draw.normal() }),
      200,
    );
    expect((await fitRows(rows)).warnings).toEqual([
      expect.stringMatching(/training set is small/),
      expect.stringMatching(/test set is small/),
      expect.stringMatching(/better than chance/),
    ]);
  });
});

describe('awkward values', () => {
  const aurocsOf = async (extra?: Extra) => {
    const { leaderboard } = await fitRows(rowsWith(extra), 'standard');
    return leaderboard.map(({ cv }) => cv.auroc.estimate);
  };

  it.each<[string, Extra]>([
    ['huge', ({ dose }) => ({ dose: dose * 4e307 })],
    ['tiny', ({ dose }) => ({ dose: dose * 1e-300 })],
    ['large and close together', ({ dose }) => ({ dose: 1e12 + dose })],
    ['now and then 9999', ({ dose }, _, place) => ({ dose: place % 300 ? dose : 9999 })],
    ['now and then infinite', ({ dose }, _, place) => ({ dose: place % 300 ? dose : Infinity })],
    ['now and then -1e300', ({ dose }, _, place) => ({ dose: place % 300 ? dose : -1e300 })],
  ])('cost no model its accuracy: %s', async (_, extra) => {
    expect(Math.min(...(await aurocsOf(extra)))).toBeGreaterThan(0.77);
  });

  it('do not let hundreds of meaningless codes drown a real predictor', async () => {
    const rows = rowsWith((_, draw) => ({ code: `code ${draw.below(400)}` }), 8000);
    const withCodes = await fitRows(rows);
    const without = await fitRows(rows.map(({ event, dose }) => ({ event, dose: dose! })));
    expect(withCodes.warnings).toEqual([]);
    expect(withCodes.leaderboard.at(-1)!.cv.auroc.estimate).toBeGreaterThan(
      without.leaderboard.at(-1)!.cv.auroc.estimate - 0.01,
    );
  });

  it('give finite figures or a refusal, whatever they are', async () => {
    const palette = fc.array(fc.option(fc.double()), { minLength: 1, maxLength: 14 });
    const property = fc.asyncProperty(palette, fc.nat(), async (values, seed) => {
      const rows = drawRows(
        120,
        (draw) => ({ event: draw.event(-0.5), odd: values[draw.below(values.length)] ?? null }),
        seed,
      );
      const fit = await fitRows(rows, 'standard').catch((error) => {
        if (!(error instanceof Refusal)) throw error;
      });
      if (!fit) return;
      const aurocs = [fit.test.auroc, ...fit.leaderboard.map(({ cv }) => cv.auroc)];
      const figures = [...fit.test.risk, fit.test.brier, ...aurocs.flatMap(Object.values)];
      expect(figures.filter((figure) => !(figure >= 0 && figure <= 1))).toEqual([]);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
