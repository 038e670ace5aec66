import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { scoreText } from '@/lib/checklist/rule';
import { csvOf, plantedRows } from '@/lib/checklist/testing/planted';
import { runsOf } from '@/lib/documents/prose';
import { plainText } from '@/lib/present/prediction/finding';
import { importDataset } from '../datasets/import-dataset';
import { db } from '../db/client';
import { MCP_TOOLS } from '../mcp/tool-list';
import { findStudy } from '../studies/find-study';
import { runStudy } from '../studies/runs';
import { addStudy, addUser, call, changeSpec } from '../testing/clinic';
import { inTurn } from './testing/model-server';
import { scriptedModel } from './testing/scripted';

const predictors = ['age', 'pulse', 'confused', 'ward', 'sodium', 'sex'];
const card = { kind: 'checklist', outcome: 'died', predictors, maxRules: 4 };
const STUDY = { cohort: {}, outcomes: { died: 'status == 1' }, analyses: { card } };
const rules = (...expressions) =>
  expressions.map((expression) => ({ expression, reason: 'Known' }));

const model = scriptedModel();
let clinician, datasetId;

async function study({ isApproved = true, ...changes } = {}) {
  const studyId = await addStudy(clinician, datasetId, { ...STUDY, ...changes });
  const { spec } = await call(clinician, 'getStudy', { studyId });
  const submission = { number: 1, mappingVersion: 1, document: {}, submitterName: 'Clinician' };
  if (isApproved) {
    await db.submission.create({ data: { ...submission, studyId, spec, status: 'approved' } });
  }
  return { studyId, spec, analysis: 'card' };
}

async function run(studyId) {
  const found = await findStudy(clinician, studyId);
  await runStudy(clinician, found, found.spec, {});
  return (await call(clinician, 'getResults', { studyId })).results.analyses;
}

const propose = (asked) => call(clinician, 'proposeChecklistRules', { ...asked, request: 'Rules' });

beforeAll(async () => {
  const rows = plantedRows(2000).map(({ event, ...row }, at) => {
    return { ...row, ward: at < 6 ? 'Zebra unit' : row.ward, status: Number(event) };
  });
  const file = path.join(process.env.WARDLAB_HOME, 'planted.csv');
  writeFileSync(file, csvOf(rows));
  ({ datasetId } = await importDataset({
    path: file,
    name: 'ward',
    openReason: null,
    admin: null,
  }));
  clinician = await addUser('Clinician', ['clinician'], datasetId);
});

describe('a model', () => {
  it('proposes, is refused, refines, and never sees a rare label or the test set', async () => {
    model.server.script = inTurn(
      { rules: rules('heart_rate >= 110') },
      { rules: rules('sodium < 135', 'age >= 100', 'pulse >= 110') },
      { rules: rules('age >= 65'), veto: rules('ward == "Medical"'), done: true },
    );
    const asked = await study();
    const { analysis, explanation } = await propose(asked);

    const [first, repair, second] = model.server.requests.map(({ prompt }) => prompt);
    expect(model.server.requests).toHaveLength(3);
    expect(first).toContain('"Cardiac", "Medical", "Surgical"');
    expect(repair).toContain('“heart_rate” is not among the checklist’s predictors');
    expect(second).toContain('sodium < 135: Refused. It is not clearly commoner');
    expect(second).toContain('age >= 100: Refused. It is too rare');
    expect(second).toContain('pulse >= 110: On the card.');
    expect([first, repair, second].join()).not.toContain('Zebra');
    expect(explanation).toContain('proposed four rules, and vetoed one rule');

    expect(explanation).toContain('the checks refused two proposals');

    const { studyId } = asked;
    const released = await db.release.findMany({ where: { studyId } });
    expect(released.map(({ kind }) => kind)).toEqual(Array(3).fill('checklist'));
    await changeSpec(clinician, studyId, { analyses: { card: analysis } });
    const { card: result } = await run(studyId);
    const fromModel = result.rules.filter(({ source }) => source === 'model');
    expect(fromModel).not.toEqual([]);
    expect(['Age ≥ 65', 'Pulse ≥ 110']).toEqual(
      expect.arrayContaining(fromModel.map(({ text }) => text)),
    );
    expect(result.rules.map(({ expression }) => expression).join()).not.toContain('"Medical"');
    expect(result.testLooks).toBe(1);
  });

  it('is given no figure before approval, and nor is the page', async () => {
    model.server.script = inTurn({ rules: rules('age >= 65') });
    const asked = await study({ isApproved: false });
    expect((await propose(asked)).explanation).toContain('once the protocol is approved');
    expect(model.server.requests).toHaveLength(1);
    expect(model.server.requests[0].prompt).not.toMatch(/AUROC|Medical|cut-offs from/);
    expect((await call(clinician, 'draftChecklist', asked)).draft).toEqual({
      withheld: expect.stringContaining('no current approval'),
    });
  });

  it('can draft over MCP, which is no look at the test set', async () => {
    const { studyId } = await study();
    const context = { call: (name, input) => call(clinician, name, input) };
    const draft = await MCP_TOOLS.get('draft_checklist').invoke(
      { studyId, analysis: 'card' },
      context,
    );
    expect(draft.rules).toHaveLength(4);
    expect(draft).not.toHaveProperty('test');
  });
});

describe('a run', () => {
  it('can be repeated from the card’s expressions, counts each look, and is reported', async () => {
    await db.dataset.update({ where: { id: datasetId }, data: { openReason: 'Synthetic' } });
    const { studyId } = await study({ seed: 2 });
    const { card: first } = await run(studyId);
    const pinned = first.rules.map(({ expression }) => expression);
    const quick = { kind: 'prediction', outcome: 'died', predictors, effort: 'quick' };
    await changeSpec(clinician, studyId, {
      variables: { points: scoreText(pinned) },
      analyses: {
        card: { ...card, pinned, compareWith: ['points'] },
        best: { ...quick, models: ['logistic'] },
      },
    });
    const { card: again, best } = await run(studyId);

    expect([first.testLooks, again.testLooks, best.testLooks]).toEqual([1, 2, 1]);
    expect(again.test).toEqual(first.test);
    const [regression, rival, points] = again.comparisons;
    expect(regression.auroc.estimate).toBeGreaterThan(0.7);
    expect(rival.auroc).toEqual(best.best.test.auroc);
    expect(points.auroc).toEqual(first.test.auroc);
    expect(points.difference.estimate).toBe(0);

    const { sections } = await call(clinician, 'getReport', { studyId });
    const text = sections.flatMap(({ blocks }) => blocks.flatMap(runsOf).map(plainText)).join('\n');
    for (const words of ['A checklist of four rules', 'Pulse ≥ 110', 'after AgentScore']) {
      expect(text).toContain(words);
    }
    expect(text).toContain('2 different checklists have been tried');
    expect(text).not.toContain('complete cases');
  });
});
