import { describe, expect, it } from 'vitest';
import { aurocEstimate } from '../stats/auroc';
import { logit } from '../stats/logit';
import { logisticRegression } from '../stats/logistic-regression';
import { generatePatients } from '../synthetic/hospital';
import { ICU_READMISSION, plantedProbability } from '../synthetic/planted-risks';
import { DAY } from '../synthetic/records';
import { readmissionTerms } from '../synthetic/risk-terms';
import { runFitJob, type FitJob } from './fit-job';
import type { FitSummary } from './fit-summary';
import { isTestPatient } from './partition';
import { searchModels } from './search';
import { analysisOf, drawRows, fitRows, frameOf } from './testing/frames';

const bestOf = (fit: FitSummary, model: string) =>
  fit.leaderboard.find((candidate) => candidate.model === model)!.cv.auroc.estimate;

const linear = drawRows(1200, (draw) => {
  const [dose, ward] = [draw.normal(), draw.below(4)];
  const event = draw.event(dose + ward / 2 - 1.5);
  return { event, dose: draw.below(10) ? dose : null, ward: `ward ${ward}`, noise: draw.normal() };
});
const crossed = drawRows(2000, (draw) => {
  const [a, b] = [draw.normal(), draw.normal()];
  return { event: draw.event(2 * Math.sign(a * b)), a, b, ward: `ward ${draw.below(4)}` };
});

describe('what the search finds', () => {
  it('an interaction, by boosting and not by logistic regression', async () => {
    const fit = await fitRows(crossed);
    expect(fit.leaderboard[0]!.model).toBe('boosting');
    expect(bestOf(fit, 'logistic')).toBeLessThan(0.56);
    // The true risks give 0.88.
    expect(fit.test.auroc.estimate).toBeGreaterThan(0.84);
  });

  it('a U-shaped risk, by splines and not by a straight line', async () => {
    const rows = drawRows(1500, (draw) => {
      const sodium = draw.normal();
      return { event: draw.event(sodium ** 2 - 2), sodium };
    });
    const { leaderboard } = await fitRows(rows, 'standard');
    const aurocOf = (terms: string) =>
      leaderboard.find(({ settings }) => settings.startsWith(terms))!.cv.auroc.estimate;
    expect(aurocOf('restricted cubic splines')).toBeGreaterThan(0.74);
    expect(aurocOf('linear terms')).toBeLessThan(0.6);
  });

  it('nothing, when the outcomes are shuffled', async () => {
    const tested = [];
    for (let seed = 1; seed <= 10; seed++) {
      const order = drawRows(1200, (draw, place) => ({ event: draw.uniform(), place }), 100 + seed);
      order.sort((a, b) => Number(a.event) - Number(b.event));
      const rows = order.map(({ place }, row) => ({
        ...linear[row]!,
        event: linear[Number(place)]!.event,
      }));
      tested.push((await fitRows(rows, 'quick', seed)).test.auroc.estimate);
    }
    // The mean's standard error is 0.013.
    expect(Math.abs(tested.reduce((sum, area) => sum + area) / 10 - 0.5)).toBeLessThan(0.03);
  });

  it('nothing, in a code that only tells which patient it is', async () => {
    const patients = drawRows(200, (draw, place) => ({
      id: `p${place}`,
      event: draw.event(0),
      code: `code ${place}`,
      height: draw.normal(),
    }));
    const fit = await fitRows(patients.flatMap((row) => Array(15).fill(row)));
    expect(fit.leaderboard[0]!.cv.auroc.estimate).toBeLessThan(0.62);
    expect(fit.test.auroc.low).toBeLessThan(0.5);
  });

  it('the risks planted in the synthetic hospital', async () => {
    const cases = [...generatePatients({ patients: 5000, seed: 1 })].flatMap((patient) => {
      const stays = patient.admissions.flatMap(({ icuStays }) => icuStays);
      const survived = stays.filter(({ end }) => end !== patient.died);
      return survived.map((stay) => ({
        id: String(patient.number),
        event: stays.some(({ start }) => start > stay.end && start <= stay.end + 30 * DAY),
        ...readmissionTerms(patient, stay),
      }));
    });
    const { test, warnings } = await fitRows(cases);
    const tested = [...test.entries].map((entry) => cases[entry]!);
    const truth = tested.map((row) => plantedProbability(ICU_READMISSION, row));
    const attainable = aurocEstimate({
      score: truth,
      outcome: tested.map(({ event }) => Number(event)),
      patient: tested.map(({ id }) => Number(id)),
    });
    const errors = truth.map((risk, place) => Math.abs(risk - test.risk[place]!));

    expect(Math.abs(test.auroc.estimate - attainable.estimate)).toBeLessThan(0.02);
    expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.025);
    expect(test.calibrationSlope!.low).toBeLessThan(1);
    expect(test.calibrationSlope!.high).toBeGreaterThan(1);
    expect(warnings.join()).not.toMatch(/leak|chance/);
  });
});

