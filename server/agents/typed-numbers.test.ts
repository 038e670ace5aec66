import { expect, it } from 'vitest';
import { numbersNotIn } from './typed-numbers';

const sources = ['icustays.after(30d).exists()', 'creatinine >= 1.50', 'At least 1,000 stays'];

it.each([
  ['Readmission within 30 days, with creatinine of 1.5, in 1000 stays.', []],
  ['The AUROC was {{analyses.model.levels.7}} [PMID 123].', []],
  ['HbA1c in type 2 diabetes and COVID-19, with its 95% CI, for two models.', []],
  ['The AUROC was 0.81, or .79.', ['0.81', '.79']],
  ['About 30% return.', ['30%']],
  ['Some 95% survive.', ['95%']],
  ['Forty patients, or five per cent.', ['Forty', 'five per cent']],
  ['Within 3 days or 300.', ['3', '300']],
  ['A 90-day window and 2.5mg.', ['90', '2.5']],
])('%j has the unsupported numbers %j', (text, numbers) => {
  expect(numbersNotIn(text, sources)).toEqual(numbers);
});
