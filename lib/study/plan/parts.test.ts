import { expect, it } from 'vitest';
import { changedParts, withPartOf } from './parts';
import { startPlan } from './template';

const earlier = startPlan('Falls');
const later = {
  ...earlier,
  title: 'Falls on the ward',
  questions: earlier.questions.with(0, { ...earlier.questions[0], answer: 'Adults' }),
  sections: { ...earlier.sections, outcome: 'A fall.', design: 'A cohort.' },
};

it('lists the parts that differ, in the plan’s order', () => {
  expect(changedParts(earlier, later)).toEqual(['title', 'questions', 'design', 'outcome']);
  expect(changedParts(later, structuredClone(later))).toEqual([]);
});

it.each(['title', 'questions', 'outcome'] as const)('restores the %s and nothing else', (part) => {
  expect(changedParts(later, withPartOf(later, earlier, part))).toEqual([part]);
});
