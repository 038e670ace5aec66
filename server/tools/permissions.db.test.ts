// Every table here is drawn from the registry, so a new tool is covered as soon as it is listed.
import { beforeAll, describe, expect, it } from 'vitest';
import { PERSON_ROLES } from '@/lib/people/roles';
import { db } from '../db/client';
import { addStudy, addUser, addWard, allTools, call, outcomeOf } from '../testing/clinic';

const names = Object.keys(allTools);
const fieldsOf = (name) => Object.keys(allTools[name].input.shape ?? {});
const needing = (permission) => names.filter((name) => allTools[name].permission === permission);
const taking = (field) => names.filter((name) => fieldsOf(name).includes(field));

let samples, owner, datasetId;

/** Valid input, so that only permission stands in the way. */
function inputFor(name, changes = {}) {
  const values = { ...samples, ...changes };
  const entries = fieldsOf(name).map((field) => {
    expect(values, `${name} needs a sample of ${field}`).toHaveProperty(field);
    return [field, values[field]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

async function expectAll(toolNames, actor, expected, changes = {}) {
  expect(toolNames).not.toEqual([]);
  for (const name of toolNames) {
    expect.soft(await outcomeOf(call(actor, name, inputFor(name, changes))), name).toBe(expected);
  }
}

beforeAll(async () => {
  datasetId = await addWard();
  owner = await addUser('Owner', ['clinician'], datasetId);
  const studyId = await addStudy(owner, datasetId);
  const { spec, plan, revision, planVersion } = await call(owner, 'getStudy', { studyId });
  const submission = await call(owner, 'submitProtocol', { studyId });
  samples = {
    ...{ studyId, spec, revision, plan, origin: 'edited', base: planVersion, topic: 'Deaths' },
    ...{ passage: 'rationale', text: 'title: Words', previous: '', request: 'Adults' },
    ...{ query: 'sepsis' },
    ...{ submissionId: submission.id, sectionId: null, status: 'approved', note: '' },
    ...{ datasetId, openReason: null, minimumCell: 11, userId: owner.id, granted: true },
    ...{ uploadId: 'a'.repeat(32), name: 'Other', personColumn: 'id', jobId: 'none' },
    ...{ email: 'other@example.org', password: 'long enough to pass' },
    ...{ personId: owner.id, roles: ['clinician'] },
  };
  for (const area of Object.values(import.meta.glob('./testing/*-samples.ts', { eager: true }))) {
    samples = { ...(await area.default({ ...samples, owner })), ...samples };
  }
});

describe('roles', () => {
  it('are not needed for these tools alone', () => {
    expect(needing('anyone')).toEqual(['whoAmI', 'createFirstAccount', 'choosePassword']);
    expect(needing('signedIn')).toEqual([
      'getHome',
      'listNotifications',
      'markNotificationsRead',
      'getSubmission',
      'getDecisionLetter',
      'commentOnProtocol',
    ]);
  });

  it('turn away the signed-out', async () => {
    const guarded = names.filter((name) => !needing('anyone').includes(name));
    await expectAll(guarded, null, 'signedOut');
  });

  it.each(PERSON_ROLES)('turn away someone with every role but %s', async (role) => {
    const roles = PERSON_ROLES.filter((other) => other !== role);
    await expectAll(needing(role), { ...owner, roles }, 'forbidden');
  });

  it('keep people and policy for admins', () => {
    const fields = ['personId', 'userId', 'roles', 'openReason', 'uploadId'];
    expect(needing('admin')).toEqual(expect.arrayContaining(fields.flatMap(taking)));
  });
});

describe('a study', () => {
  const ofProtocol = taking('submissionId').filter((name) => needing('signedIn').includes(name));

  it('is hidden from a colleague who is not on it, whatever other roles they hold', async () => {
    const colleague = await addUser('Colleague', PERSON_ROLES, datasetId);
    await expectAll(taking('studyId'), colleague, 'notFound');
    await expectAll(ofProtocol, { ...colleague, roles: ['clinician', 'admin'] }, 'notFound');
    expect(await call(colleague, 'listStudies')).toEqual([]);
  });

  it('is hidden from its owner once the dataset is withdrawn, and back when it is granted', async () => {
    const admin = await addUser('Admin', ['admin']);
    const grant = { datasetId, userId: owner.id };
    const starting = taking('datasetId').filter((name) => needing('clinician').includes(name));

    await call(admin, 'setDatasetGrant', { ...grant, granted: false });
    await expectAll([...taking('studyId'), ...ofProtocol, ...starting], owner, 'notFound');
    expect(await call(owner, 'listStudies')).toEqual([]);
    expect(await call(owner, 'listGrantedDatasets')).toEqual([]);

    await call(admin, 'setDatasetGrant', { ...grant, granted: true });
    await expectAll(['getStudy', ...ofProtocol], owner, 'accepted');
  });

  it('keeps its protocol from a member who is no longer a clinician', async () => {
    await expectAll(ofProtocol, { ...owner, roles: [] }, 'notFound');
  });
});

describe('the example', () => {
  let example;

  beforeAll(async () => {
    example = { studyId: await addStudy(owner, datasetId) };
    await db.study.update({ where: { id: example.studyId }, data: { example: true } });
  });

  it('cannot be changed, even by its owner', async () => {
    const changing = taking('studyId').filter(
      (name) => allTools[name].effect === 'changes' && name !== 'copyStudy',
    );
    for (const name of changing) {
      await expect(call(owner, name, inputFor(name, example)), name).rejects.toThrow(
        'The example cannot be changed',
      );
    }
  });

  it('can be read and copied by those granted its dataset, and by nobody else', async () => {
    const visitor = await addUser('Visitor', ['clinician'], datasetId);
    await expectAll(['getStudy', 'getProtocolDraft'], visitor, 'accepted', example);
    const copy = await call(visitor, 'copyStudy', example);
    await expectAll(['saveSpec'], visitor, 'accepted', { studyId: copy.id });
    await expectAll(taking('studyId'), await addUser('Other', ['clinician']), 'notFound', example);
  });
});

it.each([
  ['a NUL', 'a\0b'],
  ['half a character', 'a\ud83d'],
])('refuses %s in any text of any tool', async (_, odd) => {
  const everyRole = { ...owner, roles: PERSON_ROLES };
  for (const name of names) {
    for (const field of fieldsOf(name)) {
      const calling = call(everyRole, name, inputFor(name, { [field]: odd }));
      await expect(calling, name).rejects.toThrow(`${field}: holds an invisible or broken`);
    }
  }
});

it('meets no fault in any tool when its ids are unknown or its input is of the wrong kind', async () => {
  const everyRole = { ...owner, roles: PERSON_ROLES };
  const ids = Object.keys(samples).filter((field) => field.endsWith('Id'));
  const unknown = Object.fromEntries(ids.map((field) => [field, 'f'.repeat(32)]));
  for (const name of names) {
    for (const input of [inputFor(name, unknown), null, 'text', [], {}]) {
      expect.soft(await outcomeOf(call(everyRole, name, input)), name).not.toMatch(/^fault/);
    }
  }
});
