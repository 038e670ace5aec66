import { appendFile, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { generatePatients, type HospitalOptions } from '@/lib/synthetic/hospital';
import { MIMIC_IV_FOLDERS, mimicIvLines, type Line } from '@/lib/synthetic/mimic-iv-layout';

/** Lines are written this many at a time, which bounds memory and lets other work run. */
const LINES_IN_HAND = 2000;

/** Writes the synthetic hospital as a MIMIC-IV folder. The same options give the same bytes. */
export async function writeSyntheticHospital(
  folder: string,
  options: HospitalOptions,
): Promise<void> {
  const pending = new Map<string, string[]>();
  const pathOf = (table: string) => join(folder, MIMIC_IV_FOLDERS[table]!, `${table}.csv`);

  for (const [table, cells] of mimicIvLines(generatePatients(options))) {
    let lines = pending.get(table);
    if (!lines) {
      await mkdir(dirname(pathOf(table)), { recursive: true });
      await writeFile(pathOf(table), csvLine(Object.keys(cells)));
      lines = [];
      pending.set(table, lines);
    }
    lines.push(csvLine(Object.values(cells)));
    if (lines.length >= LINES_IN_HAND) await appendFile(pathOf(table), lines.splice(0).join(''));
  }
  for (const [table, lines] of pending) await appendFile(pathOf(table), lines.join(''));
}

function csvLine(cells: Line[1][string][]): string {
  const quoted = cells.map((cell) =>
    typeof cell === 'string' && /[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell,
  );
  return `${quoted.join(',')}\n`;
}
