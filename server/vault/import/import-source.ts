import type { Census, TableCensus } from '@/lib/dataset/census';
import { hintOf } from '@/lib/dataset/inference/name-hints';
import { describeNotices } from '@/lib/dataset/inference/notices';
import { isFlat, type Layout, type Mapping } from '@/lib/dataset/mapping';
import { blocks, refuseQuestions, type Findings } from '@/lib/dataset/questions';
import type { Field, TablePlan } from '@/lib/dataset/table-plan';
import { stageOf, type WorkControl } from '@/lib/progress';
import { Refusal } from '@/lib/refusal';
import { logFailure } from '@/server/log';
import { completeMapping } from './complete-mapping';
import { loadTables } from './load-tables';
import { planImport, type ImportPlan, type SourceRequest } from './plan-import';
import { withUnpacked } from './scratch';
import { countPatients, createSchema, dropSchema, hasRepeats } from './stored-tables';

export { dropSchema };

export type { SourceRequest };

export interface ImportRequest extends SourceRequest {
  /** The schema to create. It must not exist yet. */
  schema: string;
  /** Hears what was found before anything is stored, and may throw to stop there. */
  onFindings?(findings: Findings): Promise<void>;
}

/** How far along the progress bar unpacking ends, and then planning. */
const UNPACKED = 0.1;
const PLANNED = 0.3;

/** These keep age and sex in a table of their own. */
const LAYOUTS_WITH_PEOPLE: Layout[] = ['mimic-iv', 'omop', 'synthea'];

/** Reads a source as an import would, and stores nothing. */
export function checkSource(request: SourceRequest, control: WorkControl = {}): Promise<Findings> {
  return withUnpacked(request.path, stageOf(control, 0, UNPACKED), async (path, wasPacked) => {
    const rest = stageOf(control, wasPacked ? UNPACKED : 0, 1);
    return (await planImport({ ...request, path }, rest)).findings;
  });
}

/** Loads a source into a new schema. If it fails or is cancelled, no schema is left. */
export async function importSource(
  request: ImportRequest,
  control: WorkControl = {},
): Promise<{ mapping: Mapping; census: Census }> {
  control.signal?.throwIfAborted();
  return withUnpacked(request.path, stageOf(control, 0, UNPACKED), async (path, wasPacked) => {
    const rest = stageOf(control, wasPacked ? UNPACKED : 0, 1);
    const { plan, findings } = await planImport({ ...request, path }, stageOf(rest, 0, PLANNED));
    await request.onFindings?.(findings);
    const open = findings.questions.filter(blocks);
    if (!plan || open.length > 0) throw refuseQuestions(open);
    return loadPlan(request.schema, plan, stageOf(rest, PLANNED, 1));
  });
}

async function loadPlan(schema: string, plan: ImportPlan, control: WorkControl) {
  await createSchema(schema);
  try {
    const rows = await loadTables(schema, plan.loads, stageOf(control, 0, 0.98));
    const { mapping, warnings } = await completeMapping({ schema, mapping: plan.mapping });
    const completed = { ...plan, mapping, warnings: [...plan.warnings, ...warnings] };
    const census = await takeCensus(schema, completed, rows);
    control.signal?.throwIfAborted();
    control.onProgress?.({ fraction: 1, message: 'Imported' });
    return { mapping, census };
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
    return { patients, tables, warnings: [...new Set([...warnings, ...repeats])] };
  }

  const everyone = (await countPatients(schema, plans)) ?? 0;
  const listed = mapping.personTable ? tables[mapping.personTable]?.rows : undefined;
  const patients = listed ?? everyone;
  if (patients === 0) {
    throw new Refusal('The tables list no patients. Check that the files are complete.');
  }
  const notes = [...warnings];
  if (listed === undefined && LAYOUTS_WITH_PEOPLE.includes(mapping.layout)) {
    notes.push('There is no patients table, so age and sex are not available.');
  } else if (listed !== undefined && everyone > listed) {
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
