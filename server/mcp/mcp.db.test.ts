import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { ALL_MET } from '@/lib/review/checklist';
import { db } from '../db/client';
import { startWorker } from '../jobs/worker';
import { startPubMedServer } from '../literature/testing/pubmed-server';
import { analysisHandler } from '../studies/runs';
import { addStudy, addUser, addWard, call, outcomeOf } from '../testing/clinic';
import { startWardlab } from '../testing/command-line';
import { WARD_STUDY } from '../testing/ward';
import { connectOverHttp, connectOverStdio, serveMcp } from './testing/clients';
import { listTools } from './tool-list';

let datasetId, ann, admin, reviewer, http, pubmed;
let tokenCount = 0;

const newToken = (owner = ann, name = `Token ${++tokenCount}`) =>
  call(owner, 'createToken', { name, days: 30 });
const connect = async (owner = ann) => connectOverHttp(http.url, (await newToken(owner)).secret);

function post(headers, body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' })) {
  const usual = {
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  };
  return fetch(http.url, { method: 'POST', body, headers: { ...usual, ...headers } });
}
const bearing = ({ secret }) => ({ authorization: `Bearer ${secret}` });

const SAMPLES = {
  ...{ planRevision: '1.1', sections: {}, query: 'sepsis', specRevision: 1, spec: WARD_STUDY },
  ...{ passage: 'rationale', text: 'Words.', table: 'ward', column: 'age', analysis: 'card' },
  ...{ paperId: '1', paperIds: ['1'], cells: [], claims: [], statement: '' },
  ...{ question: 'How many?', population: [] },
};

/** Each tool that has this argument, with a maker of valid input for it. */
function toolsTaking(wanted) {
  const taking = listTools().filter(({ inputSchema }) => inputSchema.properties[wanted]);
  return taking.map(({ name, inputSchema: { properties, required } }) => ({
    name,
    input: (given) =>
      Object.fromEntries(
        Object.keys(properties)
          .filter((field) => required.includes(field) || field in given)
          .map((field) => [field, given[field] ?? SAMPLES[field]]),
      ),
  }));
}

beforeAll(async () => {
  datasetId = await addWard();
  ann = await addUser('Ann', ['clinician', 'reviewer', 'admin'], datasetId);
  admin = await addUser('Admin', ['admin']);
  reviewer = await addUser('Reviewer', ['reviewer']);
  [http, pubmed] = await Promise.all([serveMcp(), startPubMedServer()]);
  vi.stubEnv('WARDLAB_PUBMED_URL', pubmed.url);
});

afterAll(async () => {
  http.close();
  await pubmed.close();
});

