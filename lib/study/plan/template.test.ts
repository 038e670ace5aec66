import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { DatasetProfile } from '../../dataset/profile';
import { planSchema, type Plan } from './plan';
import { draftPlanSections, startPlan } from './template';

const dataset: DatasetProfile = {
  name: 'wards',
  version: 1,
  layout: 'mimic-iv',
  synthetic: false,
  openReason: null,
  minimumCell: 11,
};

function answered(answers: Record<string, string>, topic = 'Falls after hip surgery'): Plan {
  const plan = startPlan(topic);
  const questions = plan.questions.map((each) => ({ ...each, answer: answers[each.id] ?? '' }));
  return { ...plan, questions };
}

describe('startPlan', () => {
  it.each([
    ['  falls after\nhip surgery. ', 'Falls after hip surgery'],
    ['I would like to study delirium in the ICU. It is common.', 'Delirium in the ICU'],
    ['can we predict E. coli sepsis?', 'Can we predict E. coli sepsis?'],
    ['eGFR decline after contrast', 'eGFR decline after contrast'],
    ['...', 'Untitled study'],
  ])('titles %j', (topic, title) => {
    expect(startPlan(topic).title).toBe(title);
  });

  it('cuts a long title between words', () => {
    expect(startPlan('delirium '.repeat(100)).title).toMatch(/^Delirium( delirium){1,21}…$/);
  });

  it('asks the same unanswered questions of every topic', () => {
    const { questions, sections } = startPlan('Falls');
    expect(questions).toEqual(startPlan('Readmission to intensive care').questions);
    expect(questions.map((each) => each.answer)).toEqual(['', '', '', '', '']);
    expect(Object.values(sections).join('')).toBe('');
  });

  it('refuses an empty or overlong topic', () => {
    expect(() => startPlan(' \n')).toThrow('what you would like to study');
    expect(() => startPlan('x'.repeat(2001))).toThrow('2000 characters');
  });
});

describe('draftPlanSections', () => {
  it('writes the answers into sentences', () => {
    const plan = answered({
      population: 'Adults who were operated on for hip fracture.',
      outcome: 'A fall within 90 days',
      timing: 'Discharge',
      predictors: 'BMI, age and sedatives',
      purpose: 'Plan physiotherapy',
    });
    expect(draftPlanSections(plan, dataset)).toMatchObject({
      background: 'The findings have a practical aim: plan physiotherapy.',
      question:
        'Among adults who were operated on for hip fracture, how well can a fall within 90 days be predicted from what is known at discharge?',
      population: 'The study includes adults who were operated on for hip fracture.',
      outcome: 'The outcome is a fall within 90 days.',
      predictors: expect.stringContaining(
        'The candidate predictors are BMI, age and sedatives. The prediction is made at discharge.',
      ),
    });
  });

  it('lets an answer that is already prose stand', () => {
    const plan = answered({ population: 'we will include all adults', outcome: 'Death' });
    expect(draftPlanSections(plan, dataset)).toMatchObject({
      population: 'We will include all adults.',
      question: 'Falls after hip surgery.',
    });
  });

  it('leaves empty what it was not told', () => {
    const sections = draftPlanSections(answered({}), dataset);
    expect(sections).toMatchObject({ background: '', population: '', outcome: '', predictors: '' });
    expect(sections.analysis).not.toContain('AUROC');
  });

  it('says that data are synthetic only when they are', () => {
    const limitations = (synthetic: boolean) =>
      draftPlanSections(answered({}), { ...dataset, synthetic }).limitations;
    expect(limitations(true)).toContain('synthetic');
    expect(limitations(false)).not.toContain('synthetic');
  });

  it('gives a valid plan for any topic and answers', () => {
    const text = fc.string({ unit: 'grapheme', maxLength: 300, size: 'max' });
    const property = fc.property(text, text, text, (topic, population, outcome) => {
      const plan = answered({ population, outcome }, `x${topic}`);
      const sections = draftPlanSections(plan, dataset);
      expect(planSchema.safeParse({ ...plan, sections }).error).toBeUndefined();
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });
});
