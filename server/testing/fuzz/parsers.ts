// Each parser that we wrote, with what next reads its result, and some sound input for it.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { parse as parseYaml } from 'yaml';
import { readIdList } from '@/lib/attachment/opt-outs';
import { readSentence } from '@/lib/builder/read';
import { importLines } from '@/lib/codes/import-list';
import * as codeTable from '@/lib/codes/read-table';
import { readNumber } from '@/lib/dataset/inference/cell-text';
import { readTime, withFullYear } from '@/lib/dataset/inference/times';
import { readCodebook } from '@/lib/dataset/presets/codebooks';
import { choicesOf, readRedcapDictionary } from '@/lib/dataset/presets/redcap-dictionary';
import { describeQuestion, Unsettled } from '@/lib/dataset/questions';
import { TableReader } from '@/lib/dataset/table-reader';
import { readPassage } from '@/lib/documents/passage-text';
import { linesOf } from '@/lib/guidelines/guideline';
import { checkRecipe } from '@/lib/harmonise/check';
import { readRecipeFile } from '@/lib/harmonise/recipe-file';
import { attempt, Mistake } from '@/lib/language/mistake';
import { parse } from '@/lib/language/syntax/parse';
import { print } from '@/lib/language/syntax/print';
import { SECTIONS } from '@/lib/language/testing/reference/page';
import { parsePapers } from '@/lib/literature/formats/pubmed-xml';
import { parseSearch } from '@/lib/literature/formats/search-reply';
import { localReading } from '@/lib/literature/local-search';
import { parseQuery } from '@/lib/literature/query';
import { readMappingFile, writeMappingFile } from '@/lib/mapping/file';
import { CLINIC } from '@/lib/mapping/testing/clinic';
import { STANDARD_CONCEPTS } from '@/lib/mapping/standard';
import { checkDraft } from '@/lib/skills/drafts/check-draft';
import { unzipSkills } from '@/lib/skills/files/folders';
import { importSkillFile } from '@/lib/skills/files/import-skill-file';
import { checkStudy } from '@/lib/study/check/check';
import { readStudyFile } from '@/lib/study/study-file';
import { HOSPITAL } from '@/lib/study/testing/hospital';
import { fileOf, MANIFEST, readManifest } from '../../backup/manifest';
import { answersFrom } from '../../cli/import-answers';
import { readBundle } from '../../export/zip';
import { readGuidelineFile } from '../../guidelines/read-file';
import { readReferenceFile } from '../../literature/read-file';
import { declaredColumnsOf, readLines, unpackArchive } from '../../vault/import/formats';
import { workbookOf } from '../../vault/import/formats/testing/zips';
import * as seeds from './seeds';

const folder = mkdtempSync(path.join(process.env.WARDLAB_TEST_FOLDER, 'fuzz-'));

function stored(bytes, name = 'ward') {
  const file = { path: path.join(folder, name), name, bytes: bytes.length };
  writeFileSync(file.path, bytes);
  return file;
}

function zipped(files) {
  const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: '2024-01-01' }));
}

async function rowsIn(bytes) {
  const file = stored(bytes);
  await declaredColumnsOf(file);
  const batches = [];
  for await (const { rows } of readLines(file)) batches.push(rows);
  return batches.flat();
}

async function surveyTable(bytes) {
  const rows = await rowsIn(bytes);
  try {
    const table = { fileName: 'ward', kind: 'text', opening: rows };
    const reader = new TableReader(table, { answers: {}, thisYear: 2026, countPatientsUpTo: 11 });
    reader.add(rows);
    reader.finish().review.questions.map(describeQuestion);
  } catch (error) {
    if (!(error instanceof Unsettled)) throw error;
  }
}

function workbookIn(text) {
  const [strings, format = '', rows = ''] = text.split('§');
  return workbookOf({ sheets: { a: rows }, strings, formats: [format, 9], merged: ['A2:A3'] });
}

function readExpression(text) {
  const syntax = attempt(() => parse(text));
  if (syntax instanceof Mistake) return;
  print(syntax);
  readSentence(syntax);
  const study = { cohort: { entry: 'stays', index: 'entry.end' }, outcomes: { x: text } };
  checkStudy(readStudyFile(JSON.stringify(study)), HOSPITAL);
}

function readSkill(text) {
  const { draft } = importSkillFile(text);
  if (draft) checkDraft(draft, { published: {}, concepts: STANDARD_CONCEPTS });
}

function readCellEveryWay(text) {
  const times = [text, withFullYear(text, 2026, false)].map((each) => readTime(each, 'dayFirst'));
  const values = [...times, readNumber(text, 'point'), readNumber(text, 'comma')];
  if (values.some((value) => value !== undefined && !Number.isFinite(value))) {
    throw new Error('A value that is not finite');
  }
}

async function readCodebooks(bytes) {
  const table = (await rowsIn(bytes)).map(({ cells }) => cells);
  readCodebook(table);
  readRedcapDictionary(table).map(choicesOf);
}

function readCodeList(bytes) {
  const lines = codeTable.withOneCodeToALine(codeTable.readLines(codeTable.decodeFile(bytes)));
  importLines(lines, codeTable.findColumns(lines));
}

async function readGuideline(bytes) {
  linesOf((await readGuidelineFile(bytes, 'file')).text);
}