it('runs a study from plan to report, with the reviewer approving elsewhere', async () => {
  const stopWorker = await startWorker({ analysis: analysisHandler });
  const { client, use, refusal } = await connectOverHttp(
    http.url,
    (await newToken(ann, 'Laptop')).secret,
  );
  try {
    expect(client.getInstructions()).toContain('Only a human reviewer can approve');
    const [guide] = (await client.listResources()).resources;
    expect((await client.readResource(guide)).contents[0].text).toBe(await use('read_guide'));
    expect((await use('list_datasets')).datasets).toMatchObject([{ access: 'protected' }]);
    const { table, columns } = await use('describe_dataset', { datasetId });
    expect(columns).toMatchObject([{ closed: 'identifier' }, { name: 'age' }, {}, {}]);
    const wards = await use('profile_column', { datasetId, table, column: 'ward' });
    expect(wards.distribution.levels.map(({ value }) => value)).toContain('Birch');
    await use('profile_column', { datasetId, table, column: 'id' });

    const study = await use('create_study', { datasetId, topic: 'Who dies on the ward?' });
    const { studyId, planRevision, specRevision } = study;
    await use('save_plan', { studyId, planRevision, sections: { question: 'Does age foretell?' } });
    await use('search_literature', { studyId, query: 'death[tiab]' });
    const { papers } = await use('read_papers', { studyId, paperIds: ['99000002'] });
    expect(JSON.stringify(papers)).toContain('Few models reported calibration');
    await use('keep_papers', { studyId, keep: ['99000002'] });
    const [paperId, quote] = ['99000002', 'Few models reported calibration'];
    const row = (text) => ({ studyId, paperId, cells: [{ column: 'findings', text, quote }] });
    expect(await refusal('save_evidence', row('Only 12% did'))).toContain('12');
    await use('save_evidence', row('Calibration is seldom given'));
    const gap = (quote) => ({
      studyId,
      claims: [{ text: 'Calibration is neglected.', sources: [{ paperId, quote }] }],
      statement: 'Wards were not studied.',
    });
    expect(await refusal('save_gap', gap(''))).toContain('Nothing was saved');
    await use('save_gap', gap(quote));
    expect(await refusal('save_gap', gap(quote))).toContain('has changed since you read it');
    expect((await use('list_papers', { studyId })).gap).toContain('neglected. [PMID 99000002]');

    const saved = await use('save_spec', { studyId, specRevision, spec: WARD_STUDY });
    expect(saved).toMatchObject({ mayRun: false, readsAs: { criteria: ['age is at least 18'] } });
    expect(await use('preview_cohort', { studyId })).toMatchObject({ precision: 'approximate' });
    expect((await use('check_plan', { studyId })).checks).toHaveLength(3);
    const rationale = 'Few models report calibration [PMID 99000002].';
    await use('save_passage', { studyId, passage: 'rationale', text: rationale });
    const protocol = await use('get_protocol', { studyId });
    expect(protocol).toContain('Does age foretell?');
    expect(protocol).toContain('Wards were not studied [1].');
    expect(protocol).toContain('An AI assistant outside Wardlab');
    expect(protocol).not.toContain('uses no language model');

    await use('submit_protocol', { studyId });
    expect(await refusal('start_run', { studyId })).toContain('needs an approved protocol');
    const [{ id: submissionId, submitterName }] = await call(reviewer, 'listSubmissions');
    expect(submitterName).toBe('Ann (token “Laptop”)');
    const decision = { submissionId, status: 'approved', note: 'Sound.', checklist: ALL_MET };
    await expect(use('decideProtocol', decision)).rejects.toThrow('no such tool');
    await call(reviewer, 'decideProtocol', decision);
    const { review } = await use('get_study', { studyId });
    expect(review).toMatchObject({ status: 'approved', mayRun: true, decisionNote: 'Sound.' });

    await use('start_run', { studyId });
    expect(await use('wait_for_run', { studyId, seconds: 50 })).toMatchObject({ status: 'done' });
    const { facts, cohort } = await use('get_results', { studyId });
    expect(cohort.patients).toBe(570);
    expect(facts).toContain('{{cohort.patients}} Distinct patients in the cohort: 570');
    const passage = { studyId, passage: 'interpretation' };
    expect(await refusal('save_passage', { ...passage, text: 'Its AUROC was 0.99.' })).toContain(
      'You typed the number 0.99',
    );
    await use('save_passage', { ...passage, text: 'We studied {{cohort.patients}} adults.' });

    const pages = [await use('get_report', { studyId })];
    for (let next; (next = /fromSection "(.*)"/.exec(pages.at(-1)));) {
      pages.push(await use('get_report', { studyId, fromSection: next[1] }));
    }
    expect(pages.join('')).toContain('We studied 570 adults.');
    const [uri] = /wardlab:\S+report\.docx/.exec(pages[0]);
    const [{ blob }] = (await client.readResource({ uri })).contents;
    expect(Buffer.from(blob, 'base64').toString('latin1')).toMatch(/^PK.*word\/document\.xml/s);

    const calls = await call(ann, 'listStudyClientCalls', { studyId });
    expect(calls.at(-1)).toMatchObject({ tool: 'create_study', actorName: submitterName });
    const { id: callId } = calls.find(({ tool }) => tool === 'get_protocol');
    expect((await call(ann, 'getClientCall', { callId })).reply).toBe(protocol);
    expect(JSON.stringify(await db.clientCall.findMany())).not.toContain('ZQ-');
    expect(await call(admin, 'readAuditLog')).toContainEqual(
      expect.objectContaining({ action: 'Submitted a protocol', actorName: submitterName }),
    );
  } finally {
    await stopWorker();
  }
});

it('explains a mistake, and saves nothing over a fault or over another’s change', async () => {
  const { use, refusal } = await connect();
  const studyId = await addStudy(ann, datasetId);
  const before = await use('get_study', { studyId });
  const save = (spec, specRevision = 1) => refusal('save_spec', { studyId, specRevision, spec });

  expect(await save({ variables: { years: 'agee' } })).toMatch(/Did you mean "age".*«agee»/);
  expect(await save({ cohort: { criteria: ['adult'] } })).toContain('spec.cohort.criteria.0');
  expect(await save(WARD_STUDY, 7)).toContain('has changed since you read it');
  expect(await refusal('save_plan', { studyId, planRevision: '9.9', sections: {} })).toContain(
    'has changed since you read it',
  );
  const cited = { studyId, passage: 'rationale', text: 'It is known [PMID 1].' };
  expect(await refusal('save_passage', cited)).toContain('not among the papers kept');
  expect(await refusal('get_study', { study_id: studyId })).toContain('study_id');
  expect(await refusal('get_study', { studyId: 'a\0b' })).toContain('invisible');
  expect(await use('get_study', { studyId })).toEqual(before);
});

