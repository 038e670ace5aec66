import { z } from 'zod';
import { parseOrRefuse } from '@/lib/schema-faults';
import { trustedOrigins } from '../auth/installation';
import type { Call } from './offered';

export interface Context {
  call: Call;
  signal: AbortSignal;
}

/** Text is sent as it is. An object is sent as JSON. */
export type Reply = string | Record<string, unknown>;

interface Definition<Shape extends z.ZodRawShape> {
  title: string;
  description: string;
  /** `adds` loses nothing that was there. `replaces` may. */
  effect: 'reads' | 'adds' | 'replaces';
  /** It sends something out of the hospital, and brings back text that strangers wrote. */
  reachesOutside?: true;
  input: Shape;
  run(input: z.output<z.ZodObject<Shape>>, context: Context): Promise<Reply>;
}

export interface McpTool extends Omit<Definition<z.ZodRawShape>, 'input' | 'run'> {
  input: z.ZodObject;
  invoke(input: unknown, context: Context): Promise<Reply>;
}

/** Fits the registry's tools to a model: fewer, described, and with replies that are not too long. */
export function mcpTool<Shape extends z.ZodRawShape>({ run, ...tool }: Definition<Shape>): McpTool {
  // Strict, so that a misspelt argument is an error and not a silent default.
  const input = z.strictObject(tool.input);
  return {
    ...tool,
    input,
    invoke: async (raw, context) => run(parseOrRefuse(input, raw, 'the arguments'), context),
  };
}

export const studyId = z.string().max(100).describe('From list_studies.');
export const datasetId = z.string().max(100).describe('From list_datasets.');

export function browserAddress(path: string): string {
  return `${trustedOrigins()[0]}${path}`;
}
