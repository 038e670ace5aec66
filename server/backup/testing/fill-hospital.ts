// What an admin sets up. Every person, patient and paper is invented.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { STANDARD_TEMPLATE } from '@/lib/documents/institution/template';
import { importDataset } from '../../datasets/import-dataset';
import { db } from '../../db/client';
import { obligingModel } from '../../models/testing/obliging-model';
import { addWard, call } from '../../testing/clinic';
import { PASSWORD, signIn } from '../../testing/sign-in';
import { as, jobsEnd, said } from './scribe';

/** Each patient's creatinine, an hour after arriving, and their note. */
const STAYS = [
  [0.9, 'Clinic is booked for Monday.'],
  [1.1, 'Clinic is booked for Tuesday.'],
  [1.3, 'Clinic is booked for Wednesday.'],
  [2.6, 'Clinic is booked for Thursday.'],
  ['', 'Clinic is booked for Friday.'],
];

export async function addPeople() {
  const email = (role) => `${role}@example.org`;
  const first = { name: said('Example admin'), email: email('admin'), password: PASSWORD };
  await call(null, 'createFirstAccount', first);
  const actorOf = (role) =>
    db.user.findUnique({
      where: { email: email(role) },
      select: { id: true, name: true, roles: true },
    });
  const admin = await actorOf('admin');
  async function add(role, roles, password?) {
    const person = { name: said(`Example ${role}`), email: email(role), roles, password };
    await call(admin, 'addPerson', person);
    return actorOf(role);
  }
  const clinician = await add('clinician', ['clinician'], PASSWORD);
  const reviewer = await add('reviewer', ['reviewer'], PASSWORD);
  const colleague = await add('colleague', ['clinician']);
  await signIn(email('clinician'));
  await signIn(email('reviewer'), 'not the right password');
  return { admin, clinician, reviewer, colleague };
}

async function addFiveStays() {
  const each = (line) => STAYS.map((stay, place) => line(place + 1, ...stay));
  const tables = {
    patients: [
      'subject_id,gender,anchor_age,anchor_year,dod',
      ...each((id) => `${id},F,${60 + 3 * id},2150,`),
    ],
    admissions: [
      'subject_id,hadm_id,admittime,dischtime',
      ...each((id) => `${id},${id},2150-03-01 08:00:00,2150-03-02 08:00:00`),
    ],
    labevents: [
      'subject_id,hadm_id,itemid,charttime,storetime,value,valuenum,valueuom',
      ...each((id, value) => `${id},${id},50912,2150-03-01 09:00:00,,,${value},mg/dL`),
    ],
    discharge: [
      'note_id,subject_id,hadm_id,note_type,note_seq,charttime,storetime,text',
      ...each((id, _, note) => `${id}-DS,${id},${id},DS,1,2150-03-02 08:00:00,,${note}`),
    ],
  };
  const folder = path.join(process.env.WARDLAB_HOME, 'five-stays');
  mkdirSync(folder);
  for (const [name, lines] of Object.entries(tables)) {
    writeFileSync(path.join(folder, `${name}.csv`), lines.join('\n'));
  }
  const openReason = said('The five stays are invented');
  return (await importDataset({ path: folder, name: 'five-stays', openReason, admin: null }))
    .datasetId;
}

/** A protected ward with a correction and opt-outs, an open hospital, and one made by a recipe. */
export async function addDatasets({ admin, clinician, colleague }) {
  const [ward, stays] = [await addWard(), await addFiveStays()];
  const onWard = as(admin, { datasetId: ward });
  await onWard('describeDataset', { description: said('Three invented wards') });
  await onWard('editColumn', { table: 'ward', column: 'age', label: said('Age on arrival') });
  const leaving = Array.from({ length: 12 }, (_, place) => `ZQ-${place + 1}`);
  await onWard('changeOptOuts', { listChange: 'add', idLines: leaving.join('\n') });

  const recipe = {
    sources: [{ dataset: 'ward', version: 1, label: 'Wards' }],
    variables: [{ name: said('years_of_age'), type: 'number', from: { Wards: 'age' } }],
  };
  await call(admin, 'startHarmonising', { recipe, name: 'ages' });
  await jobsEnd();

  for (const datasetId of [ward, stays]) {
    for (const { id: userId } of [clinician, colleague]) {
      await call(admin, 'setDatasetGrant', { datasetId, userId, granted: true });
    }
  }
  return { ward, stays };
}

export const API_KEY = 'an-invented-key';

export async function addModelAndTemplate({ admin }, model) {
  const connection = {
    ...{ label: said('Scripted model'), provider: 'compatible', url: model.url, name: 'scripted' },
    ...{ apiKey: API_KEY, contextTokens: 8000, timeoutSeconds: 60, onPremises: true },
  };
  const { id: modelId } = await call(admin, 'saveModel', { connection });
  model.script = obligingModel();
  await call(admin, 'testModel', { modelId });
  await call(admin, 'setDefaultModel', { modelId });

  const letterhead = { ...STANDARD_TEMPLATE.letterhead, name: said('Example Infirmary') };
  const protocolTemplate = { ...STANDARD_TEMPLATE, letterhead };
  await call(admin, 'saveProtocolTemplate', { protocolTemplate, templateRevision: 0 });
}
