import type { Mapping } from '../../dataset/mapping';
import { MIMIC_IV } from '../../dataset/mimic-iv';
import { planPreset } from '../../dataset/preset';

/** The mapping that importing these MIMIC-IV tables would give; by default, all of them. */
export function mimicMapping(tableNames = Object.keys(MIMIC_IV.tables)): Mapping {
  const files = tableNames.map((tableName) => ({
    tableName,
    fileName: `${tableName}.csv`,
    names: Object.values(MIMIC_IV.tables[tableName].columns).flatMap((names) => names.split(' ')),
  }));
  return planPreset(MIMIC_IV, files).mapping;
}
