import { beforeAll, expect, it } from 'vitest';
import { startPlan } from '@/lib/study/plan/template';
import { studySpecSchema } from '@/lib/study/spec';
import { db } from '../db/client';
import { addUser, addWard, call } from '../testing/clinic';
import { addSmallHospital } from '../testing/small-hospital';
import { WARD_STUDY } from '../testing/ward';
import { createStudy } from './edit-study';

let clinician, hospital, ward;

beforeAll(async () => {
  [hospital, ward] = [(await addSmallHospital()).datasetId, await addWard()];
  clinician = await addUser('Clinician', ['clinician'], hospital);
  await db.grant.create({ data: { datasetId: ward, userId: clinician.id } });
});

async function check(datasetId, answers, { spec = {}, sections = {} } = {}) {
  const start = startPlan('A topic');
  const questions = start.questions.map((each) => ({ ...each, answer: answers[each.id] ?? '' }));
  const plan = { ...start, questions, sections: { ...start.sections, ...sections } };
  const { id } = await createStudy(clinician, {
    datasetId,
    plan,
    spec: studySpecSchema.parse(spec),
  });
  const { checks } = await call(clinician, 'checkPlan', { studyId: id });
  return checks.map(({ verdict, heading, text }) => `${verdict}: ${heading}. ${text}`);
}

const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));
const population = 'Adults discharged from hospital';

it('has nothing to check in a new plan', async () => {
  expect(await check(hospital, {})).toEqual(matching(/^unknown: Nothing to check/));
});

it('counts the plan’s words through the gate: 60 of 300 admissions are followed by another', async () => {
  expect(await check(hospital, { population, outcome: 'Readmission within 30 days' })).toEqual(
    matching(
      /^good: ≈ 2[345]\d patients fit.*age is at least 18/,
      /^good: The outcome can be measured/,
      /^bad: There are too few events.*≈ [567]\d of ≈ (29|30|31)\d /,
    ),
  );
});

it('reads a written section before its answer, and hides a count of none', async () => {
  const sections = { outcome: 'Readmission within 7 days. It is the usual measure.' };
  const checks = await check(
    hospital,
    { population, outcome: 'Readmission within 30 days' },
    { sections },
  );
  expect(checks[2]).toMatch(/^bad: There are too few events to count/);
});

it.each([
  ['Pneumonia within 30 days', /^doubt: The outcome may be measurable.*“Pneumonia”/],
  ['Quality of life', /^bad: Nothing was found/],
  // Two patients have it, so it must read as one that nobody has.
  ['Amyloidosis', /^bad: Nothing was found/],
  ['Readmission', /^doubt: The outcome needs a period/],
])('says what can be made of “%s”', async (outcome, expected) => {
  expect((await check(hospital, { population, outcome }))[1]).toMatch(expected);
});

it('counts the study’s own definitions, once it has them', async () => {
  expect(await check(ward, { outcome: 'Quality of life' }, { spec: WARD_STUDY })).toEqual(
    matching(/^good: ≈ 5[678]\d patients/, /^good: .*Cohort step/, /^good: .*The study has 2\./),
  );
  const spec = { cohort: { criteria: [{ include: 'age >' }] } };
  expect(await check(ward, {}, { spec })).toEqual(matching(/^unknown: .*unfinished/));
});

it('takes a flat file’s column of 0 and 1 as events, and asks about any other', async () => {
  expect((await check(ward, { outcome: 'Status' }))[2]).toMatch(/occurs in ≈ 1[4-7]\d of/);
  expect((await check(ward, { outcome: 'Ward' })).slice(1)).toEqual(
    matching(/^doubt: .*not yet a yes/),
  );
});
