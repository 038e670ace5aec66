import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { currentStage } from '@/lib/draft/state';
import { emptySections } from '@/lib/study/plan/template';
import { ALL_MET } from '@/lib/review/checklist';
import { db } from '../../db/client';
import { startWorker } from '../../jobs/worker';
import { startPubMedServer } from '../../literature/testing/pubmed-server';
import { httpReply } from '../../models/testing/model-server';
import { analysisHandler } from '../../studies/runs';
import {
  addUser,
  addWard,
  call,
  changeSpec,
  eventually,
  outcomeOf,
  outcomesOf,
} from '../../testing/clinic';
import { gate } from '../assistant/testing/talk';
import { scriptedModel } from '../testing/scripted';
import { draftHandler } from './job';
import { wakeDrafts } from './wake';

const QUOTE = 'Kidney function and length of stay';
const cohortOf = (expression) => ({
  action: 'edit',
  explanation: 'Adults, and whether they died.',
  criteria: [{ label: 'Who', action: 'include', expression }],
  columns: ['age', 'ward'],
  outcomes: [{ name: 'died', label: 'Death', expression: 'status == 1' }],
});
const REPLIES = {
  'plan-questions': {
    title: 'Death on the ward',
    questions: [{ question: 'Why?', suggestions: ['To plan'] }],
  },
  'plan-sections': { ...emptySections(), question: 'Which adults die?', design: 'A cohort.' },
  literature: { groups: [{ role: 'outcome', terms: ['death'], mesh: [] }], reason: 'The outcome.' },
  evidence: { cells: [{ column: 'input', text: 'Kidney function', quote: QUOTE }] },
  gap: {
    claims: [{ text: 'Kidneys matter.', paper: '99000001', quote: QUOTE }],
    statement: 'Wards are unstudied.',
  },
  'cohort-search': { searches: ['status'] },
  cohort: cohortOf('age >= 18'),
  analysis: {
    explanation: 'It asks what goes with death.',
    analysis: { kind: 'association', model: 'logistic', outcome: 'died', terms: ['age'] },
  },
  passage: { text: 'It matters.' },
};

const model = scriptedModel();
let pubmed, datasetId, clinician, reviewer, studyId;

const script = (replies) =>
  (model.server.script = (request) => {
    const reply = { ...REPLIES, ...replies }[request.agent];
    return typeof reply === 'function' ? reply(request) : reply;
  });
const invoke = (name, input = {}) => call(clinician, name, { studyId, ...input });
const draft = async () => (await invoke('getDraft')).draft;
const asked = (agent) => model.server.requests.filter((request) => request.agent === agent).length;
const jobsOf = (kind) => db.job.count({ where: { studyId, kind } });

/** Does the study's waiting job as a worker would, without waiting for the queue's next poll. */
async function work(kind = 'draft') {
  const [job] = await db.job.updateManyAndReturn({
    where: { studyId, kind, status: 'queued' },
    data: { status: 'running' },
  });
  await (kind === 'draft' ? draftHandler : analysisHandler)
    .run(job, {})
    .catch(async ({ message }) => {
      const data = { status: 'failed', message };
      await db.job.updateMany({ where: { id: job.id, status: 'running' }, data });
    });
  return draft();
}
const start = () => invoke('startDraft').then(() => work());
const carryOn = (reply?) => invoke('continueDraft', { reply }).then(() => work());
const wake = () => wakeDrafts().then(() => work());

beforeAll(async () => {
  pubmed = await startPubMedServer();
  datasetId = await addWard();
  clinician = await addUser('Clinician', ['clinician'], datasetId);
  reviewer = await addUser('Reviewer', ['reviewer']);
});
afterAll(() => pubmed.close());

beforeEach(async () => {
  vi.stubEnv('WARDLAB_PUBMED_URL', pubmed.url);
  pubmed.intercept = (_, response) => Boolean(response.writeHead(403).end());
  script({});
  await db.studyDraft.deleteMany();
  await db.pubMedAnswer.deleteMany();
  studyId = (await call(clinician, 'createStudy', { datasetId, topic: 'Who dies on the ward?' }))
    .id;
});

it('goes from a sentence to a protocol, waits for approval, and then writes the report', async () => {
  pubmed.intercept = null;
  expect(await start()).toMatchObject({ stop: { kind: 'review' }, job: { status: 'done' } });
  const study = await invoke('getStudy');
  expect(study).toMatchObject({
    title: 'Death on the ward',
    plan: { sections: { design: 'A cohort.' }, questions: [{ answer: '' }] },
    passages: { rationale: 'It matters.', benefits: 'It matters.' },
    submissions: [],
  });
  expect(Object.values(study.spec.analyses).map(({ kind }) => kind)).toEqual([
    'describe',
    'association',
  ]);
  const kept = await db.reference.findMany({ where: { studyId, decision: 'kept' } });
  expect(kept.map(({ id }) => id).sort()).toEqual(['99000001', '99000002']);
  expect(JSON.stringify(await invoke('getProtocolDraft'))).toContain('Wards are unstudied');

  expect(await outcomeOf(invoke('continueDraft', { reply: { to: 'review' } }))).toBe('forbidden');
  const { id: submissionId } = await invoke('submitProtocol');
  expect(await carryOn()).toMatchObject({ stop: { kind: 'review' } });
  expect(await jobsOf('analysis')).toBe(0);

  await call(reviewer, 'decideProtocol', {
    submissionId,
    status: 'approved',
    note: '',
    checklist: ALL_MET,
  });
  await Promise.all([wakeDrafts(), wakeDrafts()]);
  expect(await work()).toMatchObject({ stop: { kind: 'run' } });
  await wakeDrafts();
  expect(await jobsOf('draft')).toBe(3);

  // A person who cancels the analysis does not find it started again.
  await invoke('cancelRun');
  expect((await wake()).job.message).toMatch(/run again. It was cancelled/);
  await carryOn();
  await work('analysis');
  script({ passage: { text: 'It covers {{cohort.patients}} patients.' } });
  expect(currentStage(await wake())).toBeUndefined();
  expect(JSON.stringify(await invoke('getReport'))).toMatch(/It covers .*570/);
});