describe.each([
  ['logistic', linear],
  ['boosting', crossed],
])('the test set, when %s wins', (model, rows) => {
  const isTested = (place: number) => isTestPatient(1, String(place + 1));

  it('changes nothing in the leaderboard, or in any other patient’s risk', async () => {
    const isAltered = (place: number) => isTested(place) && place % 2 === 0;
    const altered = rows.map((row, place) => {
      if (!isTested(place)) return row;
      const wild = 'a' in row ? { a: 1e9, b: null } : { dose: 1e9, noise: null };
      return {
        ...row,
        event: !row.event,
        ...(isAltered(place) && { ...wild, ward: 'a new ward' }),
      };
    });
    const [before, after] = [await fitRows(rows), await fitRows(altered)];
    const untouched = ({ test }: FitSummary) =>
      test.risk.filter((_, place) => !isAltered(test.entries[place]!));

    expect(before.leaderboard[0]!.model).toBe(model);
    expect(after.leaderboard).toEqual(before.leaderboard);
    expect(untouched(after)).toEqual(untouched(before));
    expect(after.test.risk).not.toEqual(before.test.risk);
  });

  it('is reported from the risks that are handed back', async () => {
    const { test, trainingEntries } = await fitRows(rows);
    const outcome = [...test.entries].map((entry) => Number(rows[entry]!.event));
    const slope = logisticRegression({ terms: [test.risk.map(logit)], outcome })![1]!;

    expect([...test.entries]).toEqual([...rows.keys()].filter(isTested));
    expect([...trainingEntries]).toEqual([...rows.keys()].filter((place) => !isTested(place)));
    const { estimate } = aurocEstimate({ score: test.risk, outcome, patient: test.entries });
    expect(test.auroc.estimate).toBe(estimate);
    expect(test.calibrationSlope!.estimate).toBeCloseTo(slope.estimate, 6);
  });
});

describe('a running search', () => {
  const frame = frameOf(linear);

  it('reports progress that rises to the end', async () => {
    const seen: number[] = [];
    await searchModels(frame, analysisOf(frame), 1, async (job) => runFitJob(job), {
      onProgress: ({ fraction }) => seen.push(fraction),
    });
    expect(seen).toEqual(seen.toSorted((a, b) => a - b));
    expect([seen[0], seen.at(-1)]).toEqual([0, 1]);
  });

  it('starts no more fits once it is cancelled', async () => {
    const stop = new AbortController();
    let started = 0;
    const runner = async (job: FitJob) => {
      if (++started === 2) stop.abort();
      return runFitJob(job);
    };
    const search = searchModels(frame, analysisOf(frame), 1, runner, { signal: stop.signal });
    await expect(search).rejects.toMatchObject({ name: 'AbortError' });
    expect(started).toBe(2);
  });
});
