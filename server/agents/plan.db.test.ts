import { describe, expect, it } from 'vitest';
import { emptySections, startPlan } from '@/lib/study/plan/template';
import { inTurn } from '../models/testing/model-server';
import { proposePlanSections, proposeQuestions, revisePlanSection } from './plan';
import { agentContext } from './testing/contexts';
import { scriptedModel } from './testing/scripted';

const model = scriptedModel();
const answer = (...replies) => (model.server.script = inTurn(...replies));
const repairAsked = () => model.server.requests[1].messages.at(-1).content;

function planned(sections) {
  const plan = startPlan('Readmission within 30 days');
  return agentContext({ plan: { ...plan, sections: { ...plan.sections, ...sections } } });
}

describe('questions', () => {
  const asked = { about: 'outcome', question: 'Which?', suggestions: ['Falls'], answer: 'Falls' };

  it('have distinct ids, and leave the answers to the clinician', async () => {
    answer({ title: 'Falls', questions: [asked, asked, { ...asked, about: 'cost' }] });
    const { questions } = await proposeQuestions(agentContext(), 'falls in hospital');
    expect(questions.map(({ id, answer }) => [id, answer])).toEqual([
      ['outcome', ''],
      ['outcome_2', ''],
      ['question', ''],
    ]);
    expect(model.server.requests[0].prompt).toContain('falls in hospital');
  });

  it('come with a title that holds no invented number', async () => {
    const titled = (title) => ({ title, questions: [asked] });
    answer(titled('Falls within 90 days'), titled('Falls within 14 days'));
    const { title } = await proposeQuestions(agentContext(), 'falls in 14 days');
    expect([title, repairAsked()]).toEqual(['Falls within 14 days', expect.stringContaining('90')]);
  });

  it('keep what has been answered, and do not ask it again', async () => {
    const context = agentContext();
    context.plan.questions[1].answer = 'Hip fracture';
    answer({
      title: 'Falls',
      questions: [asked, { ...asked, about: 'timing', question: 'When?' }],
    });
    const { questions } = await proposeQuestions(context, 'falls');
    expect(questions).toMatchObject([context.plan.questions[1], { id: 'timing', answer: '' }]);
  });
});

describe('the sections', () => {
  const sections = { ...emptySections(), question: 'Who returns within 30 days?' };

  it('hold no figure or citation that the clinician did not give', async () => {
    answer({ ...sections, background: 'Some 12% return [PMID 5].' }, sections);
    expect(await proposePlanSections(agentContext())).toEqual(sections);
    expect(repairAsked()).toMatch(/background: .*12%[^]*Cite no paper/);
  });

  it('keep what the model leaves blank, and what was too long to show it', async () => {
    const written = { design: 'My design.', background: 'Long words. '.repeat(1500) };
    answer({ ...sections, background: 'Short.' });
    expect(await proposePlanSections(planned(written))).toEqual({ ...sections, ...written });
    expect(model.server.requests[0].prompt.length).toBeLessThan(15_000);
  });
});

describe('a revision', () => {
  it('sees its section whole in a long plan, and may use a number of the request', async () => {
    const outcome = `Readmission. ${'More about it. '.repeat(200)}`;
    const context = planned({ outcome, background: 'Long words. '.repeat(1500) });
    answer(
      { text: 'Readmission within 45 days.' },
      { text: 'Within 90 days.', explanation: 'Done.' },
    );
    expect(await revisePlanSection(context, 'outcome', 'Make it 90 days')).toEqual({
      section: 'outcome',
      text: 'Within 90 days.',
      explanation: 'Done.',
    });
    expect(repairAsked()).toContain('45');
    expect(model.server.requests[0].prompt).toContain(outcome);
    expect(model.server.requests[1].prompt.length).toBeLessThan(18_000);
  });

  it('is refused, unsent, for a section that would not fit', async () => {
    const context = planned({ outcome: 'Long words. '.repeat(1500) });
    await expect(revisePlanSection(context, 'outcome', 'Shorter')).rejects.toThrow('by hand');
    expect(model.server.requests).toEqual([]);
  });
});
