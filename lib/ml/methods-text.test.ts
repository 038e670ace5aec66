import { expect, it } from 'vitest';
import { EFFORTS } from '../study/spec';
import { plannedPredictionMethods, predictionMethods } from './methods-text';
import { drawRows, fitRows } from './testing/frames';

const rows = drawRows(300, (draw) => {
  const dose = draw.normal();
  return { event: draw.event(dose), dose };
});

it.each(EFFORTS)('the methods for %s effort describe the search that runs', async (effort) => {
  const { folds, leaderboard } = await fitRows(rows, effort);
  const { models, selection } = predictionMethods(effort);
  const settings = leaderboard.map((candidate) => candidate.settings).join('; ');
  const boosted = leaderboard.filter(({ model }) => model === 'boosting');
  const ratesIn = (text: string) => new Set(text.match(/0\.\d+/g));
  const rates = settings.match(/learning rate [\d.]+/g)!.join(' ');

  expect(selection).toContain(`${folds}-fold`);
  expect(models).toContain(`${boosted.length} configurations`);
  expect(models.includes('splines')).toBe(settings.includes('splines'));
  expect(ratesIn(models)).toEqual(ratesIn(rates));
  expect(Object.values(plannedPredictionMethods(effort)).join(' ')).not.toMatch(/\b(was|were)\b/);
});
