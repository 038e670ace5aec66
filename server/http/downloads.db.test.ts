// The handlers that the app's routes call, with real sessions. who-may.db.test.ts covers access.
import { strFromU8, unzipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { readStudyFile } from '@/lib/study/study-file';
import { ALL_MET } from '@/lib/review/checklist';
import { actorOf } from '../auth/auth';
import { readBundle } from '../export/zip';
import { findStudy } from '../studies/find-study';
import { runStudy } from '../studies/runs';
import { addStudy, addWard, call } from '../testing/clinic';
import { PASSWORD, signIn } from '../testing/sign-in';
import { handleTrpc } from '../trpc/handler';
import { download } from './downloads';
import { uploadGuideline } from './guideline-upload';
import { uploadPapers } from './paper-upload';
import { upload } from './upload';

const sessions = { nobody: new Headers() };
const ids = {};

const requestBy = (who, path = '/', init = {}) =>
  new Request(`http://127.0.0.1:3000${path}`, { headers: sessions[who], ...init });
const fetchFile = (who, of, file, id = ids[of]) => download(requestBy(who), { of, id, file });

beforeAll(async () => {
  const datasetId = await addWard();
  const accountOf = (name) => ({ name, email: `${name}@example.org`, password: PASSWORD });
  await call(null, 'createFirstAccount', accountOf('admin'));
  sessions.admin = (await signIn('admin@example.org')).headers;
  const admin = await actorOf(sessions.admin);
  await call(admin, 'setDatasetGrant', { datasetId, userId: admin.id, granted: true });
  for (const role of ['clinician', 'reviewer']) {
    const { id } = await call(admin, 'addPerson', { ...accountOf(role), roles: [role] });
    await call(admin, 'setDatasetGrant', { datasetId, userId: id, granted: true });
    sessions[role] = (await signIn(`${role}@example.org`)).headers;
  }

  const clinician = await actorOf(sessions.clinician);
  ids.study = await addStudy(clinician, datasetId);
  ids.submission = (await call(clinician, 'submitProtocol', { studyId: ids.study })).id;
  const decision = {
    submissionId: ids.submission,
    status: 'approved',
    note: '',
    checklist: ALL_MET,
  };
  await call(await actorOf(sessions.reviewer), 'decideProtocol', decision);
  const study = await findStudy(clinician, ids.study);
  await runStudy(clinician, study, study.spec, {});
});

describe('a download', () => {
  it.each([
    ['study', 'report.docx', 'PK'],
    ['study', 'report.pdf', '%PDF'],
    ['study', 'protocol.docx', 'PK'],
    ['study', 'protocol.pdf', '%PDF'],
    ['study', 'report.md', '# '],
    ['study', 'checklist.docx', 'PK'],
    ['study', 'figures.zip', 'PK'],
    ['study', 'tables.zip', 'PK'],
    ['study', 'rerun.zip', 'PK'],
    ['study', 'study.yaml', 'formatVersion'],
    ['study', 'results.json', '{'],
    ['submission', 'protocol.docx', 'PK'],
  ])('of a %s’s %s is in that format, and is not cached', async (of, file, start) => {
    const response = await fetchFile('clinician', of, file);
    expect(response.headers.get('cache-control')).toBe('no-store');
    expect((await response.text()).slice(0, start.length)).toBe(start);
  });

  it('of the study file reads back as the study', async () => {
    const text = await (await fetchFile('clinician', 'study', 'study.yaml')).text();
    expect(readStudyFile(text)).toMatchObject({
      dataset: 'ward',
      outcomes: { died: 'status == 1' },
    });
  });

  it('of the bundle holds the study and its released results, and no patient’s id', async () => {
    const zip = Buffer.from(
      await (await fetchFile('clinician', 'study', 'rerun.zip')).arrayBuffer(),
    );
    const { spec, first } = readBundle(zip);
    expect(spec).toMatchObject({ seed: 1, outcomes: { died: 'status == 1' } });
    expect(first.results).toEqual(
      await (await fetchFile('clinician', 'study', 'results.json')).json(),
    );
    expect(first.versions.dataset).toMatchObject({ name: 'ward', minimumCell: 11 });
    expect(
      Object.values(unzipSync(zip))
        .map((file) => strFromU8(file))
        .join(),
    ).not.toContain('ZQ-');
  });

  it('has its references in the style asked for', async () => {
    const wanted = { of: 'study', id: ids.study, file: 'report.md' };
    const inStyle = (style) => download(requestBy('clinician', `/?style=${style}`), wanted);
    expect(await (await inStyle('apa')).text()).toContain('TRIPOD+AI (Collins et al., 2024)');
    expect(await (await inStyle('ama')).text()).toContain('TRIPOD+AI.<sup>1</sup>');
    expect((await inStyle('harvard')).status).toBe(400);
  });

  it('with an odd name or id is refused', async () => {
    expect((await fetchFile('clinician', 'study', 'constructor')).status).toBe(404);
    expect((await fetchFile('clinician', 'submission', 'report.pdf')).status).toBe(404);
    expect((await fetchFile('clinician', 'study', 'report.pdf', 'a\0')).status).toBe(400);
  });
});

it.each([
  ['admin', '', 400],
  ['admin', '?name=..%2Fa.csv', 400],
  ['admin', '?name=a.csv', 204],
])('answers an upload by %s with "%s" with %i', async (who, query, status) => {
  const request = requestBy(who, `/${query}`, { method: 'PUT', body: 'id\n1\n' });
  expect((await upload(request, 'a'.repeat(32))).status).toBe(status);
});

it.each([
  ['nobody', {}, 401],
  ['admin', {}, 404],
  ['clinician', { 'content-length': '999999999' }, 413],
  ['clinician', {}, 200],
])('answers a file of references from %s with %j with %i', async (who, headers, status) => {
  const body = 'PMID- 1\nTI  - A title';
  const request = requestBy(who, '/?name=a.nbib', { method: 'PUT', body });
  for (const header of Object.entries(headers)) request.headers.set(...header);
  expect((await uploadPapers(request, ids.study)).status).toBe(status);
  expect(request.bodyUsed).toBe(status === 200);
});

it('refuses a guideline of over 20 MB without reading it', async () => {
  const request = requestBy('clinician', '/?name=a.txt', { method: 'PUT', body: 'Words' });
  request.headers.set('content-length', String(20 * 2 ** 20 + 1));
  expect([(await uploadGuideline(request)).status, request.bodyUsed]).toEqual([413, false]);
});

it.each([
  ['admin', 'getStudy', '{"studyId":"ID"}', 404],
  ['clinician', 'getStudy', '{"studyId":"ID"}', 200],
  ['clinician', 'getStudy', '{"studyId":"\\u0000"}', 400],
  ['clinician', 'getStudy', '{"studyId":', 400],
  ['clinician', 'saveSpec', '{"studyId":"ID","spec":{},"revision":9}', 409],
  ['nobody', 'whoAmI,whoAmI?batch=1', '{}', 400],
  ['clinician', 'constructor', '{}', 404],
])('answers %s’s tRPC call of %s with %s with %i', async (who, name, text, status) => {
  const request = requestBy(who, `/api/trpc/${name}`, {
    method: 'POST',
    body: text.replace('ID', ids.study),
  });
  request.headers.set('content-type', 'application/json');
  const response = await handleTrpc(request);
  expect(response.status).toBe(status);
  // No stack, and nothing that the tool's output does not list.
  expect(await response.text()).not.toMatch(/"stack"|dataset_|cautions/);
});
