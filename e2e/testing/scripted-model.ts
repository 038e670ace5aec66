import { PLAN_SECTION_IDS } from '../../lib/study/plan/plan';
import type { Script } from '../../server/agents/testing/model-server';
import { scriptedAssistant } from './scripted-assistant';

const QUOTED = 'Kidney function and length of stay';

function cohortReply(prompt: string, ageTest: string) {
  if (prompt.endsWith('Only smokers')) {
    return { action: 'decline', explanation: 'Smoking is not recorded.' };
  }
  if (prompt.includes('the elderly') && !prompt.includes('the clinician said')) {
    return { action: 'ask', explanation: 'From what age?', suggestions: ['From 40', 'From 80'] };
  }
  return {
    action: 'edit',
    explanation: 'Older patients, and whether they came back.',
    criteria: [{ label: 'Older patients', action: 'include', expression: ageTest }],
    columns: ['age', 'sex', 'creatinine', 'payer'],
    outcomes: [
      { name: 'came_back', label: 'Readmission', expression: 'readmitted == "within a month"' },
    ],
  };
}

function passageReply(prompt: string) {
  const hasFacts = prompt.includes('{{cohort.patients}}');
  const subject = hasFacts ? 'The cohort of {{cohort.patients}} patients' : 'The study';
  const citation = prompt.includes('99000001') ? ' [PMID 99000001]' : '';
  return { text: `${subject} adds to earlier work${citation}.` };
}

/** Answers each agent for the marked flat file. Its first cohort misspells a column, and it asks who “the elderly” are. */
const scriptedAgent: Script = ({ agent, prompt, isRepair }) =>
  ({
    'plan-questions': {
      title: 'Readmission in older patients',
      questions: [
        {
          about: 'population',
          question: 'Whom should we study?',
          suggestions: ['Older patients', 'Everyone'],
        },
      ],
    },
    'plan-sections': Object.fromEntries(
      PLAN_SECTION_IDS.map((id) => [id, `The proposed ${id} section.`]),
    ),
    // Its first try names a payer that nobody has, so it is told of those that may be shown.
    question: {
      answerable: true,
      population: [`payer == "${isRepair ? 'Public' : 'Nobody’s'}"`],
      measure: 'age',
      explanation: 'The ages of those with a public payer.',
    },
    'plan-revision': { text: 'A return to the clinic.', explanation: 'It names the place.' },
    literature: {
      groups: [
        { role: 'patient', terms: ['older', 'elderly'], mesh: [] },
        { role: 'outcome', terms: ['readmission'], mesh: ['Patient Readmission'] },
        { role: 'input', terms: ['kidney function'], mesh: [] },
      ],
      reason: 'It joins both ideas.',
    },
    evidence: { cells: [{ column: 'input', text: 'Kidney function', quote: QUOTED }] },
    gap: {
      claims: [{ text: 'Kidney function predicts a return.', paper: '99000001', quote: QUOTED }],
      statement: 'Older patients were not studied apart.',
    },
    // Every column is searched for, so that whatever a search could give away reaches a prompt.
    'cohort-search': { searches: ['readmitted', 'payer', 'patient', 'name', 'notes', 'sex'] },
    cohort: cohortReply(prompt, isRepair ? 'age >= 40' : 'agee >= 40'),
    analysis: {
      explanation: 'A quick model without sex.',
      analysis: {
        outcome: 'came_back',
        predictors: ['age', 'creatinine', 'payer'],
        effort: 'quick',
      },
    },
    checklist: { rules: [{ expression: 'age >= 100', reason: 'The very old' }], done: true },
    passage: passageReply(prompt),
    section: { paragraphs: [{ number: 1, text: 'The cohort holds {{1}}.' }], explanation: '' },
    recipe: { explanation: 'There is nothing to add.', variables: [] },
  })[agent] ?? '';

export const scriptedModel: Script = (request) =>
  request.agent === 'assistant' ? scriptedAssistant(request) : scriptedAgent(request);
