import type { Census, TableCensus } from '@/lib/dataset/census';
import { hintOf } from '@/lib/dataset/inference/name-hints';
import { describeNotices } from '@/lib/dataset/inference/notices';
import { isFlat, type Mapping } from '@/lib/dataset/mapping';
import type { Field, TablePlan } from '@/lib/dataset/table-plan';
import { stageOf, type WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { logFailure } from '@/server/log';
import { findSource } from './find-source';
import { loadTables } from './load-tables';
import { planImport, type ImportPlan } from './plan-import';
import { countPatients, createSchema, dropSchema, hasRepeats } from './stored-tables';

export { dropSchema };

export interface ImportRequest {
  /** A CSV file, a folder that holds one, or a MIMIC-IV folder. */
  path: string;
  /** The schema to create. It must not exist yet. */
  schema: string;
  /** A flat file's column of patient ids. Without it, each row is one patient. */
  personColumn?: string;
}

/** Loads a source into a new schema. If it fails or is cancelled, no schema is left. */
export async function importSource(
  { path, schema, personColumn }: ImportRequest,
  control: WorkControl = {},
): Promise<{ mapping: Mapping; census: Census }> {
  control.signal?.throwIfAborted();
  const source = await findSource(path);
  const planned = source.kind === 'flat' ? 0.35 : 0.02;
  const plan = await planImport(source, personColumn, stageOf(control, 0, planned));

  await createSchema(schema);
  try {
    const rows = await loadTables(schema, plan.loads, stageOf(control, planned, 0.98));
    const census = await takeCensus(schema, plan, rows);
    control.signal?.throwIfAborted();
    control.onProgress?.({ fraction: 1, message: 'Imported' });
    return { mapping: plan.mapping, census };
  } catch (error) {
    await dropSchema(schema).catch((failure) => logFailure('Removing a failed import', failure));
    throw error;
  }
}

async function takeCensus(
  schema: string,
  { mapping, loads, warnings }: ImportPlan,
  rowsByTable: Map<string, number>,
): Promise<Census> {
  const plans = loads.map(({ plan }) => plan);
  const tables: Record<string, TableCensus> = {};
  for (const plan of plans) {
    const rows = rowsByTable.get(plan.table.name) ?? 0;
    const withoutPersonColumn = isFlat(mapping.layout) ? rows : null;
    const patients = (await countPatients(schema, [plan])) ?? withoutPersonColumn;
    tables[plan.table.name] = { rows, patients };
  }
  if (isFlat(mapping.layout)) {
    const patients = Object.values(tables)[0]?.patients ?? 0;
    const repeats = await repeatedIdWarnings(schema, plans[0]!);
    return { patients, tables, warnings: [...warnings, ...repeats] };
  }

  const everyone = (await countPatients(schema, plans)) ?? 0;
  const listed = mapping.personTable ? tables[mapping.personTable]?.rows : undefined;
  const patients = listed ?? everyone;
  if (patients === 0) {
    throw new Refusal('The tables list no patients. Check that the files are complete.');
  }
  const notes = [...warnings];
  if (listed === undefined) {
    notes.push('There is no patients table, so age and sex are not available.');
  } else if (everyone > listed) {
    notes.push(`Some rows belong to patients who are not in the ${mapping.personTable} table.`);
  }
  return { patients, tables, warnings: notes };
}

/** A profile tells values apart only at the top of a file, and second visits may all come later. */
async function repeatedIdWarnings(schema: string, plan: TablePlan): Promise<string[]> {
  if (plan.table.roles.person) return [];
  const repeating: Field[] = [];
  for (const field of plan.fields.filter(({ name }) => hintOf(name) === 'personId')) {
    if (await hasRepeats(schema, plan, field)) repeating.push(field);
  }
  return describeNotices(repeating.map(({ name }) => ({ name, notices: ['repeatedIds'] })));
}
