// Marked values are planted in the rows, and must come out nowhere. The tools, files and kinds of
// analysis are drawn from their registries, so a new one is covered as soon as it is listed.
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { MARKERS, writeMarkedHospital } from '@/e2e/testing/marked-data';
import { PERSON_ROLES } from '@/lib/people/roles';
import { BLANK_DRAFT } from '@/lib/skills/drafts/draft';
import { analysisSchema } from '@/lib/study/spec';
import { importDataset } from '../../datasets/import-dataset';
import { db } from '../../db/client';
import { pagesOf } from '../../export/testing/pdf-text';
import { FILES, makeFile } from '../../http/downloads';
import { startPubMedServer } from '../../literature/testing/pubmed-server';
import { publicFailure } from '../../log';
import { callAs } from '../../mcp/offered';
import { MCP_TOOLS } from '../../mcp/tool-list';
import { startModelServer } from '../../models/testing/model-server';
import { findStudy } from '../../studies/find-study';
import { runStudy } from '../../studies/runs';
import { addStudy, addUser, allTools, call, eventually } from '../../testing/clinic';
import { everythingStored, recordLog } from '../../testing/traces';
import { inputFor, mcpInputFor, samplesFor } from '../../tools/testing/samples';
import { EVERY_KIND } from '../testing/every-kind';

/** A tool that is refused is searched too, but most must answer, or the search would mean little. */
const LEAST_ANSWERING = { reads: 0.8, changes: 0.4 };

/** After these, the rest would have less to work on. */
const endsSomething = (name) => /^(delete|purge|set|restrict|withdraw|change|edit|save)/.test(name);

const RECIPE = {
  sources: [{ dataset: 'ward', version: 1, label: 'Ward', entry: 'admissions' }],
  variables: [{ name: 'payer', type: 'text', from: { Ward: 'insurance' } }],
};

let folder, officer, samples, places, model, pubmed, log;

function markersIn(output) {
  // An id might be printed as a number, with separators.
  const text = JSON.stringify(output ?? null)
    .replaceAll(',', '')
    .toLowerCase();
  return Object.keys(MARKERS).filter((kind) => text.includes(MARKERS[kind].toLowerCase()));
}

/** One input, or one for each column, table or analysis that the tool can be asked about. */
function inputsFor(name, inputOf) {
  const analyses = Object.keys(EVERY_KIND.analyses).map((analysis) => ({ analysis }));
  const inputs = [...places, ...analyses].map((choice) => inputOf(name, { ...samples, ...choice }));
  return [...new Map(inputs.map((input) => [JSON.stringify(input), input])).values()];
}

/** Searches what each tool says, be it an answer or a refusal. */
async function sweep(tools, context = { actor: officer }, inputOf = inputFor) {
  const [leaks, answering] = [[], new Set()];
  for (const [name, tool] of tools) {
    for (const input of inputsFor(name, inputOf)) {
      const said = await tool.invoke(input, context).then(
        (output) => answering.add(name) && output,
        (error) => publicFailure(name, error),
      );
      leaks.push(...markersIn(said).map((kind) => `${kind} in ${name}`));
    }
  }
  return { leaks, answering: [...answering], share: answering.size / tools.length };
}

function textOf(name, content) {
  if (name.endsWith('.png')) return '';
  if (name.endsWith('.pdf')) return pagesOf(Buffer.from(content)).join('\n');
  if (!/\.(zip|docx)$/.test(name))
    return typeof content === 'string' ? content : strFromU8(content);
  return Object.entries(unzipSync(content))
    .map(([part, bytes]) => textOf(part, bytes))
    .join('\n');
}

async function leaksInFiles(isWanted = () => true) {
  const leaks = [];
  for (const [of, files] of Object.entries(FILES)) {
    for (const file of [...files.keys()].filter(isWanted)) {
      const { content } = await makeFile({ of, id: samples[`${of}Id`], file }, { actor: officer });
      leaks.push(...markersIn(textOf(file, content)).map((kind) => `${kind} in ${file}`));
    }
  }
  return leaks;
}

async function run(studyId) {
  const study = await findStudy(officer, studyId);
  await runStudy(officer, study, study.spec, {});
  return call(officer, 'getResults', { studyId });
}

const having = (effect) => Object.entries(allTools).filter(([, tool]) => tool.effect === effect);

