import type { Mapping } from '../mapping';
import { planPreset, type PresetFile } from './fit';
import { namesIn, type Preset } from './types';

/** A file with every column that the preset knows of a table, but for those named. */
export function presetFile(preset: Preset, tableName: string, ...without: string[]): PresetFile {
  const { columns } = preset.tables[tableName]!;
  const names = Object.values(columns).flatMap((list) => namesIn(list));
  const kept = names.filter((name) => !without.includes(name));
  return { tableName, fileName: `${tableName}.csv`, names: kept };
}

/** The mapping that importing these tables would plan; by default, all of them. */
export function presetMapping(preset: Preset, tableNames = Object.keys(preset.tables)): Mapping {
  const files = tableNames.map((name) => presetFile(preset, name));
  return planPreset(preset, files).mapping;
}
