import type { Census } from '@/lib/dataset/census';
import type { Mapping, StoredDataset } from '@/lib/dataset/mapping';
import type { TablePlan } from '@/lib/dataset/table-plan';
import { sourceProgram } from '@/lib/harmonise/program';
import type { Recipe } from '@/lib/harmonise/recipe';
import { idPrefixes } from '@/lib/harmonise/source';
import { stageOf, type WorkControl } from '@/lib/progress';
import { planCohort, type BatchSize } from '@/lib/study/cohort/run';
import type task from '../cohort/cohort.thread';
import { rowReader } from '../cohort/read-rows';
import { rowBatch } from '../import/row-batch';
import { rowLimitCheck } from '../import/row-limit';
import { countPatients, createSchema, createTable, indexTable } from '../import/stored-tables';
import { runTask } from '../threads';
import { derivedRows } from './derived-rows';

interface Derivation {
  recipe: Recipe;
  /** Its sources', in order. */
  mappings: Mapping[];
  /** Lends one source's rows, which hold still while `work` runs. */
  read(source: number, work: (dataset: StoredDataset) => Promise<void>): Promise<void>;
  schema: string;
  plan: TablePlan;
}

/** About how many values are held at a time. It changes speed and memory, never a row. */
const BATCH_CELLS = 300_000;
const CELLS_PER_PERSON = 120;
const WRITING_SHARE = 0.9;

/** One batch after another, so that rows are numbered the same on every run. */
async function writeRows(derivation: Derivation, control: WorkControl, size: BatchSize) {
  const { recipe, mappings, schema, plan } = derivation;
  const { signal } = control;
  const checkRowLimit = rowLimitCheck();
  const prefixes = idPrefixes(recipe, mappings);
  const table = rowBatch(schema, plan);
  let rows = 0;

  async function writeSource(source: number, dataset: StoredDataset): Promise<void> {
    const { label } = recipe.sources[source]!;
    const message = `Harmonising ${label}`;
    const stage = stageOf(control, source / mappings.length, (source + 1) / mappings.length);
    stage.onProgress?.({ fraction: 0, message });
    const program = sourceProgram(recipe, mappings, source);
    const setting = { label, idPrefix: prefixes[source]!, variables: recipe.variables, program };
    const people = await planCohort(program, rowReader(dataset), { size });
    for (const [place, range] of people.ranges.entries()) {
      const order = { dataset, program, range, size };
      const results = await runTask<typeof task>('cohort', order, { signal });
      for (const batch of results) {
        for (const cells of derivedRows(batch, people.ids, setting)) {
          table.add(cells);
          rows++;
        }
      }
      checkRowLimit(rows, 1);
      if (table.bytes > 0) await table.store();
      stage.onProgress?.({ fraction: (place + 1) / people.ranges.length, message });
    }
  }

  for (const source of mappings.keys()) {
    await derivation.read(source, (dataset) => writeSource(source, dataset));
  }
  return rows;
}

/** Applies a checked recipe into a new schema. */
export async function writeDerived(
  derivation: Derivation,
  control: WorkControl,
  batchCells = BATCH_CELLS,
): Promise<Census> {
  const { schema, plan } = derivation;
  control.signal?.throwIfAborted();
  await createSchema(schema);
  await createTable(schema, plan);
  const size = { people: Math.ceil(batchCells / CELLS_PER_PERSON), cells: batchCells };
  const rows = await writeRows(derivation, stageOf(control, 0, WRITING_SHARE), size);
  control.onProgress?.({ fraction: WRITING_SHARE, message: 'Indexing' });
  await indexTable(schema, plan, control.signal);
  const patients = (await countPatients(schema, [plan])) ?? 0;
  return { patients, tables: { [plan.table.name]: { rows, patients } }, warnings: [] };
}
