import { readCell } from '@/lib/dataset/inference/cells';
import { namesFromHeadings } from '@/lib/dataset/inference/headings';
import type { Column } from '@/lib/dataset/mapping';
import { planPreset, type PresetFile } from '@/lib/dataset/presets/fit';
import { kindOfColumn, type Preset, type PresetTable } from '@/lib/dataset/presets/types';
import type { TablePlan } from '@/lib/dataset/table-plan';
import { stageOf, type WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { readHeadings, readRows } from './csv-rows';
import type { PresetSource } from './find-layout';
import type { SourceFile } from './formats';
import type { ImportPlan } from './plan-import';
import { planTableFile, type PlannedTable } from './plan-table-file';
import { aboutFile } from './plan-tables';

interface Examined {
  file: SourceFile;
  described: PresetFile;
  /** Only a file that departs from the preset is read through before it is loaded. */
  surveyed?: PlannedTable;
}

/** Plans a folder in a well-known layout. */
export async function planPresetImport(
  { preset, files }: PresetSource,
  personColumn: string | undefined,
  control: WorkControl,
): Promise<ImportPlan> {
  checkPersonColumn(preset, personColumn);
  const examined = new Map<string, Examined>();
  const empty: string[] = [];
  for (const [tableName, table] of Object.entries(preset.tables)) {
    const file = files.get(tableName);
    if (file?.bytes === 0) empty.push(file.name);
    if (!file?.bytes) continue;
    const stage = stageOf(control, examined.size / files.size, (examined.size + 1) / files.size);
    examined.set(tableName, await examine(file, tableName, table, stage));
  }

  const fitted = planPreset(
    preset,
    [...examined.values()].map(({ described }) => described),
  );
  const warnings = [...fitted.warnings];
  const loads = fitted.plans.map((plan) => {
    const { file, surveyed } = examined.get(plan.table.name)!;
    if (!surveyed) return { file, plan };
    if (!preset.tables[plan.table.name]!.allClosed)
      warnings.push(...aboutFile(file, surveyed.warnings));
    return { file: surveyed.file, plan: withSurvey(plan, surveyed) };
  });
  if (empty.length > 0) warnings.push(`Left out, as they are empty: ${empty.join(', ')}.`);
  const tables = loads.map(({ plan }) => plan.table);
  return { mapping: { ...fitted.mapping, tables }, loads, warnings };
}

function checkPersonColumn(preset: Preset, personColumn: string | undefined): void {
  const names = Object.values(preset.tables).map(({ roles }) => roles.person);
  if (personColumn && !names.includes(personColumn.toLowerCase())) {
    throw new Refusal(
      `In this layout the patient’s id is always ${preset.personColumn}. Import again without naming a patient column.`,
    );
  }
}

async function examine(
  file: SourceFile,
  tableName: string,
  table: PresetTable,
  control: WorkControl,
): Promise<Examined> {
  const headings = await readHeadings(file);
  const names = namesFromHeadings(file.name, headings).map((name) => name.toLowerCase());
  const known = names.filter((name) => kindOfColumn(table, name));
  if (known.length === 0) {
    throw new Refusal(
      `${file.name} has none of the columns of the ${tableName} table. Check that its first line names the columns, and import again.`,
    );
  }
  const described: PresetFile = { tableName, fileName: file.name, names };
  if (known.length === names.length && (await isSpeltAsUsual(file, table, names))) {
    return { file, described };
  }

  const declared = Object.fromEntries(known.map((name) => [name, declaredOf(table, name)]));
  const personColumn = names.find((name) => name === table.roles.person);
  const surveyed = await planTableFile(file, { personColumn, declared, allowEmpty: true }, control);
  const closedOf = (name: string) =>
    surveyed.table.columns.find((one) => one.name === name)?.closed;
  return {
    file,
    surveyed,
    described: {
      ...described,
      names: surveyed.fields.map(({ name }) => name.toLowerCase()),
      inferred: surveyed.fields.map(({ name, format }) => ({ format, closed: closedOf(name) })),
    },
  };
}

/** Only numbers and dates can be spelt in several ways. The preset settles the rest. */
function declaredOf(table: PresetTable, name: string) {
  const kind = kindOfColumn(table, name);
  return kind === 'number' || kind === 'time' ? {} : { settled: { type: 'text' as const } };
}

/**
 * Whether the first rows have year-first dates and decimal points, as a file that has been through
 * a spreadsheet may not. A later cell that differs is refused as it loads, never misread.
 */
async function isSpeltAsUsual(file: SourceFile, table: PresetTable, names: string[]) {
  const kinds = names.map((name) => kindOfColumn(table, name));
  const fits = (text: string, place: number) => {
    const type = kinds[place];
    if (type !== 'number' && type !== 'time') return true;
    return !(type === 'number' && text.includes(',')) && readCell(text, { type }) !== undefined;
  };
  for await (const { rows } of readRows(file)) {
    if (rows.length > 0) return rows.every(({ cells }) => cells.every(fits));
  }
  return true;
}

/** The preset was given the survey's columns, which are not always the file's one for one. */
function withSurvey(plan: TablePlan, surveyed: PlannedTable): TablePlan {
  const fields = plan.fields.map((field) => ({
    ...field,
    position: surveyed.fields[field.position]!.position,
  }));
  const columns = plan.table.columns.map((column): Column => {
    const field = plan.fields.find(({ name }) => name === column.name);
    const name = field && surveyed.fields[field.position]!.name;
    const { description, unit, valueLabels, missingCodes } =
      surveyed.table.columns.find((one) => one.name === name) ?? {};
    return {
      ...(description && { description }),
      ...(unit && { unit }),
      ...(valueLabels && { valueLabels }),
      ...(missingCodes && { missingCodes }),
      ...column,
    };
  });
  return { ...surveyed, ...plan, fields, table: { ...plan.table, columns } };
}
