import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { answerWords, questionIn } from '@/lib/questions/question';
import { AGREEMENT } from '@/lib/skills/drafts/agreement';
import { KIDNEY_WATCH, patient, POLICY } from '@/lib/skills/testing/policy';
import { checkStudy } from '@/lib/study/check/check';
import { writeStudyFile } from '@/lib/study/study-file';
import { db } from '../db/client';
import { addUser, call, changeSpec, outcomeOf, outcomesOf } from '../testing/clinic';
import { wardlabSucceeds } from '../testing/command-line';
import { addSmallHospital } from '../testing/small-hospital';

let author, colleague, datasetId;

/** The hospital's 240 patients are four each of the ages 30 to 89. */
const olderThan = (name, age) => ({
  ...{ ...KIDNEY_WATCH, name, parts: [], source: 'Our own', expression: `age >= ${age}` },
  patients: [patient(true, { age }, { boundary: 'age' }), patient(false, { age: age - 1 })],
});

async function publish(actor, skillDraft, skillVersion = 1, guidelineId?) {
  const { id: draftId } = await call(actor, 'createSkillDraft', { skillDraft, guidelineId });
  return call(actor, 'publishSkillDraft', { draftId, revision: 1, skillVersion, note: '' });
}

async function studyOf(actor, test, more = {}) {
  const cohort = { entry: 'hospital_admission.first()', criteria: [{ include: test }] };
  const analyses = { table1: { kind: 'describe', variables: ['age'] } };
  const text = JSON.stringify({ title: test, cohort, analyses, ...more });
  const { id: studyId } = await call(actor, 'importStudyFile', { datasetId, text });
  const ask = (name, input = {}) => call(actor, name, { studyId, ...input });
  const spec = async () => (await ask('getStudy')).spec;
  const count = async (given?) =>
    (await ask('previewCohort', { spec: given ?? (await spec()) })).results;
  return { studyId, ask, spec, count };
}

const setOpen = (openReason) =>
  db.dataset.update({ where: { id: datasetId }, data: { openReason } });

beforeAll(async () => {
  ({ datasetId } = await addSmallHospital());
  author = await addUser('Author', ['clinician'], datasetId);
  colleague = await addUser('Colleague', ['clinician'], datasetId);
});

afterEach(() => setOpen(null));

describe('a guideline', () => {
  it('is searched by anyone, and kept once it is cited', async () => {
    const { id: guidelineId } = await call(author, 'addGuideline', {
      title: 'Policy',
      text: POLICY,
    });
    const search = async (query) =>
      (await call(colleague, 'searchGuidelines', { query })).map(({ number }) => number);
    expect(await search('patients aged 65')).toEqual([7, 5]);
    expect(await search('creat 1.5 mg/dL')).toEqual([6]);
    expect(await search("') & !:* the")).toEqual([]);
    expect(await search('!!')).toEqual([]);

    expect(await outcomeOf(call(colleague, 'deleteGuideline', { guidelineId }))).toBe('forbidden');
    await publish(author, KIDNEY_WATCH, 1, guidelineId);
    expect(await outcomeOf(call(author, 'deleteGuideline', { guidelineId }))).toBe('conflict');
    expect((await call(colleague, 'listPublishedSkills')).kidney_watch).toMatchObject({
      source: ['Policy, line 6, line 7.'],
      verifiedWith: { age: 1 },
    });
  });
});

describe('publishing', () => {
  it('verifies again on the server', async () => {
    const wrong = { ...olderThan('wrong', 65), expression: 'age > 65' };
    await expect(publish(author, wrong)).rejects.toThrow('One test patient fails');
  });

  it('is of the revision that was seen, by the draft’s owner', async () => {
    const skillDraft = olderThan('seen', 65);
    const { id: draftId } = await call(author, 'createSkillDraft', { skillDraft });
    await call(author, 'saveSkillDraft', { draftId, skillDraft, revision: 1 });
    const input = { draftId, skillDraft, revision: 1, skillVersion: 1, note: '' };
    for (const name of ['saveSkillDraft', 'publishSkillDraft']) {
      expect(await outcomeOf(call(author, name, input))).toBe('conflict');
      expect(await outcomeOf(call(colleague, name, { ...input, revision: 2 }))).toBe('notFound');
    }
  });

  it('gives a name to one person, even when two ask at once', async () => {
    const outcomes = await outcomesOf(
      ...[author, colleague].map((actor) => publish(actor, olderThan('raced', 65))),
    );
    expect(outcomes).toEqual(['accepted', expect.stringMatching(/conflict|forbidden/)]);
  });

  it('protects the skills that rest on it', async () => {
    await publish(author, olderThan('base', 65));
    await publish(colleague, { ...olderThan('built_on', 65), expression: 'base' });
    await expect(publish(author, olderThan('base', 70), 2)).rejects.toThrow(
      '"built_on" would fail',
    );
    await expect(
      publish(author, { ...olderThan('base', 65), expression: 'built_on' }, 2),
    ).rejects.toThrow('circle');
    expect(await outcomeOf(publish(colleague, olderThan('base', 65), 2))).toBe('forbidden');
    expect(await outcomeOf(call(author, 'withdrawSkill', { skillName: 'base' }))).toBe('conflict');

    const skillFiles = await call(author, 'exportSkill', {
      skillName: 'built_on',
      skillVersion: 1,
    });
    expect(await call(author, 'importSkills', { skillFiles })).toMatchObject([
      { path: 'built-on/SKILL.md', became: 'draft' },
      { path: 'base/SKILL.md', became: 'draft' },
    ]);
  });
});