describe('resuming', () => {
  it('goes on in another worker from the stage that was cut short', async () => {
    script({ cohort: () => new Promise(() => {}) });
    await invoke('startDraft');
    const stopFirst = await startWorker({ draft: draftHandler });
    await eventually(() => expect(asked('cohort')).toBe(1));
    await stopFirst();
    expect(await draft()).toMatchObject({ job: { status: 'queued' }, stop: null });

    script({});
    onTestFinished(await startWorker({ draft: draftHandler }));
    await eventually(async () => expect((await draft()).stop).toEqual({ kind: 'review' }));
    expect(['plan-sections', 'literature', 'cohort'].map(asked)).toEqual([1, 1, 2]);
    expect(await invoke('listPlanVersions')).toHaveLength(2);
  });

  it('writes nothing twice when it died between saving a stage and recording it', async () => {
    await start();
    const before = await invoke('getStudy');
    const state = { userId: clinician.id, ended: {}, stop: null, answers: [] };
    await db.studyDraft.update({ where: { studyId }, data: { state } });
    model.server.requests.length = 0;
    expect((await carryOn()).ended).toMatchObject({
      plan: { how: 'left' },
      cohort: { how: 'left' },
    });
    expect(model.server.requests).toEqual([]);
    expect((await invoke('getStudy')).spec).toEqual(before.spec);
  });

  it('stops when the model fails, but skips what a study can do without', async () => {
    script({ cohort: () => httpReply(401), passage: 'Not JSON.' });
    const stopped = await start();
    expect(stopped.job).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('401'),
    });
    expect(stopped.job.message).not.toContain('Nothing in the study has changed');
    expect(stopped.ended).toMatchObject({
      papers: { how: 'skipped', cautions: [expect.stringContaining('PubMed')] },
      evidence: { how: 'skipped' },
    });

    script({ passage: 'Not JSON.' });
    const { stop, ended } = await carryOn();
    expect([stop.kind, ended.protocol.cautions.length]).toEqual(['review', 2]);
  });

  it('saves nothing once it is paused, and has one job at a time', async () => {
    const { passed, open } = gate();
    script({ 'plan-sections': () => passed.then(() => REPLIES['plan-sections']) });
    expect(await outcomesOf(invoke('startDraft'), invoke('startDraft'))).toEqual([
      'accepted',
      'conflict',
    ]);
    const working = work();
    await eventually(() => expect(asked('plan-sections')).toBe(1));
    await invoke('pauseDraft');
    open();
    expect(await working).toMatchObject({ job: { status: 'cancelled' } });
    expect(await invoke('listPlanVersions')).toHaveLength(1);
    await invoke('endDraft');
    expect(await draft()).toBeNull();
  });
});

describe('a person decides', () => {
  it('what unclear words mean, what to use instead, and whether few events will do', async () => {
    script({
      cohort: { action: 'ask', explanation: 'How old?', suggestions: ['Over 85', 'Adults'] },
    });
    expect((await start()).stop).toEqual({
      kind: 'question',
      text: 'How old?',
      suggestions: ['Over 85', 'Adults'],
    });

    script({ cohort: { action: 'decline', explanation: 'Frailty is not recorded.' } });
    const { stop } = await carryOn({ to: 'question', asked: 'How old?', answer: 'The frail' });
    expect(stop).toEqual({ kind: 'unanswerable', text: 'Frailty is not recorded.' });

    script({
      cohort: { ...cohortOf('age > 88'), explanation: 'About 4321 patients are over 88.' },
    });
    const short = await carryOn({ to: stop.kind, asked: stop.text, answer: 'Use the oldest' });
    expect(model.server.requests.findLast(({ agent }) => agent === 'cohort').prompt).toMatch(
      /The frail[^]*Use the oldest/,
    );
    expect(short.stop.kind).toBe('shortfall');
    expect(short.ended.cohort.cautions[0]).toMatch(/^The model typed 4321 itself/);
    expect((await carryOn({ to: 'shortfall' })).stop).toEqual({ kind: 'review' });
  });

  it('what the cohort is, if they write one while the model does', async () => {
    const criteria = [{ include: 'age >= 50' }];
    script({
      cohort: () =>
        changeSpec(clinician, studyId, { cohort: { criteria } }).then(() => REPLIES.cohort),
    });
    const { ended, job } = await start();
    expect((await invoke('getStudy')).spec.cohort.criteria).toEqual(criteria);
    expect([ended.cohort.how, job.message]).toEqual([
      'left',
      expect.stringContaining('Add an outcome'),
    ]);
  });

  it('when to run on open data, which needs no approval', async () => {
    await db.dataset.updateMany({ data: { openReason: 'Synthetic' } });
    onTestFinished(() => db.dataset.updateMany({ data: { openReason: null } }));
    expect((await start()).stop).toEqual({ kind: 'review' });
    expect((await carryOn({ to: 'review' })).stop).toEqual({ kind: 'run' });
    expect(await jobsOf('analysis')).toBe(1);
  });
});

it('says that it needs a model, and starts nothing without one', async () => {
  vi.stubEnv('WARDLAB_MODEL_URL', '');
  vi.stubEnv('WARDLAB_MODEL', '');
  await expect(invoke('startDraft')).rejects.toThrow('No language model is connected');
  expect(await invoke('getDraft')).toMatchObject({ draft: null, model: { why: 'none' } });
});