beforeAll(async () => {
  log = recordLog();
  model = await startModelServer(() => '{}');
  pubmed = await startPubMedServer();
  vi.stubEnv('WARDLAB_PUBMED_URL', pubmed.url);
  vi.stubEnv('WARDLAB_MODEL_URL', model.url);
  vi.stubEnv('WARDLAB_MODEL', 'scripted');
  folder = await writeMarkedHospital(process.env.WARDLAB_HOME);
  const { datasetId } = await importDataset({
    path: folder,
    name: 'ward',
    openReason: null,
    admin: null,
  });
  officer = await addUser('Officer', PERSON_ROLES, datasetId);
  const studyId = await addStudy(officer, datasetId, { ...EVERY_KIND, dataset: 'ward' });
  const { id: submissionId } = await call(officer, 'submitProtocol', { studyId });
  await db.submission.updateMany({ data: { status: 'approved', decidedAt: new Date() } });
  const { id: runId } = await run(studyId);

  const { mapping } = await call(officer, 'getMapping', { datasetId, version: 1 });
  places = mapping.tables.flatMap(({ name: table, columns }) =>
    columns.map(({ name: column }) => ({
      table,
      column,
      recipeColumns: { table, names: [column] },
    })),
  );
  await call(officer, 'importPapers', {
    studyId,
    fileName: 'papers.nbib',
    content: 'PMID- 1\nTI  - Returns',
  });
  await call(officer, 'decidePapers', { studyId, decisions: [{ paperId: '1', decision: 'kept' }] });
  const skillDraft = { ...BLANK_DRAFT, name: 'old', title: 'Old', expression: 'age > 60' };
  const { id: draftId } = await call(officer, 'createSkillDraft', { skillDraft });
  const { id: colleague } = await addUser('Colleague', ['clinician'], datasetId);
  const general = samplesFor(await call(officer, 'getStudy', { studyId }), new URL(model.url).port);
  const unknowns = Object.values(allTools)
    .flatMap(({ input }) => Object.keys(input.shape ?? {}))
    .map((field) => [field, 'none']);
  samples = {
    ...{ ...Object.fromEntries(unknowns), ...general, studyId, datasetId, submissionId, runId },
    ...{
      draftId,
      skillName: 'age',
      personId: colleague,
      userId: colleague,
      colleagueId: colleague,
    },
    ...{ mapping, recipe: RECIPE, name: 'admissions', query: 'Qz', codes: ['50912'] },
    ...{ table: 'admissions', column: 'insurance', topic: 'language' },
    // It has no host, so that nothing is attached.
    login: { ...general.login, host: '' },
  };
});

afterAll(async () => {
  log.stop();
  vi.unstubAllEnvs();
  await Promise.all([model.close(), pubmed.close()]);
});

it('has a result of every kind of analysis to search', async () => {
  const { results } = await call(officer, 'getResults', { studyId: samples.studyId });
  const kinds = analysisSchema.options.map(({ shape }) => shape.kind.value);
  const found = Object.values(results.analyses).map(({ kind, withheld }) => kind ?? withheld);
  expect(found.sort()).toEqual(kinds.sort());
  expect(JSON.stringify(results)).toContain('or a rare value');
});

it('finds no marker in any file', async () => {
  expect(await leaksInFiles()).toEqual([]);
});

it('finds none in what an MCP client reads', async () => {
  const reading = [...MCP_TOOLS].filter(([, { effect }]) => effect === 'reads');
  const context = { call: callAs({ actor: officer }), signal: new AbortController().signal };
  const { leaks, share } = await sweep(reading, context, mcpInputFor);
  expect(leaks).toEqual([]);
  expect(share).toBeGreaterThan(LEAST_ANSWERING.reads);
});

it.each([
  ['reads', ['previewCohort', 'checkModel', 'draftChecklist', 'previewRecipe', 'getCodeIndex']],
  ['changes', ['editColumn', 'changeOptOuts']],
])('finds none in what is said by any tool that %s', async (effect, nearestTheRows) => {
  const tools = having(effect).sort(([a], [b]) => endsSomething(a) - endsSomething(b));
  const { leaks, answering, share } = await sweep(tools);
  expect(leaks).toEqual([]);
  expect(answering).toEqual(expect.arrayContaining(nearestTheRows));
  expect(share).toBeGreaterThan(LEAST_ANSWERING[effect]);
});

it('finds none in a prompt, a search of PubMed, the log or any of the app’s tables', async () => {
  await eventually(async () =>
    expect(await db.turn.count({ where: { status: 'running' } })).toBe(0),
  );
  expect(model.requests.length).toBeGreaterThan(0);
  expect(markersIn(model.requests.map(({ body }) => body))).toEqual([]);
  expect(markersIn(pubmed.requests)).toEqual([]);
  expect(markersIn(log.text())).toEqual([]);
  expect(markersIn(await everythingStored())).toEqual([]);
});

it('does find them in a copy that is open, and has no closed column', async () => {
  const copy = await importDataset({
    path: folder,
    name: 'copy',
    openReason: 'Invented',
    admin: null,
  });
  const { mapping } = await db.datasetVersion.findUniqueOrThrow({ where: { id: copy.id } });
  for (const column of mapping.tables.flatMap(({ columns }) => columns)) delete column.closed;
  await db.datasetVersion.update({ where: { id: copy.id }, data: { mapping } });
  const { datasetId } = copy;
  await call(officer, 'setDatasetGrant', { datasetId, userId: officer.id, granted: true });
  const analyses = { table: { kind: 'describe', variables: ['payer'] } };
  const studyId = await addStudy(officer, datasetId, { ...EVERY_KIND, dataset: 'copy', analyses });
  await run(studyId);
  samples = { ...samples, datasetId, studyId };

  const { leaks } = await sweep([['getColumnProfile', allTools.getColumnProfile]]);
  expect(new Set(leaks)).toEqual(
    new Set(Object.keys(MARKERS).map((kind) => `${kind} in getColumnProfile`)),
  );
  const files = ['report.docx', 'report.pdf', 'report.md', 'tables.zip', 'results.json'];
  expect(await leaksInFiles((file) => files.includes(file))).toEqual(
    files.map((file) => `rareCategory in ${file}`),
  );
  expect(markersIn(await everythingStored())).toEqual(Object.keys(MARKERS));
});
