// Marked values are planted in the rows, and must come out nowhere. The tools, files and kinds of
// analysis are drawn from their registries, so a new one is covered as soon as it is listed.
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { MARKERS, writeMarkedHospital } from '@/e2e/testing/marked-data';
import { PERSON_ROLES } from '@/lib/people/roles';
import { analysisSchema } from '@/lib/study/spec';
import { importDataset } from '../../datasets/import-dataset';
import { db } from '../../db/client';
import { pagesOf } from '../../export/testing/pdf-text';
import { FILES, makeFile } from '../../http/downloads';
import { publicFailure } from '../../log';
import { callAs } from '../../mcp/offered';
import { MCP_TOOLS } from '../../mcp/tool-list';
import { startModelServer } from '../../models/testing/model-server';
import { findStudy } from '../../studies/find-study';
import { runStudy } from '../../studies/runs';
import { addStudy, addUser, allTools, call } from '../../testing/clinic';
import { everythingStored, recordLog } from '../../testing/traces';
import { EVERY_KIND } from '../testing/every-kind';

/** These need something that holds no patient's value and that this test does not make. */
const NEVER_ANSWER = [];

/** After these, the rest would have nothing to work on. */
const endsSomething = (name) => /^(delete|purge|set|restrict|withdraw|change)/.test(name);

let officer, samples, places, model, log;

function markersIn(output) {
  // An id might be printed as a number, with separators.
  const text = JSON.stringify(output ?? null).replaceAll(',', '').toLowerCase();
  return Object.keys(MARKERS).filter((kind) => text.includes(MARKERS[kind].toLowerCase()));
}

/** One input, or one for each column, table or analysis that the tool can be asked about. */
function inputsFor(tool) {
  const fields = Object.keys(tool.input.shape ?? {});
  if (fields.length === 0) return [undefined];
  const analyses = Object.keys(EVERY_KIND.analyses).map((analysis) => ({ analysis }));
  const inputs = [...places, ...analyses].map((choice) => {
    const values = { ...samples, ...choice };
    return Object.fromEntries(fields.map((field) => [field, values[field]]));
  });
  return [...new Map(inputs.map((input) => [JSON.stringify(input), input])).values()];
}

/** What each tool says, be it an answer or a refusal. */
async function sweep(tools, context) {
  const [leaks, refused] = [[], []];
  for (const [name, tool] of tools) {
    const said = [];
    let hasAnswered = false;
    for (const input of inputsFor(tool)) {
      try {
        said.push(await tool.invoke(input, context));
        hasAnswered = true;
      } catch (error) {
        said.push(publicFailure(name, error));
      }
    }
    leaks.push(...markersIn(said).map((kind) => `${kind} in ${name}`));
    if (!hasAnswered) refused.push(name + ' ' + said[0].message.slice(0, 90));
  }
  return { leaks, refused };
}

function textOf(name, content) {
  if (name.endsWith('.png')) return '';
  if (name.endsWith('.pdf')) return pagesOf(Buffer.from(content)).join('\n');
  if (!/\.(zip|docx)$/.test(name)) return typeof content === 'string' ? content : strFromU8(content);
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
  vi.stubEnv('WARDLAB_MODEL_URL', model.url);
  vi.stubEnv('WARDLAB_MODEL', 'scripted');
  const path = await writeMarkedHospital(process.env.WARDLAB_HOME);
  const { datasetId } = await importDataset({ path, name: 'ward', openReason: null, admin: null });
  officer = await addUser('Officer', PERSON_ROLES, datasetId);
  const studyId = await addStudy(officer, datasetId, { ...EVERY_KIND, dataset: 'ward' });
  const { id: submissionId } = await call(officer, 'submitProtocol', { studyId });
  await db.submission.updateMany({ data: { status: 'approved', decidedAt: new Date() } });
  const { id: runId } = await run(studyId);

  const { spec, plan, revision, planVersion } = await call(officer, 'getStudy', { studyId });
  const { mapping } = await db.datasetVersion.findFirstOrThrow();
  places = mapping.tables.flatMap(({ name: table, columns }) =>
    columns.map(({ name: column }) => ({ table, column, name: table, recipeColumns: { table, names: [column] } })),
  );
  samples = {
    ...{ studyId, datasetId, submissionId, runId, spec, plan, revision, mapping, base: planVersion },
    ...{ query: 'q', request: 'Adults', text: 'Adults', topic: 'Returns', passage: 'rationale' },
    ...{ origin: 'edited', previous: '', note: '', sectionId: null, codes: ['50912'] },
  };
  for (const area of Object.values(import.meta.glob('../../tools/testing/*-samples.ts', { eager: true }))) {
    samples = { ...(await area.default({ ...samples, owner: officer })), ...samples };
  }
});

afterAll(async () => {
  log.stop();
  vi.unstubAllEnvs();
  await model.close();
});

it('has a result of every kind of analysis to search', async () => {
  const { results } = await call(officer, 'getResults', { studyId: samples.studyId });
  const kinds = analysisSchema.options.map(({ shape }) => shape.kind.value);
  expect(Object.values(results.analyses).map(({ kind, withheld }) => kind ?? withheld)).toEqual(kinds);
  expect(JSON.stringify(results)).toContain('or a rare value');
});

it('finds no marker in what any tool reads', async () => {
  const { leaks, refused } = await sweep(having('reads'), { actor: officer });
  expect(leaks).toEqual([]);
  expect(refused).toEqual(NEVER_ANSWER);
});

it('finds none in what an MCP client reads', async () => {
  const reading = [...MCP_TOOLS].filter(([, { effect }]) => effect === 'reads');
  const context = { call: callAs({ actor: officer }), signal: new AbortController().signal };
  const { leaks, refused } = await sweep(reading, context);
  expect(leaks).toEqual([]);
  expect(refused).toEqual([]);
});

it('finds none in any file', async () => {
  expect(await leaksInFiles()).toEqual([]);
});

it('finds none in what any tool that changes something says', async () => {
  const changing = having('changes').sort(([a], [b]) => endsSomething(a) - endsSomething(b));
  const {leaks, refused} = await sweep(changing, { actor: officer });
  expect(leaks).toEqual([]);
  expect(refused).toEqual([]);
});

it('finds none in a prompt, in the log or anywhere in the app’s tables', async () => {
  expect(model.requests.length).toBeGreaterThan(0);
  expect(markersIn(model.requests.map(({ body }) => body))).toEqual([]);
  expect(markersIn(log.text())).toEqual([]);
  expect(markersIn(await everythingStored())).toEqual([]);
});
