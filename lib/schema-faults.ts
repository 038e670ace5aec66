import type { z } from 'zod';
import { refuseNewerFormat } from './format-version';
import { shorten } from './present/shorten';
import { Refusal } from './refusal';

const MAX_FAULTS_SHOWN = 5;
const MAX_FAULT_LENGTH = 300;

/** Of any tool's input, and of a study file, recipe or mapping. */
export const INPUT_LIMITS = { depth: 20, values: 500_000 };

/** PostgreSQL stores neither a NUL nor half of a surrogate pair. */
const UNSTORABLE = /[\0\p{Surrogate}]/u;

interface Fault {
  path: PropertyKey[];
  message: string;
}

function describeFault({ path, message }: Fault): string {
  const fault = path.length > 0 ? `${path.join('.')}: ${message}` : message;
  return shorten(fault, MAX_FAULT_LENGTH);
}

export function describeFaults(error: z.ZodError): string {
  return error.issues.slice(0, MAX_FAULTS_SHOWN).map(describeFault).join('; ');
}

/** The first thing that a schema would let through, but that would then be lost or break a query. */
function findUnstorable(
  value: unknown,
  path: string[],
  seen: { values: number },
): Fault | undefined {
  if (typeof value === 'string' && UNSTORABLE.test(value)) {
    return { path, message: 'holds an invisible or broken character; type it again' };
  }
  if (typeof value !== 'object' || value === null) return undefined;
  if (path.length >= INPUT_LIMITS.depth) {
    return { path: path.slice(0, 1), message: 'is nested too deeply' };
  }
  seen.values += Array.isArray(value) ? value.length : Object.keys(value).length;
  if (seen.values > INPUT_LIMITS.values) {
    const most = INPUT_LIMITS.values.toLocaleString('en-GB');
    return { path: path.slice(0, 1), message: `takes the whole past ${most} values` };
  }

  for (const [key, item] of Object.entries(value)) {
    // Zod drops this key without a word.
    if (key === '__proto__') return { path, message: '"__proto__" cannot be used as a name' };
    const fault = findUnstorable(key, path, seen) ?? findUnstorable(item, [...path, key], seen);
    if (fault) return fault;
  }
  return undefined;
}

/** For what people type or write in a file, never for patients' rows, as a fault may quote a key. */
export function parseOrRefuse<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  what: string,
): z.output<Schema> {
  refuseNewerFormat(input, what);
  const unstorable = findUnstorable(input, [], { values: 0 });
  if (unstorable) throw new Refusal(`Correct ${what}. ${describeFault(unstorable)}.`);
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw new Refusal(`Correct ${what}. ${describeFaults(parsed.error)}.`);
  return parsed.data;
}
