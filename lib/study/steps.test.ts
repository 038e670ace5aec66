import { expect, it } from 'vitest';
import { startPlan } from './plan/template';
import { computeTheSame, nextStep, stepAfter, stepStatuses } from './steps';

const table1 = { kind: 'describe', variables: ['age'] };
const model = { kind: 'prediction', outcome: 'died', predictors: ['age'] };
const OPEN = { status: 'notNeeded', unlocked: true };

function stepsOf(analyses, review = OPEN) {
  const facts = { plan: startPlan('A topic'), referenceCount: 0, problemCount: 0, running: false };
  return stepStatuses({ ...facts, spec: { analyses }, review, results: 'none' });
}

it('takes a study that only describes from its cohort to its report', () => {
  const steps = stepsOf({ table1 });
  expect([stepAfter('cohort', steps), nextStep(steps)]).toEqual(['report', 'report']);
  expect(steps.report.state).toBe('todo');
});

it('passes neither a review nor a model that is needed', () => {
  const protectedSteps = stepsOf({ table1 }, { status: 'draft', unlocked: false });
  expect(stepAfter('cohort', protectedSteps)).toBe('irb');
  expect(protectedSteps.report.state).toBe('locked');
  expect(stepAfter('cohort', stepsOf({ table1, model }))).toBe('vibe-ml');
});

it('takes a changed code list, and not a changed title, to change the numbers', () => {
  const spec = { title: 'One', analyses: { table1 }, codeLists: { diabetes: ['E11*'] } };
  expect(computeTheSame(spec, { ...spec, title: 'Two' })).toBe(true);
  expect(computeTheSame(spec, { ...spec, codeLists: { diabetes: ['E10*'] } })).toBe(false);
});

it('does not mind the order in which a form set an analysis’s settings', () => {
  const set = (settings) => ({ analyses: { model: { ...model, ...settings } } });
  const saved = set({ split: 'time', groups: ['sex'] });
  expect(computeTheSame(saved, set({ groups: ['sex'], split: 'time' }))).toBe(true);
  expect(computeTheSame(saved, set({ groups: ['sex'] }))).toBe(false);
});

it('nor the order in which the builder set a cohort’s parts', () => {
  const criteria = [{ include: 'age >= 40', label: 'Older' }];
  const saved = {
    cohort: { entry: 'admissions', criteria: [{ label: 'Older', include: 'age >= 40' }] },
  };
  expect(computeTheSame(saved, { cohort: { criteria, entry: 'admissions' } })).toBe(true);
  expect(computeTheSame(saved, { cohort: { criteria, entry: 'icustays' } })).toBe(false);
});
