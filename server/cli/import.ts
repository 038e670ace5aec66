import path from 'node:path';
import { datasetNameSchema } from '@/lib/dataset/name';
import { LAYOUT_NAMES } from '@/lib/dataset/profile';
import { formatCount } from '@/lib/present/format';
import { Refusal } from '@/lib/refusal';
import { parseOrRefuse } from '@/lib/schema-faults';
import { profileOf } from '../datasets/catalogue';
import { importDataset } from '../datasets/import-dataset';
import { openReasonSchema } from '../datasets/policy';
import { migrate } from '../db/migrate';
import { releaseCensus } from '../release/census';
import { printWarnings, stopSignal, withProgress } from './terminal';

interface ImportOptions {
  name: string;
  person?: string;
  open?: boolean;
  reason?: string;
  json?: boolean;
}

function openReasonOf({ open, reason }: ImportOptions): string | null {
  if (open) return parseOrRefuse(openReasonSchema, reason ?? 'Marked open on import', '--reason');
  if (reason !== undefined) throw new Refusal('--reason says why data is open. Add --open.');
  return null;
}

export async function importCommand(source: string, options: ImportOptions): Promise<void> {
  const request = {
    path: path.resolve(source),
    name: parseOrRefuse(datasetNameSchema, options.name, '--name'),
    personColumn: options.person,
    openReason: openReasonOf(options),
    admin: null,
  };
  await migrate();
  const version = await withProgress(stopSignal(), (control) => importDataset(request, control));
  const { name, layout } = profileOf(version);
  const { patients, tables, warnings } = await releaseCensus(version.id, null);

  if (options.json) {
    console.log(JSON.stringify({ name, layout, patients, tables, warnings }, null, 2));
    return;
  }
  const policy = options.open ? 'open' : 'protected';
  console.log(`Imported "${name}" (${LAYOUT_NAMES[layout]}, ${policy}).`);
  console.log(`Patients: ${formatCount(patients)}`);
  for (const [table, { rows }] of Object.entries(tables)) {
    console.log(`Rows in ${table}: ${formatCount(rows)}`);
  }
  printWarnings(warnings);
}
