// What is under way at a kill. `prepare` gives a way to start it, and to check it afterwards.
import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { WARD_STUDY, wardCsv } from '../../../server/testing/ward';
import { holdAtWrite, holdVault, holdVaultAtFirstRows } from './holds';
import { eventually } from './site';

const EDITORS = 3;
const OPEN = 'Invented for a test';

const unique = () => randomBytes(16).toString('hex');

async function upload(site) {
  const uploadId = unique();
  const file = { method: 'PUT', body: wardCsv() };
  expect((await site.request(`uploads/${uploadId}?name=ward.csv`, file)).status).toBe(204);
  return { uploadId, name: `ward-${uploadId.slice(0, 8)}`, openReason: OPEN };
}

/** An unused variable gives each study a key of its own, so that no earlier answer is reused. */
async function addStudy(site, datasetId) {
  const text = JSON.stringify({ ...WARD_STUDY, variables: { [`unused_${unique()}`]: 'age' } });
  return (await site.call('importStudyFile', { datasetId, text })).id;
}

async function figuresOf(site, studyId) {
  const { cohort, analyses } = (await site.call('getResults', { studyId })).results;
  return { cohort, analyses };
}

async function versionsOf(site, name) {
  const versions = `SELECT schema, "datasetId" FROM "DatasetVersion"
    JOIN "Dataset" ON "Dataset".id = "datasetId" WHERE name = $1`;
  return site.query('app', versions, [name]);
}

async function rowsIn(site, schema) {
  const tables = 'SELECT tablename FROM pg_tables WHERE schemaname = $1';
  const [{ tablename }] = await site.query('vault', tables, [schema]);
  return site.query('vault', `SELECT * FROM "${schema}"."${tablename}" AS t ORDER BY t::text`);
}

export async function importWard(site) {
  const request = await upload(site);
  await site.finished((await site.call('startImport', request)).id);
  return (await versionsOf(site, request.name))[0];
}

/** An import and a run that nothing disturbs, for the others to be compared with. */
export async function undisturbed(site) {
  const { schema, datasetId } = await importWard(site);
  const studyId = await addStudy(site, datasetId);
  await site.finished((await site.call('startRun', { studyId })).id);
  const [rows, figures] = [await rowsIn(site, schema), await figuresOf(site, studyId)];
  expect(rows).toHaveLength(600);
  expect(figures.analyses.model).not.toHaveProperty('withheld');
  return { datasetId, rows, figures };
}

async function expectNothingLeftOver(site) {
  const listed = await site.query('app', 'SELECT schema FROM "DatasetVersion"');
  const stored = `SELECT nspname AS schema FROM pg_namespace WHERE starts_with(nspname, 'dataset_')`;
  expect(new Set(await site.query('vault', stored))).toEqual(new Set(listed));
  expect(readdirSync(site.folder('uploads'))).toEqual([]);
}

async function anImport(site, expected) {
  const request = await upload(site);
  return {
    hold: () => (site.cluster ? holdAtWrite(site, 'DatasetVersion') : holdVaultAtFirstRows(site)),
    start: async () => (await site.call('startImport', request)).id,
    async check() {
      const versions = await versionsOf(site, request.name);
      expect(versions).toHaveLength(1);
      expect(await rowsIn(site, versions[0].schema)).toEqual(expected.rows);
      const events = await site.call('readAuditLog');
      expect(events.filter(({ detail }) => detail.includes(request.name))).toHaveLength(1);
      await eventually(() => expectNothingLeftOver(site));
    },
  };
}

async function anAnalysis(site, expected) {
  const studyId = await addStudy(site, expected.datasetId);
  return {
    hold: () => (site.cluster ? holdAtWrite(site, 'Release') : holdVault(site)),
    start: async () => (await site.call('startRun', { studyId })).id,
    async check() {
      expect(await figuresOf(site, studyId)).toEqual(expected.figures);
    },
  };
}

/** Saves a passage again and again, each time with the next number, until a save fails. */
function editor(site, studyId) {
  const textOf = (number) => (number ? `Save ${number}` : '');
  const save = (number) => {
    const [previous, text] = [textOf(number - 1), textOf(number)];
    return site.call('savePassage', { studyId, passage: 'rationale', text, previous });
  };
  let acknowledged = 0;
  let isTyping = true;
  let typing;

  async function type() {
    for (; isTyping; acknowledged++) await save(acknowledged + 1);
  }

  return {
    saves: () => acknowledged,
    start: () => void (typing = type().catch((error) => error)),
    async check() {
      isTyping = false;
      const failure = await typing;
      // With no status, the app was not there to answer.
      if (failure?.status) expect(failure.message).toContain('The database stopped answering');

      const { rationale = '' } = (await site.call('getStudy', { studyId })).passages;
      const unanswered = failure ? [textOf(acknowledged + 1)] : [];
      expect([textOf(acknowledged), ...unanswered]).toContain(rationale);
      const latest = `SELECT writing FROM "WritingVersion" WHERE "studyId" = $1 ORDER BY number DESC`;
      const [version] = await site.query('app', latest, [studyId]);
      expect(version?.writing.passages.rationale ?? '', 'Its history').toBe(rationale);
      // Trying again is safe, whether or not the unanswered save was kept.
      await save(acknowledged + 1);
    },
  };
}

async function anEdit(site, expected) {
  const editors = [];
  while (editors.length < EDITORS) {
    editors.push(editor(site, await addStudy(site, expected.datasetId)));
  }
  const isUnderWay = () => expect(editors.every(({ saves }) => saves() >= 3)).toBe(true);
  return {
    // A server is held between a save's two writes. The embedded database cannot be.
    async hold() {
      const hold = {
        client: null,
        async reached() {
          await eventually(isUnderWay);
          if (!site.cluster) return;
          const { client, reached } = await holdAtWrite(site, 'WritingVersion');
          hold.client = client;
          await reached();
        },
      };
      return hold;
    },
    start: () => editors.forEach(({ start }) => start()),
    check: () => Promise.all(editors.map(({ check }) => check())),
  };
}

export const ACTIVITIES = { 'an import': anImport, 'an analysis': anAnalysis, 'an edit': anEdit };
