import { beforeAll, describe, expect, it, vi } from 'vitest';
import { studySpecSchema } from '@/lib/study/spec';
import { mimicMapping } from '@/lib/study/testing/mimic-mapping';
import { DatasetSearch } from '../../codes/dataset-search';
import { mappingOf } from '../../datasets/catalogue';
import { inTurn } from '../../models/testing/model-server';
import { addSmallHospital } from '../../testing/small-hospital';
import { proposeCohort } from './cohort';
import { agentContext, ICU_STUDY } from '../testing/contexts';
import { scriptedModel } from '../testing/scripted';

const model = scriptedModel();
const STUDY = studySpecSchema.parse({
  cohort: { entry: 'admissions', criteria: [{ label: 'Adults', include: 'age >= 18' }] },
});
let hospital;

beforeAll(async () => {
  const version = await addSmallHospital();
  hospital = { datasetVersionId: version.id, mapping: mappingOf(version), spec: STUDY };
});

const edit = (parts) => ({ action: 'edit', explanation: 'As asked.', ...parts });
const including = (expression) => edit({ criteria: [{ action: 'include', expression }] });
const DECLINED = { action: 'decline', explanation: 'It is not recorded.' };
const ASKED = { action: 'ask', explanation: 'How old?', suggestions: ['Over 65', 'Over 80'] };
const lastPrompt = () => model.server.requests.at(-1).prompt;

/** The model asks for `searches`, and then gives `replies` in turn. */
async function propose({ request = 'Do it', searches = [], context, ...options }, ...replies) {
  const next = inTurn(...replies);
  model.server.script = (asked) => (asked.agent === 'cohort-search' ? { searches } : next(asked));
  const steps = [];
  const proposal = await proposeCohort(agentContext({ ...hospital, ...context }), request, {
    ...options,
    onStep: (step) => void steps.push(step),
  });
  const problems = steps.flatMap((step) => step.problems ?? []);
  return { ...proposal, steps, problems };
}

describe('searching', () => {
  it('finds a code by its name, uses it, and says what it is', async () => {
    const expression = 'diagnoses_icd.codes("icd10:J18*").exists()';
    const { spec, steps, explanation } = await propose(
      { searches: ['Community pneumonia'] },
      including(expression),
    );
    expect(spec.cohort.criteria).toEqual([...STUDY.cohort.criteria, { include: expression }]);
    expect(steps.map(({ summary }) => summary)).toEqual([
      'Searched for “community pneumonia”: nothing found.',
      'Searched for “community”: nothing found.',
      'Searched for “pneumonia”: 2 found.',
    ]);
    expect(lastPrompt()).toMatch(
      /diagnoses_icd\.codes\("icd10:J189"\): Pneumonia, ≈ 1[123]\d patients/,
    );
    expect(explanation).toBe('As asked. Codes used: icd10:J18* (codes such as Pneumonia).');
  });

  it('finds concepts, skills and categories, by their synonyms too', async () => {
    await propose({ searches: ['HTN', 'charlson', 'elective'] }, DECLINED);
    expect(lastPrompt()).toContain('hypertension: hypertension diagnosis, condition rows');
    expect(lastPrompt()).toContain('charlson: a skill.');
    expect(lastPrompt()).toMatch(/admission_type of admissions.*values "ELECTIVE", "URGENT"/);
  });

  it('shows no rare code or category, and no hypertension for hypotension', async () => {
    const searches = ['amyloidosis', 'E85', 'language', 'hypotension'];
    const guess = including('entry.language == "Manx"');
    const { steps } = await propose({ searches }, guess, DECLINED);
    expect(steps.slice(0, 4).map(({ found }) => found.length)).toEqual([0, 0, 1, 0]);
    expect(lastPrompt() + JSON.stringify(steps)).not.toMatch(/Cornish|E851|Neuropathic/);
  });

  it('may go on twice more, and no further', async () => {
    const more = (word) => ({ action: 'search', searches: [word] });
    const { steps } = await propose({}, more('asthma'), more('gout'), more('mumps'), DECLINED);
    expect(steps.map((step) => step.query ?? step.problems[0])).toEqual([
      'asthma',
      'gout',
      expect.stringContaining('no more searches'),
    ]);
  });
});

