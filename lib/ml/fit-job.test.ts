import { describe, expect, it } from 'vitest';
import { logisticRegression } from '../stats/logistic-regression';
import { runFitJob } from './fit-job';
import { prepare } from './preparation';
import { recipesFor } from './recipes';
import { PENALTIES } from './settings';
import { analysisOf, drawRows, frameOf } from './testing/frames';

const rows = drawRows(3000, (draw) => {
  const [age, male] = [60 + 15 * draw.normal(), draw.below(2)];
  const urea = age / 5 + draw.normal();
  const event = draw.event(0.02 * age + 0.2 * urea + 0.5 * male - 5);
  return { event, age, urea, sex: male ? 'M' : 'F' };
});
const frame = frameOf(rows);
const { data, folds, entries, test } = prepare(frame, analysisOf(frame), 1);
const heldOut = folds[1]!;

describe.each(recipesFor('standard', true))('a $model fit (%#)', (recipe) => {
  const job = { data, recipe, seed: 1, heldOut, steps: 4 };

  it('is the same whether or not it stops on the way', () => {
    const { checkpoint } = runFitJob({ ...job, steps: 2 });
    expect(runFitJob({ ...job, from: checkpoint }).fitted).toEqual(runFitJob(job).fitted.slice(2));
  });

  it('learns nothing from the outcomes of the fold that it scores', () => {
    const outcome = data.outcome.slice().fill(1, heldOut.start, heldOut.end);
    const blind = runFitJob({ ...job, data: { ...data, outcome } });
    expect(blind.fitted[3]!.logOdds).toEqual(runFitJob(job).fitted[3]!.logOdds);
  });
});

it('ridge regression at its weakest penalty is all but ordinary logistic regression', () => {
  const ordered = [...entries].map((entry) => rows[entry]!);
  const termsOf = (row: (typeof rows)[0]) => [row.age, row.urea, row.sex === 'M'].map(Number);
  const training = ordered.slice(0, test.start).map(termsOf);
  const [intercept, ...slopes] = logisticRegression({
    terms: [0, 1, 2].map((term) => training.map((terms) => terms[term]!)),
    outcome: data.outcome,
  })!.map(({ estimate }) => estimate);

  const recipe = { model: 'logistic', splines: false } as const;
  const { fitted } = runFitJob({ data, recipe, seed: 1, heldOut: test, steps: PENALTIES.length });
  const errors = ordered.slice(test.start).map((row, place) => {
    const exact = termsOf(row).reduce((sum, x, term) => sum + x * slopes[term]!, intercept!);
    return Math.abs(exact - fitted.at(-1)!.logOdds[place]!);
  });
  expect(Math.max(...errors)).toBeLessThan(0.01);
});
