import { expect, it } from 'vitest';
import { db } from '../db/client';
import { addStudy, addUser, addWard, call } from '../testing/clinic';

const said = async (person) => (await call(person, 'getHome')).items.map(({ text }) => text);

it('follows a study from person to person, and tells nobody else of it', async () => {
  const admin = await addUser('Admin', ['admin']);
  const datasetId = await addWard();
  expect(await said(admin)).toEqual(['Nobody may study this dataset yet']);

  const author = await addUser('Author', ['clinician', 'reviewer', 'admin'], datasetId);
  const stranger = await addUser('Stranger', ['clinician'], datasetId);
  const studyId = await addStudy(author, datasetId);
  const { id: submissionId } = await call(author, 'submitProtocol', { studyId });
  expect(await said(author)).toEqual(['A protocol is waiting, and nobody may review it']);

  const reviewer = await addUser('Reviewer', ['reviewer']);
  expect(await said(reviewer)).toEqual(['Author submitted a protocol']);
  expect(await said(author)).toEqual([]);

  await call(reviewer, 'commentOnProtocol', { submissionId, sectionId: null, text: 'Who pays?' });
  await call(reviewer, 'decideProtocol', { submissionId, status: 'returned', note: 'See above.' });
  await db.caseGrant.create({ data: { studyId, userId: author.id, reason: 'To check' } });
  expect(await said(author)).toEqual([
    'One unanswered comment on the protocol',
    'The protocol was returned for changes',
  ]);
  expect(await said(admin)).toEqual(['Author asks for case review']);
  for (const person of [reviewer, stranger, { ...author, roles: [] }]) {
    expect(await call(person, 'getHome')).toEqual({ items: [], studies: [], setUp: [] });
  }
});