describe('a code that no search returned', () => {
  it.each([
    'diagnoses_icd.codes("icd10:I10").exists()',
    'diagnoses_icd.codes("J*").exists()',
    'diagnoses_icd.codes("icd9:J189").exists()',
    'diagnoses_icd.codes("icd10:J18").exists()',
    'diagnoses_icd.where(icd_code in ["J189", "I10"]).exists()',
    'prescriptions.codes("Warfarin").exists()',
    'entry.admission_type == "elective"',
    'sex == "female"',
    'entry.subject_id == 7',
  ])('is sent back: %s', async (expression) => {
    const request = { request: 'Elective female patients', searches: ['pneumonia'] };
    const { answerable, problems } = await propose(request, including(expression), DECLINED);
    expect(answerable).toBe(false);
    expect(problems).toEqual([expect.stringContaining('No search returned')]);
  });

  it('is never proposed, however the model insists', async () => {
    const guess = including('diagnoses_icd.codes("I10").exists()');
    await expect(propose({}, guess)).rejects.toThrow('after 3 tries');
  });

  it('is sent back with what the column holds, though the clinician misspelt it first', async () => {
    const { problems, answerable } = await propose(
      { request: 'Type is "elective"' },
      including('entry.admission_type == "elective"'),
      including('entry.admission_type == "ELECTIVE"'),
    );
    expect(problems).toEqual([expect.stringContaining('"ELECTIVE", "URGENT"')]);
    expect(answerable).toBe(true);
  });

  it('passes if it is words, and Wardlab’s own search finds them', async () => {
    const test = 'sex == "F" and prescriptions.codes("metoprolol*").exists()';
    const { steps } = await propose({}, including(test));
    expect(steps.map(({ kind }) => kind)).toEqual(['search', 'search']);
  });

  const rare = including('diagnoses_icd.codes("icd10:E85*").exists()');
  it.each([
    ['typed it', { request: 'Anyone with E85' }],
    ['gave it in an answer', { answers: [{ question: 'Which?', answer: 'E84-E86' }] }],
    [
      'has it in the study',
      { context: { spec: { ...STUDY, variables: { a: rare.criteria[0].expression } } } },
    ],
    [
      'has it in a code list',
      { context: { spec: { ...STUDY, codeLists: { a: { codes: ['E85*'] } } } } },
    ],
  ])('passes if the clinician %s', async (_, options) => {
    expect(await propose(options, rare)).toMatchObject({ answerable: true, problems: [] });
  });

  it('does not pass for being in a model’s rewording or question', async () => {
    const answers = [{ question: 'E85?', answer: 'The second' }];
    const { problems } = await propose(
      { request: 'E85', typed: 'Amyloid', answers },
      rare,
      DECLINED,
    );
    expect(problems).toHaveLength(1);
  });
});

describe('when it cannot simply answer', () => {
  it('says that the data cannot', async () => {
    expect(await propose({}, DECLINED)).toMatchObject({
      spec: STUDY,
      answerable: false,
      question: null,
      explanation: 'It is not recorded.',
    });
  });

  it('asks, with answers to pick from, and is then told the reply', async () => {
    const { question, spec } = await propose({}, { ...ASKED, suggestions: [] }, ASKED);
    expect([question, spec]).toEqual([{ text: 'How old?', suggestions: ASKED.suggestions }, STUDY]);
    await propose({ answers: [{ question: question.text, answer: 'Over 80' }] }, DECLINED);
    expect(lastPrompt()).toContain('Asked "How old?", the clinician said: Over 80');
  });

  it.each([{ mayAsk: false }, { answers: Array(3).fill({ question: 'Q', answer: 'A' }) }])(
    'may not ask with %j',
    async (options) => {
      const { question, answerable } = await propose(options, ASKED, including('age > 65'));
      expect([question, answerable]).toEqual([null, true]);
    },
  );

  it('refuses an overlong request without sending it', async () => {
    await expect(propose({ request: 'x'.repeat(4001) })).rejects.toThrow('Shorten');
    expect(model.server.requests).toEqual([]);
  });
});