it('answers a side question through the gate, and keeps it for the study’s members', async () => {
  const { use, refusal } = await connect();
  const studyId = await addStudy(ann, datasetId);
  const asked = { studyId, question: 'How many adults are on Ash?', population: ['age >= 18'] };
  const reply = await use('ask_question', { ...asked, measure: 'ward == "Ash"' });
  const [{ text, authorName, results }] = await call(ann, 'listQuestions', { studyId });
  expect([text, authorName]).toEqual([asked.question, expect.stringContaining('token')]);
  expect(reply).toMatchObject({ precision: 'approximate' });
  expect(reply.answer).toContain(String(results.analyses.answer.variables.measured.levels.true));
  expect(reply.readsAs.join()).toMatch(/age is at least 18/i);
  expect(await refusal('ask_question', { ...asked, measure: 'agee' })).toContain('Did you mean');
  expect(await refusal('ask_question', { ...asked, population: [''] })).toContain('empty');
});

it('refuses another person’s study, and leaves no trace in its ledger', async () => {
  const studyId = await addStudy(ann, datasetId);
  await (await connect()).use('get_study', { studyId });
  const bob = await addUser('Bob', ['clinician', 'reviewer', 'admin'], datasetId);
  const { client, use, refusal } = await connect(bob);
  expect(await refusal('get_study', { studyId })).toContain('no such study among yours');
  const file = { uri: `wardlab://studies/${studyId}/study.yaml` };
  await expect(client.readResource(file)).rejects.toThrow('no such study among yours');
  expect(await use('list_studies')).toEqual({ studies: [] });

  const calls = await call(ann, 'listStudyClientCalls', { studyId });
  expect(calls).toMatchObject([{ tool: 'get_study', refused: false }]);
  expect(await outcomeOf(call(bob, 'getClientCall', { callId: calls[0].id }))).toBe('notFound');
});

it('keeps a dataset that is for on-premises models from a token, until an admin vouches for it', async () => {
  const token = await newToken();
  const studyId = await addStudy(ann, datasetId);
  const { client, use, refusal } = await connectOverHttp(http.url, token.secret);
  const stranger = await connect(await addUser('Stranger', ['clinician']));
  await db.dataset.update({ where: { id: datasetId }, data: { onPremisesOnly: true } });
  try {
    expect(await use('list_datasets')).toEqual({ datasets: [] });
    expect(await use('list_studies')).toEqual({ studies: [] });
    const naming = [...toolsTaking('studyId'), ...toolsTaking('datasetId')];
    for (const { name, input } of naming) {
      const given = input({ studyId, datasetId, topic: 'Deaths' });
      expect(await refusal(name, given), name).toContain('premises');
      expect(await stranger.refusal(name, given), name).toMatch(/no such (study|dataset)/i);
    }
    const file = { uri: `wardlab://studies/${studyId}/study.yaml` };
    await expect(client.readResource(file)).rejects.toThrow('premises');

    await call(admin, 'setTokenPremises', { tokenId: token.id, onPremises: true });
    expect((await client.readResource(file)).contents[0].text).toContain(WARD_STUDY.title);
    expect((await use('list_datasets')).datasets).toHaveLength(1);
  } finally {
    await db.dataset.update({ where: { id: datasetId }, data: { onPremisesOnly: false } });
  }
});

