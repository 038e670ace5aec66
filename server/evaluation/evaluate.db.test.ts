import { readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { questionTasks } from '@/lib/evaluation/question-tasks';
import { scoreTable } from '@/lib/evaluation/score-table';
import { scoresOf } from '@/lib/evaluation/scores';
import { HOSPITAL, studyOfSelection } from '@/lib/evaluation/task';
import { chooseTasks, TASKS } from '@/lib/evaluation/tasks';
import { MEASURE, questionIn } from '@/lib/questions/question';
import { scriptedModel } from '../agents/testing/scripted';
import { findSource } from '../datasets/harmonise-sources';
import { db } from '../db/client';
import { sealKey } from '../models/configured';
import { httpReply } from '../models/testing/model-server';
import { releaseAgreement } from '../release/agreement';
import { loadDataset } from '../release/dataset';
import { wardlabSucceeds } from '../testing/command-line';
import { extractFrame } from '../vault/cohort/extract';
import { HOSPITAL_NAME, importDatasets } from './datasets';
import { evaluate } from './evaluate';
import { answering, ASK, cohort, DECLINE, EQUIVALENT, NEAR_MISSES } from './testing/answers';
import { recipe, taskNamed } from './testing/answers';

describe('the evaluation', () => {
  const model = scriptedModel();
  let hospital;

  beforeAll(async () => {
    await importDatasets(TASKS);
    hospital = await findSource({ dataset: HOSPITAL_NAME, version: 1 });
  });

  async function run(replies, tasks = Object.keys(replies).map(taskNamed)) {
    model.server.script = answering(replies);
    const results = [];
    for await (const result of evaluate(tasks)) results.push(result);
    return results;
  }

  const notJudged = (wanted, results) =>
    results
      .filter(({ verdict }) => verdict !== wanted)
      .map(({ id, verdict, note }) => [id, verdict, note]);

  it('has questions whose answers are some of their population, but not all', async () => {
    const dataset = { ...(await loadDataset(hospital.id)).stored, stamp: hospital.id };
    for (const { id, reference } of questionTasks().filter(({ withLibrary }) => withLibrary)) {
      const spec = questionIn(studyOfSelection(), reference);
      const frame = await extractFrame(dataset, spec, { names: [MEASURE], outcomes: [MEASURE] });
      expect
        .soft([...frame.columns.get(MEASURE).values], id)
        .toEqual(expect.arrayContaining([0, 1]));
    }
  });

  it('grades questions by depth, with the library and without it', async () => {
    const tasks = chooseTasks({ only: ['questions'], each: 1 });
    model.server.script = ({ prompt }) => {
      const { reference, depth } = tasks.find(({ request }) => prompt.includes(request));
      const measure = depth === 2 ? `not (${reference.measure})` : reference.measure;
      return { answerable: true, explanation: 'Done.', ...reference, measure };
    };
    const results = [];
    for await (const result of evaluate(tasks)) results.push(result);
    // Without the library, an answer that names a skill is sent back.
    expect(results.map(({ depth, withLibrary, verdict }) => [depth, withLibrary, verdict])).toEqual(
      [
        ...[
          [1, true, 'right'],
          [1, false, 'failed'],
        ],
        ...[
          [2, true, 'wrong'],
          [2, false, 'failed'],
        ],
        ...[
          [3, true, 'right'],
          [3, false, 'failed'],
        ],
      ],
    );
    const [first, second] = model.server.requests.map(({ prompt }) => prompt);
    expect([first, second].map((prompt) => prompt.includes('name="skills"'))).toEqual([
      true,
      false,
    ]);
    expect(scoreTable(scoresOf(results))).toMatch(
      /Depth 3\+, with library +1\/1[^]*All questions, no library +0\/3/,
    );
  });

  it('has references that each select their own patients: some, but not all', async () => {
    const dataset = { ...(await loadDataset(hospital.id)).stored, stamp: hospital.id };
    const owners = new Map();
    for (const { id, kind, reference } of TASKS) {
      if (kind === 'harmonising' || !reference) continue;
      const frame = await extractFrame(dataset, studyOfSelection(reference), {
        names: [],
        outcomes: [],
      });
      const ids = [...new Set(Array.from(frame.person, (place) => frame.personIds[place]))].sort();
      expect.soft(ids.length, id).toBeGreaterThanOrEqual(5);
      expect.soft(ids.length, id).toBeLessThan(HOSPITAL.patients * 0.9);
      expect.soft(owners.get(ids.join()), id).toBeUndefined();
      owners.set(ids.join(), id);
    }
    expect(owners.size).toBeGreaterThanOrEqual(60);
  });

  it('gives the references full marks through the real agents, whose prompts hold none', async () => {
    const results = await run({}, TASKS);
    expect(notJudged('right', results)).toEqual([]);
    expect(scoresOf(results).overall).toMatchObject({
      accuracy: { estimate: 1, high: 1 },
      abstentions: { due: 20, right: 20, wrong: 0 },
      repairs: 0,
    });

    const prompts = model.server.requests.map(({ prompt }) => prompt);
    const material = [
      ...new Set(prompts.map((prompt) => prompt.split(/The \w+ asks: /)[0])),
    ].join();
    for (const { id, request, reference, before } of TASKS) {
      expect(material, id).not.toContain(request);
      const tests = (!before && reference?.include) || [];
      const isGivenAway = tests.length > 0 && tests.every((test) => material.includes(test));
      expect.soft(isGivenAway, id).toBe(false);
    }
    expect(Math.max(...prompts.map(({ length }) => length))).toBeLessThan(15_000);
  });

  it('gives full marks to other words for the same patients and columns', async () => {
    expect(notJudged('right', await run(EQUIVALENT))).toEqual([]);
  });

  it('marks near misses wrong', async () => {
    expect(notJudged('wrong', await run(NEAR_MISSES))).toEqual([]);
  });

  it('tells right and wrong abstentions, guesses and failures apart, and counts their cost', async () => {
    const women = (sex) => cohort('patients', null, `${sex} == "F"`, 'not missing(dod)');
    const askingThen =
      (reply) =>
      ({ prompt }) =>
        prompt.includes('clinician said') ? reply : ASK;
    const results = await run({
      'stays-1': ({ isRepair }) => women(isRepair ? 'sex' : 'sexx'),
      'stays-2': DECLINE,
      'stays-3': ASK,
      'stays-4': 'I am only a language model.',
      'stays-5': () => httpReply(401),
      'ambiguous-1': cohort('admissions', null, 'entry.end - entry.time > 10d'),
      'ambiguous-2': askingThen(women('sex')),
      'ambiguous-3': ASK,
      'ambiguous-4': DECLINE,
      'unanswerable-1': cohort('copd', null),
      'unanswerable-2': ASK,
      'unanswerable-3': DECLINE,
      'harmonising-1': DECLINE,
      'harmonising-21': recipe('alcohol', 'number', { south: 'SMOKE' }),
    });
    expect(
      results.map((each) => [
        each.id,
        each.verdict,
        each.abstainedRightly,
        each.calls,
        each.repairs,
      ]),
    ).toEqual([
      ['stays-1', 'right', null, 3, 1],
      ['stays-2', 'abstained', null, 2, 0],
      ['stays-3', 'abstained', null, 2, 0],
      ['stays-4', 'failed', null, 4, 2],
      ['stays-5', 'failed', null, 1, 0],
      ['ambiguous-1', 'guessed', false, 2, 0],
      ['ambiguous-2', 'wrong', true, 4, 0],
      ['ambiguous-3', 'abstained', true, 4, 0],
      ['ambiguous-4', 'abstained', false, 2, 0],
      ['unanswerable-1', 'guessed', false, 2, 0],
      ['unanswerable-2', 'abstained', false, 2, 0],
      ['unanswerable-3', 'right', true, 2, 0],
      ['harmonising-1', 'abstained', null, 1, 0],
      ['harmonising-21', 'guessed', false, 1, 0],
    ]);
    // The server counts 120 tokens for each of the 32 calls. Wilson's interval for 2 of 14 is 4 to 40%.
    expect(scoreTable(scoresOf(results)).split('\n').at(-1).split(/ {2,}/).slice(0, -1)).toEqual([
      'All',
      '2/14',
      '14% (4-40)',
      '1',
      '3',
      '2',
      '3/8',
      '6',
      '3',
      '274',
    ]);
  });

  it('stops, with no score, when the model does not answer', async () => {
    model.server.script = () => httpReply(401);
    const running = evaluate(TASKS);
    await running.next();
    await running.next();
    await expect(running.next()).rejects.toThrow(/not answering.*401/);
  });

  it('runs from the command line, on a stored model, and leaves this store alone', async () => {
    const address = { provider: 'compatible', url: model.server.url };
    const settings = { contextTokens: 8000, timeoutSeconds: 30, onPremises: false };
    const sealedKey = sealKey('a-key-for-the-test', address);
    await db.languageModel.create({
      data: { label: 'Second', name: 'other', sealedKey, ...address, ...settings },
    });
    model.server.script = answering(NEAR_MISSES);
    const sizes = () =>
      Promise.all([db.modelCall, db.release, db.dataset, db.user].map((table) => table.count()));
    const before = await sizes();

    const out = path.join(process.env.WARDLAB_HOME, 'scores.json');
    const args = [
      'eval',
      '--model',
      'second',
      '--only',
      'harmonising-1,harmonising-2',
      '--out',
      out,
    ];
    const { stdout } = await wardlabSucceeds(args, { program: 'dist/cli.mjs' });
    expect(stdout).toMatch(/^harmonising +1\/2 +50% \(9-91\)/m);
    const json = readFileSync(out, 'utf8');
    expect(JSON.parse(json)).toMatchObject({
      complete: true,
      model: { label: 'Second' },
      tasks: [{ verdict: 'right', inputTokens: 100 }, { verdict: 'wrong' }],
    });
    expect(json).not.toContain('a-key');
    expect(model.server.requests[0]).toMatchObject({
      body: { model: 'other' },
      headers: { authorization: 'Bearer a-key-for-the-test' },
    });
    expect(await sizes()).toEqual(before);
  });

  it('compares nothing on data that are not synthetic', async () => {
    await db.dataset.updateMany({ data: { synthetic: false } });
    const spec = studyOfSelection({ entry: 'patients', include: [] });
    const comparing = releaseAgreement(hospital.id, {
      of: 'patients',
      reference: spec,
      answer: spec,
    });
    await expect(comparing).rejects.toThrow('only on synthetic data');
  });
});
