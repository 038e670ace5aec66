import { appendFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { WorkControl } from '@/lib/progress';
import type { SyntheticLayout } from '@/lib/synthetic/datasets';
import {
  generateHistories,
  generatePatients,
  type HospitalOptions,
} from '@/lib/synthetic/hospital';
import { inspireLines } from '@/lib/synthetic/inspire-layout';
import type { Line } from '@/lib/synthetic/lines';
import { MIMIC_IV_FOLDERS, mimicIvLines } from '@/lib/synthetic/mimic-iv-layout';
import { omopLines } from '@/lib/synthetic/omop-layout';
import { plantCases } from '@/lib/synthetic/planted/cases';
import { siteExtractLines, SITES } from '@/lib/synthetic/site-extracts';
import { withSummaries } from '@/lib/synthetic/summaries';

/** Lines are written this many at a time, which bounds memory and lets other work run. */
const LINES_IN_HAND = 2000;

interface Options extends HospitalOptions {
  /** Further patients, each with a planted verdict. Only MIMIC-IV's layout holds them. */
  auditCases?: number;
}

function linesOf(layout: SyntheticLayout, options: Options, control: WorkControl) {
  function* watched<One extends { number: number }>(patients: Iterable<One>): Generator<One> {
    for (const patient of patients) {
      control.signal?.throwIfAborted();
      const fraction = patient.number / options.patients;
      control.onProgress?.({ fraction, message: 'Generating patients' });
      yield patient;
    }
  }
  function* everyone() {
    yield* watched(generatePatients(options));
    for (const { patient } of plantCases(options.auditCases ?? 0, options)) yield patient;
  }
  if (layout === 'mimic-iv') return mimicIvLines(withSummaries(everyone(), options.seed));
  return (layout === 'omop' ? omopLines : inspireLines)(watched(generateHistories(options)));
}

/** Writes the synthetic hospital as a folder of tables. The same options give the same bytes. */
export async function writeSyntheticHospital(
  folder: string,
  { layout = 'mimic-iv', ...options }: Options & { layout?: SyntheticLayout },
  control: WorkControl = {},
): Promise<void> {
  const pathOf = (table: string) =>
    join(folder, layout === 'mimic-iv' ? MIMIC_IV_FOLDERS[table]! : '', `${table}.csv`);
  await writeTables(linesOf(layout, options, control), pathOf);
}

export async function writeTables(
  everyLine: Iterable<Line>,
  pathOf: (table: string) => string,
): Promise<void> {
  const pending = new Map<string, string[]>();
  try {
    for (const [table, cells] of everyLine) {
      let lines = pending.get(table);
      if (!lines) {
        pending.set(table, (lines = []));
        await mkdir(dirname(pathOf(table)), { recursive: true });
        await writeFile(pathOf(table), csvLine(Object.keys(cells)));
      }
      lines.push(csvLine(Object.values(cells)));
      if (lines.length >= LINES_IN_HAND) await appendFile(pathOf(table), lines.splice(0).join(''));
    }
    for (const [table, lines] of pending) await appendFile(pathOf(table), lines.join(''));
  } catch (error) {
    // Tables that stop at different patients would import as if they were whole.
    for (const table of pending.keys()) await rm(pathOf(table), { force: true });
    throw error;
  }
}

/** Writes a flat file for each site, named after it. */
export async function writeSiteExtracts(folder: string, options: HospitalOptions): Promise<void> {
  const lines = [...siteExtractLines(options)];
  for (const site of SITES) {
    const rows = lines.filter(([table]) => table === site).map(([, cells]) => cells);
    const text = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)].map(csvLine).join('');
    await writeFile(join(folder, `${site}.csv`), text);
  }
}

function csvLine(cells: Line[1][string][]): string {
  const quoted = cells.map((cell) =>
    typeof cell === 'string' && /[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell,
  );
  return `${quoted.join(',')}\n`;
}