describe('an edit', () => {
  const context = { mapping: mimicMapping(), spec: ICU_STUDY };

  it.each([
    ['an unknown name', 'x', 'creatnine.last().value', '«creatnine»'],
    ['a look at the future', 'x', 'icustays.after(7d).exists()', 'Variable "x"'],
    ['an identifier', 'x', 'entry.subject_id', 'identifier'],
    ['an outcome’s name', 'Readmitted', 'age', 'also called'],
  ])('is sent back for %s', async (_, name, expression, problem) => {
    const faulty = edit({ variables: [{ name, expression }] });
    const { spec, steps } = await propose({ context }, faulty, edit({}));
    expect(spec).toEqual(ICU_STUDY);
    expect(steps).toMatchObject([{ kind: 'repair' }]);
    expect(model.server.requests.at(-1).messages.at(-1).content).toContain(problem);
  });

  it('must give a blank study its entry', async () => {
    const blank = { context: { spec: studySpecSchema.parse({}) } };
    const { problems } = await propose(blank, including('age > 65'), edit({ entry: 'admissions' }));
    expect(problems).toEqual([expect.stringContaining('Choose what one entry')]);
  });

  it('leaves alone what the clinician has not finished', async () => {
    const criteria = [{ include: 'age > 1' }, { include: 'age >' }];
    const spec = { ...STUDY, cohort: { entry: 'admissions', criteria }, variables: { a: 'nope' } };
    const proposal = await propose({ context: { spec } }, edit({ removeCriteria: [1] }));
    expect(proposal.spec).toEqual({ ...spec, cohort: { ...spec.cohort, criteria: [criteria[1]] } });
  });

  it('names what it removes, and keeps an analysis that it has upset', async () => {
    const extra = { kind: 'describe', variables: ['last_creatinine'] };
    const odds = { kind: 'association', model: 'logistic', outcome: 'readmitted', terms: ['age'] };
    const spec = { ...ICU_STUDY, analyses: { table1: ICU_STUDY.analyses.table1, extra, odds } };
    const outcomes = [{ name: 'readmitted', expression: 'if(age > 50, "a", "b")' }];
    const proposal = await propose(
      { context: { ...context, spec } },
      edit({ remove: ['last_creatinine'], outcomes }),
    );
    expect(Object.keys(proposal.spec.analyses)).toEqual(['table1', 'odds']);
    expect(proposal.explanation).toMatch(
      /removes “Last creatinine \(mg\/dL\)” and the analysis “extra”.*“odds” will need attention/,
    );
  });

  it('fits 8,000 tokens with all of MIMIC-IV, a long study, full searches and a repair', async () => {
    const line = `diagnoses_icd.codes("icd10:J189"): ${'long name '.repeat(8)}`;
    const findings = Array(30).fill({ kind: 'code', label: '', line, codes: [] });
    const find = vi.spyOn(DatasetSearch.prototype, 'find').mockResolvedValue({ findings, more: 9 });
    const hours = Array.from({ length: 200 }, (_, place) => place + 1);
    const variables = Object.fromEntries([
      ...hours.map((hour) => [`sodium_${hour}`, `sodium.before(${hour}h).mean()`]),
      ['acid', 'lactate.before(6h).max()'],
    ]);
    const spec = { ...ICU_STUDY, variables: { ...ICU_STUDY.variables, ...variables } };
    const changes = [
      { name: 'acid', expression: 'lactate.before(12h).max()' },
      { name: 'sodium_150', expression: 'sodium.before(1h).min()' },
    ];
    const request = `Widen the lactate window. ${'Please. '.repeat(240)}`;
    const proposal = await propose(
      { request, searches: [...'abcdefghij'], context: { ...context, spec } },
      edit({ variables: changes, explanation: 'Why. '.repeat(700) }),
      edit({ variables: changes.slice(0, 1) }),
    );
    find.mockRestore();

    expect(proposal.problems).toEqual([expect.stringContaining('sodium.before(150h).mean()')]);
    expect(proposal.spec).toEqual({
      ...spec,
      variables: { ...spec.variables, acid: changes[0].expression },
    });
    for (const { messages } of model.server.requests) {
      expect(messages.map(({ content }) => content).join('').length).toBeLessThanOrEqual(18_000);
    }
    for (const { name } of context.mapping.concepts) expect(lastPrompt()).toContain(name);
    expect(lastPrompt()).toContain('Table icustays');
  });
});
