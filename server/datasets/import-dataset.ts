import { randomUUID } from 'node:crypto';
import type { WorkControl } from '@/lib/progress';
import { importSource } from '../release/intake';
import { addVersion, checkDestination, type Destination } from './add-version';
import { discardDeadImports, withPendingSchema } from './pending-imports';

export interface ImportRequest extends Destination {
  path: string;
  personColumn?: string;
  schema?: string;
}

export function schemaNamed(unique: string): string {
  return `dataset_${unique.replaceAll('-', '')}`;
}

/** Loads the rows and only then lists the dataset, so that nobody ever sees part of one. */
export async function importDataset(request: ImportRequest, control: WorkControl = {}) {
  const { path, personColumn } = request;
  const schema = request.schema ?? schemaNamed(randomUUID());
  await checkDestination(request);
  await discardDeadImports();
  return withPendingSchema(schema, async () => {
    const { mapping, census } = await importSource({ path, schema, personColumn }, control);
    control.signal?.throwIfAborted();
    return addVersion(request, { schema, mapping, census });
  });
}
