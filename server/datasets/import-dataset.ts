import { randomUUID } from 'node:crypto';
import type { WorkControl } from '@/lib/progress';
import { dropSchema, importSource } from '../release/intake';
import { addVersion, checkDestination, type Destination } from './add-version';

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
  const { mapping, census } = await importSource({ path, schema, personColumn }, control);

  try {
    control.signal?.throwIfAborted();
    return await addVersion(request, { schema, mapping, census });
  } catch (error) {
    await dropSchema(schema);
    throw error;
  }
}
