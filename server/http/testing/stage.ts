// The people of who-may.ts, signed in, and one of everything that the author can own.
import { makeSignature } from 'better-auth/crypto';
import { BLANK_LIST } from '@/lib/codes/saved-list';
import { ALL_MET } from '@/lib/review/checklist';
import { KIDNEY_WATCH, POLICY } from '@/lib/skills/testing/policy';
import { auth } from '../../auth/auth';
import { db } from '../../db/client';
import { addStudy, addUser, addWard, call } from '../../testing/clinic';
import { PEOPLE } from './who-may';

/** It is in whatever the author keeps from strangers. */
export const PRIVATE = 'Unpublished';

async function signedIn(actor) {
  const { internalAdapter, secret, authCookies } = await (await auth()).$context;
  const { token } = await internalAdapter.createSession(actor.id);
  const value = encodeURIComponent(`${token}.${await makeSignature(token, secret)}`);
  const bearer = await call(actor, 'createToken', { name: 'Laptop', days: 1 });
  return {
    browser: { cookie: `${authCookies.sessionToken.name}=${value}` },
    client: { authorization: `Bearer ${bearer.secret}` },
  };
}

/** Each signs in and makes a token as a clinician, and only then gets the roles that they keep. */
async function addPeople(datasetId) {
  const people = { nobody: { browser: {}, client: {} } };
  for (const [name, person] of Object.entries(PEOPLE).filter(([, person]) => person)) {
    const actor = await addUser(name, ['clinician'], person.lacksDataset ? undefined : datasetId);
    people[name] = { ...(await signedIn(actor)), actor: { ...actor, roles: person.roles } };
    // Not through setActive, which also ends sessions, tokens and roles: this is the last check.
    const deactivatedAt = person.isDeactivated ? new Date() : null;
    await db.user.update({ where: { id: actor.id }, data: { roles: person.roles, deactivatedAt } });
  }
  return people;
}

async function addSubmittedStudy(people, datasetId) {
  const author = people.author.actor;
  const studyId = await addStudy(author, datasetId, { title: PRIVATE });
  const members = Object.keys(PEOPLE).filter((name) => PEOPLE[name]?.isMember);
  const data = members.map((name) => ({ studyId, userId: people[name].actor.id }));
  await db.studyMember.createMany({ data, skipDuplicates: true });
  return { studyId, submissionId: (await call(author, 'submitProtocol', { studyId })).id };
}

/** Its author has case review. */
async function addApprovedStudy(people, datasetId) {
  const author = people.author.actor;
  const { studyId, submissionId } = await addSubmittedStudy(people, datasetId);
  const decision = { submissionId, status: 'approved', note: PRIVATE, checklist: ALL_MET };
  await call(people.reviewer.actor, 'decideProtocol', decision);

  await call(author, 'requestCaseReview', { studyId, reason: PRIVATE });
  const caseGrantId = (await db.caseGrant.findFirstOrThrow()).id;
  await call(people.admin.actor, 'giveCaseReview', { caseGrantId, days: 1 });
  return studyId;
}

async function addPartsOfStudy(author, studyId) {
  const { spec } = await call(author, 'getStudy', { studyId });
  const asked = { studyId, text: PRIVATE, explanation: null, spec };
  const questionId = (await call(author, 'askQuestion', asked)).id;
  await call(author, 'searchLiterature', { studyId, query: PRIVATE, source: 'pubmed' });
  const content = `PMID- 1\nTI  - ${PRIVATE}`;
  await call(author, 'importPapers', { studyId, fileName: 'papers.nbib', content });

  const written = { studyId, authorName: author.name };
  const comment = await db.comment.create({ data: { ...written, text: PRIVATE } });
  const message = { text: PRIVATE, step: 'plan' };
  const turn = await db.turn.create({ data: { ...written, message, status: 'failed' } });
  const change = { kind: 'passage', passage: 'rationale', before: '', after: PRIVATE };
  const proposal = await db.proposal.create({ data: { turnId: turn.id, change } });
  const ledger = { id: 'call', studyId, userId: author.id, reply: PRIVATE };
  await db.modelCall.create({ data: { ...ledger, agent: 'cohort', model: 'small', messages: [] } });
  await db.clientCall.create({
    data: { ...ledger, actorName: author.name, tool: 'get_study', request: '', refused: false },
  });
  return {
    ...{ questionId, commentId: comment.id, threadId: comment.id, callId: ledger.id },
    ...{ turnId: turn.id, proposalId: proposal.id },
    runId: (await db.question.findFirstOrThrow()).releaseId,
    searchId: (await db.search.findFirstOrThrow()).id,
    importId: (await db.referenceImport.findFirstOrThrow()).id,
  };
}

async function addBelongings(author) {
  const idFrom = async (tool, input) => (await call(author, tool, input)).id;
  const guidelineId = await idFrom('addGuideline', { title: 'Kidney watch', text: POLICY });
  const published = await idFrom('createSkillDraft', { skillDraft: KIDNEY_WATCH, guidelineId });
  const publishing = { draftId: published, revision: 1, skillVersion: 1, note: '' };
  const { name: skillName } = await call(author, 'publishSkillDraft', publishing);
  await db.instructionSkill.create({
    data: { ownerId: author.id, name: skillName, description: PRIVATE, body: PRIVATE, isOn: false },
  });
  return {
    ...{ guidelineId, skillName },
    draftId: await idFrom('createSkillDraft', { skillDraft: { ...KIDNEY_WATCH, title: PRIVATE } }),
    codeListId: await idFrom('createCodeList', { codeList: { ...BLANK_LIST, name: PRIVATE } }),
    tokenId: await idFrom('createToken', { name: PRIVATE, days: 1 }),
  };
}

export async function setStage() {
  const datasetId = await addWard();
  const people = await addPeople(datasetId);
  const { submissionId } = await addSubmittedStudy(people, datasetId);
  const study = { submissionId, studyId: await addApprovedStudy(people, datasetId) };
  const parts = await addPartsOfStudy(people.author.actor, study.studyId);
  const belongings = await addBelongings(people.author.actor);
  // What admins and members do to a person is done to one who is in no other check.
  const { id } = await addUser('Bystander', ['clinician'], datasetId);
  const bystander = { personId: id, userId: id, colleagueId: id };
  return { people, ids: { datasetId, ...study, ...parts, ...belongings, ...bystander } };
}
