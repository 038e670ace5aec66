import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { bundleFiles, compareRuns, versionsOf } from '@/lib/documents/export/rerun';
import { completedChecklists, tallyOf } from '@/lib/documents/guidelines/completed';
import { checklistsOf } from '@/lib/documents/guidelines/judge';
import type { CitationStyle } from '@/lib/documents/model';
import { writeProtocol } from '@/lib/documents/protocol';
import { withStyle } from '@/lib/documents/references/in-style';
import { writeReport } from '@/lib/documents/report';
import { formatCount, formatEstimate } from '@/lib/present/format';
import { plainText } from '@/lib/present/prediction/finding';
import { modelName } from '@/lib/present/prediction/search';
import { presentStatistics } from '@/lib/present/statistics/present';
import { Refusal } from '@/lib/refusal';
import type { NumberPerformance, Performance } from '@/lib/study/kinds/prediction-result';
import type { StudyReading } from '@/lib/study/reading';
import {
  isStatisticalResult,
  isWithheld,
  type AnyPredictionResult,
  type StudyResults,
} from '@/lib/study/results';
import type { StudySpec } from '@/lib/study/spec';
import { MAX_STUDY_FILE_LENGTH, readStudyFile } from '@/lib/study/study-file';
import { openBothStores } from '../db/migrate';
import { runStudyFile } from '../documents/file-run';
import { figureFiles, tableFiles, WRITERS } from '../export/files';
import { MAX_BUNDLE_BYTES, readBundle, toZip, type Files } from '../export/zip';
import { printWarnings, stopSignal, withProgress } from './terminal';

const DOCUMENTS = ['report.docx', 'report.pdf', 'irb.docx'];
const EXHIBIT_FILE = /^(?:figure|table)-a?\d+\.(?:svg|png|csv)$|^captions\.txt$/;

interface RunOptions {
  out: string;
  dataset?: string;
  only?: 'results';
  all?: boolean;
  style?: CitationStyle;
}

async function readStudy(file: string) {
  const found = await stat(file).catch(() => null);
  if (!found?.isFile()) throw new Refusal(`There is no file at ${file}. Check the path.`);
  const isBundle = /\.zip$/i.test(file);
  if (found.size > (isBundle ? MAX_BUNDLE_BYTES : MAX_STUDY_FILE_LENGTH)) {
    const kind = isBundle
      ? 'rerun bundle, which may be at most 20 MB'
      : 'study file, which may be at most 1 MB';
    throw new Refusal(`${file} is too large to be a ${kind}.`);
  }
  const bytes = await readFile(file).catch(() => {
    throw new Refusal(`Wardlab may not read ${file}. Check its permissions.`);
  });
  return isBundle ? readBundle(bytes) : { spec: readStudyFile(bytes.toString()), first: null };
}

async function makeFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch(() => {
    throw new Refusal(`${folder} cannot be made as a folder. Choose another with --out.`);
  });
}

async function save(file: string, content: string | Buffer): Promise<void> {
  await writeFile(file, content).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Refusal(
      `${file} cannot be written (${code}). Close it if it is open, or choose another --out.`,
      'unavailable',
    );
  });
}

function printSummary(results: StudyResults, spec: StudySpec, reading: StudyReading): void {
  const { cohort, analyses, precision, warnings } = results;
  const count = (value: number | null) => formatCount(value, precision);
  console.log(`Entries: ${cohort.attrition.map((step) => count(step.entries)).join(' → ')}`);
  console.log(`Patients: ${count(cohort.patients)}`);
  for (const [name, result] of Object.entries(analyses)) {
    if (isWithheld(result)) {
      console.log(`${name}: withheld. ${result.withheld}`);
    } else if (isStatisticalResult(result)) {
      const { headline } = presentStatistics({ name, result, spec, reading, precision });
      console.log(`${name}: ${plainText(headline)}`);
    } else if (result.kind !== 'describe') {
      console.log(`${name}: ${modelSummary(result)}`);
    }
  }
  printWarnings(warnings);
}

function modelSummary(result: AnyPredictionResult): string {
  const { model, test } = result.best;
  const scoreOf = (of: Performance | NumberPerformance) =>
    'r2' in of ? `R² ${formatEstimate(of.r2)}` : `AUROC ${formatEstimate(of.auroc)}`;
  const where = result.validation?.kind === 'nested' ? 'nested cross-validation' : 'test';
  const { external } = result;
  const second = external && !isWithheld(external) ? `, external ${scoreOf(external)}` : '';
  return `${modelName(result, model)}, ${where} ${scoreOf(test)}${second}`;
}

/** An earlier run may have had more figures or tables, which must not pass for this one's. */
async function saveExhibits(folder: string, files: Files): Promise<void> {
  await makeFolder(folder);
  const earlier = (await readdir(folder)).filter((name) => EXHIBIT_FILE.test(name));
  for (const name of earlier) await rm(path.join(folder, name));
  for (const [name, content] of Object.entries(files)) await save(path.join(folder, name), content);
}

type FileRun = Awaited<ReturnType<typeof runStudyFile>>;

async function saveDocuments({ sources, mapping }: FileRun, { out, all, style }: RunOptions) {
  const place = (name: string) => path.join(out, name);
  const report = withStyle(writeReport(sources), style);
  const irb = withStyle(writeProtocol(sources), style);
  const checklists = checklistsOf(report, sources);
  const documents = { report, irb, checklist: completedChecklists(report, checklists) };
  for (const [name, document] of Object.entries(documents)) {
    for (const [ending, write] of Object.entries(WRITERS)) {
      const file = `${name}.${ending}`;
      if (all || DOCUMENTS.includes(file)) await save(place(file), await write(document));
    }
  }
  if (all) {
    await saveExhibits(place('figures'), await figureFiles(report));
    await saveExhibits(place('tables'), tableFiles(report));
    await save(place('rerun.zip'), toZip(bundleFiles(sources, mapping)));
  } else if (existsSync(place('rerun.zip')) && existsSync(place('checklist.docx'))) {
    printWarnings([`The checklist, figures, tables and bundle in ${out} are from an earlier run.`]);
  }
  for (const checklist of checklists) console.log(`${checklist.name}: ${tallyOf(checklist)}`);
}

export async function runCommand(file: string, options: RunOptions): Promise<void> {
  const { spec, first } = await readStudy(file);
  await makeFolder(options.out);
  await openBothStores();
  const study = { ...spec, dataset: options.dataset ?? spec.dataset };
  // A bundle is run exactly as it was.
  const forReport = !options.only && !first;
  const run = await withProgress(stopSignal(), (control) =>
    runStudyFile(study, control, forReport),
  );

  const { results, reading } = run.sources;
  const place = (name: string) => path.join(options.out, name);
  await save(place('results.json'), `${JSON.stringify(results, null, 2)}\n`);
  printSummary(results, run.sources.spec, reading);
  if (first)
    console.log(compareRuns(first, { results, versions: versionsOf(run.sources) }).join('\n'));
  if (!options.only) {
    await saveDocuments(run, options);
  } else if (DOCUMENTS.some((name) => existsSync(place(name)))) {
    printWarnings([`The documents in ${options.out} are from an earlier run.`]);
  }
  console.log(`Written to ${options.out}`);
}
