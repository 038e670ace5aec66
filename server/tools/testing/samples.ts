// Valid input for every tool, by the names of its fields, so that only access stands in the way.
import { expect } from 'vitest';
import { BLANK_LIST } from '@/lib/codes/saved-list';
import { STANDARD_TEMPLATE } from '@/lib/documents/institution/template';
import { NO_GAP } from '@/lib/literature/gap';
import { NO_FILTERS } from '@/lib/literature/strategy';
import { ALL_MET } from '@/lib/review/checklist';
import { BLANK_DRAFT } from '@/lib/skills/drafts/draft';
import { MCP_TOOLS } from '../../mcp/tool-list';
import { allTools } from '../../testing/clinic';

const strategy = { groups: [], filters: NO_FILTERS, text: null };
const recipeSource = { dataset: 'ward', version: 1 };

const PEOPLE = {
  ...{ name: 'Other', email: 'other@example.org', password: 'long enough to pass', secret: 'none' },
  ...{ roles: ['clinician'], isActive: true, granted: true, days: 30, onPremises: false },
  ...{ ledgerPage: 0, count: 20, readUntil: '2030-01-01T00:00:00.000Z' },
};

const DATASETS = {
  ...{ openReason: null, minimumCell: 11, seen: { openReason: null, minimumCell: 11 } },
  ...{ uploadId: 'a'.repeat(32), jobId: 'none', answers: {}, newVersion: false, layout: 'omop' },
  ...{ schemaName: 'ward', tableNames: undefined, personColumn: 'id', timeZone: 'UTC' },
  ...{ listChange: 'add', idLines: 'A1', retired: false, confirmation: 'no' },
  ...{ version: 1, mappingVersion: 1, table: 'ward', column: 'age', label: 'age', unit: 'years' },
  ...{ type: 'number', missingCodes: [], afterOutcome: false, closed: null, codes: [] },
  ...{ mapping: { tables: [], concepts: [] }, checkOnly: true },
  ...{ recipeSource, recipeColumns: { table: 'ward', names: ['age'] } },
  recipe: {
    sources: [{ ...recipeSource, label: 'Ward' }],
    variables: [{ name: 'age', type: 'number', from: { Ward: 'age' } }],
  },
};

const LITERATURE = {
  ...{ strategy, previousStrategy: strategy, gap: NO_GAP, previousGap: NO_GAP, source: 'pubmed' },
  ...{ page: 1, show: 'all', paperId: '1', paperIds: ['1'], decisions: [], edits: [] },
  ...{ citationFormat: 'ris', fileName: 'papers.ris', cells: [], claims: [], statement: '' },
};

const STUDIES = {
  ...{ template: 'prediabetes', choices: undefined, onCurrentVersion: false, origin: 'edited' },
  ...{ planRevision: '1.1', sections: {}, analysis: 'model', alternativesFor: 0 },
  ...{ question: 'How many?', population: [], seconds: 0 },
  ...{ decision: 'reject', change: undefined, reply: undefined },
  ...{ round: 'unread', standing: 'no', queuePage: 0, caseGrantId: 'none', patient: '' },
  ...{ caseId: 'none', blindId: 'none', criterion: null, verdict: 'yes' },
  ...{ having: null, position: 0, finding: 'fever', checkpoint: 0 },
};

const DOCUMENTS = {
  ...{ document: 'protocol', passage: 'rationale', previous: '', stamp: null, flag: 'in 1987' },
  ...{ edit: { sectionId: 'aims', heading: 'Aims', base: [], lines: [] }, partId: null },
  ...{ fromVersion: 1, toVersion: 1, sectionId: null, quote: '', resolved: true },
  ...{ status: 'approved', checklist: ALL_MET, lastDay: undefined, outside: undefined },
  ...{ protocolTemplate: STANDARD_TEMPLATE, templateRevision: 0 },
};

const SKILLS = {
  ...{ codeList: BLANK_LIST, skillDraft: BLANK_DRAFT, skillVersion: 1, skillFiles: [] },
  ...{ isOn: true, reference: 'age > 80' },
  brief: { title: 'Old', description: 'Over 80.', group: 'Kidney', from: 1, to: 1 },
};

const FREE_TEXTS =
  'topic title text query request note coverNote reason description explanation content';

/** Every address, and every free text, names `port` on loopback. The caller adds real ids. */
export function samplesFor({ id, spec, plan, revision, planVersion }, port) {
  const url = `http://127.0.0.1:${port}/v1`;
  const login = { host: '127.0.0.1', port, database: 'ward', user: 'reader', tls: 'disable' };
  return {
    ...{ ...PEOPLE, ...DATASETS, ...LITERATURE, ...STUDIES, ...DOCUMENTS, ...SKILLS },
    ...Object.fromEntries(FREE_TEXTS.split(' ').map((field) => [field, `title: ${url}`])),
    ...{ spec, plan, revision, specRevision: revision, base: planVersion, ofStudy: id },
    ...{ beforeCall: undefined, agent: undefined, modelId: 'none', tokenCap: null },
    ...{ onPremisesOnly: false, message: { text: url, step: 'plan' } },
    login: { ...login, password: '' },
    connection: {
      ...{ label: 'Small', provider: 'compatible', url, name: 'small' },
      ...{ contextTokens: 8000, timeoutSeconds: 1, onPremises: true },
    },
  };
}

function valuesOf(name, fields, samples) {
  const missing = fields.filter((field) => !(field in samples));
  expect(missing, `the fields of ${name} that have no sample`).toEqual([]);
  return Object.fromEntries(fields.map((field) => [field, samples[field]]));
}

export function inputFor(name, samples) {
  const { shape } = allTools[name].input;
  return shape && valuesOf(name, Object.keys(shape), samples);
}

export function mcpInputFor(name, samples) {
  const { shape } = MCP_TOOLS.get(name).input;
  const isNeeded = (field) =>
    ['topic', 'seconds'].includes(field) || !shape[field].safeParse(undefined).success;
  return valuesOf(name, Object.keys(shape).filter(isNeeded), samples);
}
