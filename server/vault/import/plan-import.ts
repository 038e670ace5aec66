import { findPersonColumn, planFlatFile } from '@/lib/dataset/flat-file';
import { namesFromHeadings } from '@/lib/dataset/inference/headings';
import type { Mapping } from '@/lib/dataset/mapping';
import { kindOfColumn, planPreset, type PresetFile } from '@/lib/dataset/preset';
import type { TablePlan } from '@/lib/dataset/table-plan';
import { stageOf, type WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { runTask } from '../threads';
import { readHeadings } from './csv-rows';
import type { SourceFile } from './file-bytes';
import type { Source } from './find-source';
import type profileTask from './profile-file.thread';

export interface ImportPlan {
  mapping: Mapping;
  loads: { file: SourceFile; plan: TablePlan }[];
  warnings: string[];
}

/** Settles every table's columns and types before anything is stored. */
export function planImport(
  source: Source,
  personColumn: string | undefined,
  control: WorkControl,
): Promise<ImportPlan> {
  return source.kind === 'flat'
    ? planFlatImport(source.file, personColumn, control)
    : planPresetImport(source, personColumn, control);
}

async function planFlatImport(
  file: SourceFile,
  personColumn: string | undefined,
  control: WorkControl,
): Promise<ImportPlan> {
  const headings = await readHeadings(file);
  const findPerson = () =>
    personColumn ? findPersonColumn(file.name, headings, personColumn) : undefined;
  // Bad headings are refused before the whole file is read. A line with gaps may be a title,
  // which only the rows beneath can show.
  namesFromHeadings(file.name, headings);
  if (!headings.includes('')) findPerson();

  const { rows, columns } = await runTask<typeof profileTask>('profile-file', file, control);
  if (rows === 0) {
    throw new Refusal(`${file.name} has no rows below its first line. Check that it is complete.`);
  }
  const plan = planFlatFile(file.name, headings, columns, findPerson());
  return {
    mapping: { formatVersion: 1, layout: 'flat', tables: [plan.table], concepts: [] },
    loads: [{ file, plan }],
    warnings: plan.warnings,
  };
}

async function planPresetImport(
  { preset, files, ignored }: Extract<Source, { kind: 'preset' }>,
  personColumn: string | undefined,
  control: WorkControl,
): Promise<ImportPlan> {
  const person = preset.tables[preset.personTable]?.roles.person;
  if (personColumn && personColumn.toLowerCase() !== person) {
    throw new Refusal(
      `In this layout the patient’s id is always ${person}. Import again without naming a patient column.`,
    );
  }

  const described: PresetFile[] = [];
  for (const [tableName, table] of Object.entries(preset.tables)) {
    const file = files.get(tableName);
    if (!file) continue;
    const headings = await readHeadings(file);
    const names = namesFromHeadings(file.name, headings).map((name) => name.toLowerCase());
    const unknown = names.filter((name) => !kindOfColumn(table, name));
    if (unknown.length === names.length) {
      throw new Refusal(
        `${file.name} has none of the columns of the ${tableName} table. Check that its first line names the columns, and import again.`,
      );
    }
    const entry: PresetFile = { tableName, fileName: file.name, names };
    if (unknown.length > 0) {
      const done = described.length;
      const stage = stageOf(control, done / files.size, (done + 1) / files.size);
      entry.profiles = (await runTask<typeof profileTask>('profile-file', file, stage)).columns;
    }
    described.push(entry);
  }

  const { mapping, plans } = planPreset(preset, described);
  const warnings = plans.flatMap((plan) => plan.warnings);
  if (ignored.length > 0) {
    const names = ignored.map(({ name }) => name).join(', ');
    warnings.push(`Left out, as they are not tables of this layout: ${names}.`);
  }
  const loads = plans.map((plan) => ({ plan, file: files.get(plan.table.name)! }));
  return { mapping, loads, warnings };
}