describe('a token', () => {
  it('is kept only as a hash, and shows when it was last used', async () => {
    const token = await newToken();
    const listed = async () => (await call(ann, 'listMyTokens')).find(({ id }) => id === token.id);
    expect(await listed()).toMatchObject({ lastUsedAt: null, expired: false });
    expect((await post(bearing(token))).status).toBe(200);
    expect((await listed()).lastUsedAt).not.toBeNull();
    const stored = [await db.accessToken.findMany(), await db.auditEvent.findMany()];
    expect(JSON.stringify(stored)).not.toContain(token.secret.slice(8));
  });

  it('is revoked by its owner or an admin, and by nobody else', async () => {
    const [first, second] = [await newToken(), await newToken()];
    const stranger = await addUser('Stranger', ['clinician']);
    const revoke = (actor, tool, { id }) => outcomeOf(call(actor, tool, { tokenId: id }));
    expect(await revoke(stranger, 'revokeMyToken', first)).toBe('notFound');
    const { use } = await connectOverHttp(http.url, first.secret);
    await use('list_studies');

    await revoke(ann, 'revokeMyToken', first);
    await revoke(admin, 'revokeToken', second);
    await expect(use('list_studies')).rejects.toMatchObject({ code: 401 });
    expect((await post(bearing(second))).status).toBe(401);
    const [latest] = await call(admin, 'readAuditLog');
    expect(latest).toMatchObject({ actorName: 'Admin', action: 'Revoked a token' });
  });

  it('gets no answer to a call during which it was revoked', async () => {
    const token = await newToken();
    const { refusal } = await connectOverHttp(http.url, token.secret);
    const studyId = await addStudy(ann, datasetId);
    pubmed.intercept = (_, response) => {
      pubmed.intercept = null;
      call(ann, 'revokeMyToken', { tokenId: token.id }).then(() => response.writeHead(400).end());
      return true;
    };
    expect(await refusal('search_literature', { studyId, query: 'renal' })).toContain('revoked');
  });

  it('expires', async () => {
    const token = await newToken();
    await db.accessToken.update({ where: { id: token.id }, data: { expiresAt: new Date() } });
    const response = await post(bearing(token));
    expect(response.status).toBe(401);
    expect((await response.json()).error.message).toContain('expired on');
  });

  it('ends for good when its owner stops being a clinician', async () => {
    const leaver = await addUser('Leaver', ['clinician']);
    const token = await newToken(leaver);
    for (const roles of [[], ['clinician']]) {
      await call(admin, 'setRoles', { personId: leaver.id, roles });
      expect((await post(bearing(token))).status).toBe(401);
    }
  });
});

it('turns away over HTTP what it should not read', async () => {
  const token = bearing(await newToken());
  const statusOf = async (...request) => (await post(...request)).status;
  const unsigned = await post({});
  expect([unsigned.status, unsigned.headers.get('www-authenticate')]).toEqual([
    401,
    'Bearer realm="Wardlab"',
  ]);
  expect(await statusOf({ ...token, origin: 'https://elsewhere.example' })).toBe(403);
  expect(await statusOf({ ...token, origin: 'http://localhost:3000' })).toBe(200);
  expect(await statusOf(token, JSON.stringify('x'.repeat(2 ** 21)))).toBe(413);
  for (const body of ['{', '[]', 'null', '{}']) expect(await statusOf(token, body), body).toBe(400);
  expect((await fetch(http.url, { headers: token })).status).toBe(405);
});

describe('wardlab mcp', () => {
  it('acts as a token’s owner until the moment that it is revoked', async () => {
    const token = await newToken();
    const studyId = await addStudy(ann, datasetId);
    const { client, use, refusal } = await connectOverStdio({ WARDLAB_TOKEN: token.secret });
    try {
      expect((await use('get_study', { studyId })).spec.title).toBe(WARD_STUDY.title);
      await call(ann, 'revokeMyToken', { tokenId: token.id });
      expect(await refusal('get_study', { studyId })).toContain('revoked');
      await expect(client.listTools()).rejects.toThrow('revoked');
    } finally {
      await client.close();
    }
  });

  it('with no token is the command line, which runs its own studies with no app', async () => {
    const { client, use, refusal } = await connectOverStdio({});
    try {
      expect(await use('list_studies')).toEqual({ studies: [] });
      const { studyId, specRevision } = await use('create_study', { datasetId, topic: 'Ages' });
      const spec = { analyses: { table1: { kind: 'describe', variables: ['age'] } } };
      await use('save_spec', { studyId, specRevision, spec });
      expect(await refusal('start_run', { studyId })).toContain('needs an approved protocol');
      await call(admin, 'setDatasetPolicy', { datasetId, openReason: 'Invented', minimumCell: 11 });
      await use('start_run', { studyId });
      expect(await use('wait_for_run', { studyId, seconds: 50 })).toMatchObject({ status: 'done' });
      expect((await use('get_results', { studyId })).cohort.patients).toBe(600);
      expect(await use('get_report', { studyId })).toContain('600');
    } finally {
      await client.close();
    }
  });

  it('does not take an empty token for no token', async () => {
    const { ended } = startWardlab(['mcp'], {
      env: { WARDLAB_TOKEN: '' },
      program: 'dist/cli.mjs',
    });
    expect(await ended).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('is empty'),
    });
  });
});
