import type { Mapping, StoredDataset, Table } from '@/lib/dataset/mapping';
import { presetOf } from '@/lib/dataset/presets/detect';
import { Select } from '../cohort/select';
import { bindConcepts } from './complete/concepts';
import { completeInspire } from './complete/inspire';
import { completeOmop } from './complete/omop';
import { completeTables } from './complete/tables';

export interface Completed {
  mapping: Mapping;
  /** They say that something is so of some rows, never of which or how many. */
  warnings: string[];
}

export interface CompletionOptions {
  /** False skips the one pass over measurements that checks their units. */
  scanEvents?: boolean;
}

/** Settles what only the stored rows and dictionaries can tell of a freshly planned mapping. */
export async function completeMapping(
  dataset: StoredDataset,
  options: CompletionOptions = {},
): Promise<Completed> {
  const { mapping } = dataset;
  if (mapping.layout === 'tables') return completeTables(dataset);
  const preset = presetOf(mapping.layout);
  if (!preset) return { mapping, warnings: [] };

  // On an empty table a concept would say "never" of everybody, where nothing is known.
  const filled = await tablesWithRows(dataset);
  if (mapping.layout === 'omop') return completeOmop(dataset, filled, options);
  const bound = await bindConcepts(dataset, preset.concepts, filled, options);
  if (mapping.layout !== 'inspire') return bound;
  return completeInspire({ ...dataset, mapping: bound.mapping }, filled);
}

async function tablesWithRows(dataset: StoredDataset): Promise<Table[]> {
  const filled: Table[] = [];
  for (const table of dataset.mapping.tables) {
    const select = new Select(dataset, table);
    const rows = await select.run(`SELECT 1 FROM ${select.from} LIMIT 1`);
    if (rows.length > 0) filled.push(table);
  }
  return filled;
}