async function unpack(bytes) {
  const into = path.join(folder, 'unpacked');
  rmSync(into, { recursive: true, force: true });
  await unpackArchive(stored(bytes), into);
}

function readBackup(manifest) {
  stored(manifest, MANIFEST);
  for (const store of ['app', 'vault']) writeFileSync(fileOf(folder, store), '');
  return readManifest(folder, ['first']);
}

const ofText = (read) => (bytes) => read(bytes.toString());
const asWord = (body) => zipped({ 'word/document.xml': body });
const expressions = SECTIONS.flatMap(({ examples }) => examples.map((each) => each.expression));
const mapping = writeMappingFile(CLINIC);

/** `json` is also tried with odd values. `holdsPatients` means that no refusal may quote it. */
export const PARSERS = {
  expressions: { seeds: expressions, read: ofText(readExpression), longest: 3900, runs: 600 },
  'study files': {
    seeds: [seeds.STUDY],
    json: parseYaml(seeds.STUDY),
    read: ofText((text) => checkStudy(readStudyFile(text), HOSPITAL)),
  },
  mappings: {
    seeds: [mapping],
    json: JSON.parse(mapping),
    read: ofText((text) => readMappingFile(text, CLINIC)),
  },
  recipes: {
    seeds: [seeds.RECIPE],
    json: parseYaml(seeds.RECIPE),
    read: ofText((text) => {
      const recipe = readRecipeFile(text);
      checkRecipe(
        recipe,
        recipe.sources.map(() => CLINIC),
      );
    }),
  },
  'SKILL.md files': { seeds: seeds.SKILLS, read: ofText(readSkill), longest: 90_000, runs: 40 },
  'zips of skills': { seeds: [zipped({ 'a/SKILL.md': seeds.SKILLS[4] })], read: unzipSkills },
  'guidelines as text': { seeds: [seeds.GUIDELINE], read: readGuideline },
  'Word files': { seeds: [asWord(seeds.WORD_BODY)], read: readGuideline },
  'Word’s XML': { seeds: [seeds.WORD_BODY], read: (body) => readGuideline(asWord(body)) },
  PDFs: { seeds: [seeds.PDF], read: readGuideline, runs: 30 },
  RIS: { seeds: [seeds.RIS, seeds.RIS, gzipSync(seeds.RIS)], read: readReferenceFile },
  MEDLINE: { seeds: [seeds.MEDLINE], read: readReferenceFile },
  'PubMed’s XML files': { seeds: [seeds.ARTICLES], read: readReferenceFile },
  'PubMed’s records': { seeds: [seeds.ARTICLES], read: ofText(parsePapers) },
  'PubMed’s searches': { seeds: seeds.SEARCH_REPLIES, read: ofText(parseSearch) },
  queries: {
    seeds: ['("acute kidney"[tiab] OR renal*[mh]) NOT 2018:2024[dp] sepsis'],
    read: ofText((text) => localReading(parseQuery(text))),
    longest: 3900,
  },
  passages: {
    seeds: ['Of {{cohort.patients}} [PMID 1]:\n- one\n- two'],
    read: ofText((text) => readPassage(text, { facts: [], papers: [] })),
    longest: 20_000,
  },
  'code lists': { seeds: seeds.CODE_LISTS, read: readCodeList },
  'opt-outs': { seeds: ['id\nZQ-1\n"ZQ-2",\n'], read: ofText(readIdList), holdsPatients: true },
  'dates and numbers': { seeds: seeds.CELLS, read: ofText(readCellEveryWay), runs: 2000 },
  CSV: { seeds: [seeds.PATIENTS], read: surveyTable, holdsPatients: true },
  'gzipped CSV': { seeds: [gzipSync(seeds.PATIENTS)], read: rowsIn, holdsPatients: true, runs: 30 },
  codebooks: { seeds: seeds.CODEBOOKS, read: readCodebooks, runs: 40 },
  SPSS: { seeds: seeds.fixturesLike(/sav$/), read: rowsIn, holdsPatients: true },
  Stata: { seeds: seeds.fixturesLike(/dta$/), read: rowsIn, holdsPatients: true },
  SAS: { seeds: seeds.fixturesLike(/xpt$/), read: rowsIn, holdsPatients: true },
  Parquet: { seeds: seeds.fixturesLike(/parquet$/), read: rowsIn, holdsPatients: true },
  'Excel’s XML': {
    seeds: [seeds.WORKBOOK],
    read: async (bytes) => rowsIn(await workbookIn(bytes.toString())),
    holdsPatients: true,
    runs: 40,
  },
  'zips of tables': {
    seeds: [zipped({ 'ZQ-1/a.csv': seeds.PATIENTS, 'b.csv': 'id\n1' })],
    read: unpack,
    holdsPatients: true,
  },
  'answers to an import': {
    seeds: ['person: id\ndates: dayFirst\ncolumns:\n  sex: { merge: { m: Male } }\n'],
    read: (bytes) => answersFrom({ answers: stored(bytes).path }),
  },
  'rerun bundles': {
    seeds: [zipped(seeds.BUNDLE)],
    read: readBundle,
  },
  'backups’ manifests': {
    seeds: [JSON.stringify(seeds.MANIFEST)],
    json: seeds.MANIFEST,
    read: readBackup,
  },
};
