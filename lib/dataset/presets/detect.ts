import type { Layout } from '../mapping';
import { INSPIRE } from './inspire';
import { MIMIC_IV } from './mimic-iv';
import { OMOP } from './omop';
import { SYNTHEA } from './synthea';
import { kindOfColumn, namesIn, type Preset } from './types';

export const PRESETS: readonly Preset[] = [MIMIC_IV, OMOP, INSPIRE, SYNTHEA];

export function presetOf(layout: Layout): Preset | undefined {
  return PRESETS.find((preset) => preset.layout === layout);
}

export interface NamedTable {
  name: string;
  columns: string[];
}

export interface Detection<Given> {
  preset: Preset;
  /** By the preset's names for them. */
  tables: Map<string, Given>;
  /** Two that claim to be the same table. `tables` has the first. */
  twins?: [tableName: string, first: Given, second: Given];
}

const CONVINCING_TABLES = 3;

/** Finds the layout that some tables are in from their names and headings, in any letter case. */
export function detectPreset<Given extends NamedTable>(
  given: Given[],
): Detection<Given> | undefined {
  return PRESETS.map((preset) => matchTables(preset, given))
    .filter((detection) => isConvincing(detection, given.length))
    .sort((a, b) => b.tables.size - a.tables.size)[0];
}

function headingsOf({ columns }: NamedTable): string[] {
  return columns.map((column) => column.toLowerCase());
}

function matchTables<Given extends NamedTable>(preset: Preset, given: Given[]): Detection<Given> {
  const detection: Detection<Given> = { preset, tables: new Map() };
  const isNamedExactly = (table: Given) => Object.hasOwn(preset.tables, table.name.toLowerCase());
  const exact = new Set(given.filter(isNamedExactly).map(({ name }) => name.toLowerCase()));
  for (const table of given) {
    const name = isNamedExactly(table) ? table.name.toLowerCase() : unprefixedName(preset, table);
    if (name === undefined || (exact.has(name) && !isNamedExactly(table))) continue;
    const first = detection.tables.get(name);
    if (first) detection.twins ??= [name, first, table];
    else detection.tables.set(name, table);
  }
  return detection;
}

/** Exports often put the schema first, as in `cdm.person`. The headings must then bear it out. */
function unprefixedName(preset: Preset, table: NamedTable): string | undefined {
  const name = table.name.toLowerCase().replace(/[^a-z\d]+/g, '_');
  const headings = headingsOf(table);
  return Object.keys(preset.tables)
    .filter((candidate) => name.endsWith(`_${candidate}`))
    .sort((a, b) => b.length - a.length)
    .find((candidate) => {
      const known = headings.filter((heading) => kindOfColumn(preset.tables[candidate]!, heading));
      return known.length >= 2 && known.length * 4 >= headings.length * 3;
    });
}

/** `patients` and `labs` are anybody's names, so a layout must also show headings of its own. */
function isConvincing(
  { preset, tables, twins }: Detection<NamedTable>,
  allTables: number,
): boolean {
  const headings = new Set<string>();
  for (const [name, table] of tables) {
    const presetTable = preset.tables[name]!;
    const own = headingsOf(table);
    if (!own.includes(presetTable.roles.person ?? '')) continue;
    if (namesIn(preset.foreign).some((heading) => own.includes(heading))) return false;
    for (const heading of own) if (kindOfColumn(presetTable, heading)) headings.add(heading);
  }
  const telltales = namesIn(preset.telltales).filter((heading) => headings.has(heading)).length;
  if (telltales === 0) return false;
  const named = tables.size + (twins ? 1 : 0);
  return telltales > 1 || named >= CONVINCING_TABLES || named * 2 > allTables;
}
