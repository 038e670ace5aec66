import type { z } from 'zod';
import { Refusal } from './refusal';

const MAX_FAULTS_SHOWN = 5;

export function describeFaults(error: z.ZodError): string {
  return error.issues
    .slice(0, MAX_FAULTS_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}

/** For what people type or write in a file, never for patients' rows, as a fault may quote a key. */
export function parseOrRefuse<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  what: string,
): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw new Refusal(`Correct ${what}. ${describeFaults(parsed.error)}.`);
  return parsed.data;
}