it('keeps an approved study’s meaning through a new version and a withdrawal, here and from its file', async () => {
  await publish(author, olderThan('elderly', 65));
  const study = await studyOf(colleague, 'elderly');
  const { id: submissionId } = await study.ask('submitProtocol');
  const { document } = await db.submission.update({
    where: { id: submissionId },
    data: { status: 'approved' },
  });
  expect(JSON.stringify(document)).toContain('Not built in. Defined as: age >= 65.');

  await publish(author, olderThan('elderly', 80), 2);
  await changeSpec(colleague, study.studyId, { title: 'Saved again' });
  expect(await study.count()).toMatchObject({ precision: 'exact', cohort: { patients: 100 } });
  const later = await studyOf(author, 'elderly');
  expect(await call(author, 'listStudiesUsingSkill', { skillName: 'elderly' })).toMatchObject({
    studies: [{ id: later.studyId, version: 2 }],
    others: 1,
  });

  const spec = await study.spec();
  const passedOff = { elderly: { ...spec.localSkills.elderly, expression: 'age >= 80' } };
  const results = await study.count({ ...spec, localSkills: passedOff });
  expect(results.precision).toBe('approximate');
  expect(results.cohort.patients).toBeLessThan(70);

  await call(author, 'withdrawSkill', { skillName: 'elderly' });
  expect(await call(author, 'listPublishedSkills')).not.toHaveProperty('elderly');
  const [file, out] = ['study.yaml', 'out'].map((name) =>
    path.join(process.env.WARDLAB_HOME, name),
  );
  writeFileSync(file, writeStudyFile(spec));
  await wardlabSucceeds(['run', file, '--out', out, '--only', 'results']);
  expect(JSON.parse(readFileSync(path.join(out, 'results.json'), 'utf8')).cohort.patients).toBe(
    100,
  );
});

describe('agreement', () => {
  async function compare(reference, age = 65) {
    const study = await studyOf(author, 'true', { outcomes: { back: 'readmission' } });
    const { id: draftId } = await call(author, 'createSkillDraft', {
      skillDraft: olderThan('tried', age),
    });
    const { results } = await study.ask('compareSkillDraft', { draftId, reference });
    return { precision: results.precision, ...results.analyses[AGREEMENT].variables[AGREEMENT] };
  }

  it('is counted exactly on open data', async () => {
    await setOpen('Invented');
    const levels = { 'Both yes': 80, 'Both no': 140, 'Only the skill says yes': 20 };
    expect((await compare('age >= 70')).levels).toEqual(levels);
    expect((await compare('if(age >= 70, 1, 0)')).levels).toEqual(levels);
  });

  it('never shows the four patients who differ on protected data, or an outcome', async () => {
    const { precision, levels = {} } = await compare('age >= 66');
    expect(precision).toBe('approximate');
    expect(levels['Only the skill says yes'] ?? null).toBeNull();
    await expect(compare('back')).rejects.toThrow('outcome of this study');
    await expect(compare('agee > 1')).rejects.toThrow('Correct the reference');
    await expect(compare('sex')).rejects.toThrow('another kind of answer');
  });
});

describe('a question', () => {
  async function answer(population, measure?) {
    const study = await studyOf(author, 'true');
    const spec = questionIn(await study.spec(), {
      entry: 'hospital_admission.first()',
      population,
      measure,
    });
    await study.ask('askQuestion', { text: 'How many?', explanation: null, spec });
    const [kept] = await study.ask('listQuestions');
    return answerWords(
      kept.results,
      checkStudy(kept.spec, (await study.ask('getStudy')).mapping).reading,
    );
  }

  it('is answered from published and built-in skills', async () => {
    await publish(author, olderThan('retired', 60));
    await setOpen('Invented');
    // Of the ages 60 to 89, those that come back are 62, 66 and so on to 86.
    expect((await answer(['retired'], 'readmission')).headline).toMatch(
      /^28 of 120 .* \(23\.3%\)$/,
    );
    expect((await answer(['retired'], 'age')).headline).toMatch(/^Median 74\.5 years, in 120/);
    expect((await answer(['retired'])).headline).toMatch(/^120 /);
    expect(await answer([], 'if(retired, age >= 75, null)')).toMatchObject({
      headline: expect.stringMatching(/^60 of 120/),
      notes: expect.arrayContaining([expect.stringContaining('unknown for 120 of the 240')]),
    });
  });

  it('gives no figure for a few patients', async () => {
    expect((await answer(['age == 89'], 'retired')).headline).toMatch(/^Too few/);
    expect((await answer([], 'age == 89')).headline).toMatch(/^Hidden/);
  });
});
