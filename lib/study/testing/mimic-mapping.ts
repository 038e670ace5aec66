import type { Mapping } from '../../dataset/mapping';
import { MIMIC_IV } from '../../dataset/presets/mimic-iv';
import { presetMapping } from '../../dataset/presets/testing';

/** The mapping that importing these MIMIC-IV tables would give; by default, all of them. */
export function mimicMapping(tableNames?: string[]): Mapping {
  return presetMapping(MIMIC_IV, tableNames);
}
