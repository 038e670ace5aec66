import { z } from 'zod';
import { ROLE_NAMES, type Actor, type PersonRole } from '@/lib/people/roles';
import { Refusal } from '@/lib/refusal';
import { parseOrRefuse } from '@/lib/schema-faults';
import { isMissingRow } from '../db/errors';
import { findStudy, type Study } from '../studies/find-study';

export interface Caller {
  /** Null when signed out. */
  actor: Actor | null;
  signal?: AbortSignal;
}

export type Effect = 'reads' | 'changes';

/** One operation, written once. Every transport offers it by calling `invoke`. */
export interface Tool<
  Does extends Effect = Effect,
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
> {
  description: string;
  effect: Does;
  permission: Permission;
  input: Input;
  output: Output;
  /** Checks permission and input, runs, and drops any field that `output` does not list. */
  invoke(input: unknown, caller: Caller): Promise<z.output<Output>>;
}

export type Permission = PersonRole | 'signedIn' | 'anyone';

interface Definition<Does, Input extends z.ZodType, Output extends z.ZodType, Context> {
  description: string;
  effect: Does;
  input: Input;
  output: Output;
  run(input: z.output<Input>, context: Context): Promise<z.input<Output>>;
}

interface SignedIn extends Caller {
  actor: Actor;
}

export function authorise(actor: Actor | null, permission: Permission): void {
  if (permission === 'anyone') return;
  if (!actor) throw new Refusal('Sign in to go on.', 'signedOut');
  if (permission !== 'signedIn' && !actor.roles.includes(permission)) {
    const role = ROLE_NAMES[permission].toLowerCase();
    throw new Refusal(`This needs the ${role} role. Ask an admin for it.`, 'forbidden');
  }
}

export function defineTool<
  Does extends Effect,
  Needs extends Permission,
  Input extends z.ZodType,
  Output extends z.ZodType,
>({
  run,
  ...tool
}: Definition<Does, Input, Output, Needs extends 'anyone' ? Caller : SignedIn> & {
  permission: Needs;
}): Tool<Does, Input, Output> {
  return {
    ...tool,
    async invoke(rawInput, caller) {
      authorise(caller.actor, tool.permission);
      const input = parseOrRefuse(tool.input, rawInput, 'what you entered');
      return tool.output.parse(await run(input, caller as Parameters<typeof run>[1]));
    },
  };
}

export const studyInput = z.object({ studyId: z.string().max(100) });

/** A tool for a clinician on the study that `studyId` names. */
export function defineStudyTool<
  Does extends Effect,
  Input extends z.ZodType<{ studyId: string }>,
  Output extends z.ZodType,
>({
  run,
  leavesStudyAlone,
  ...tool
}: Definition<Does, Input, Output, SignedIn & { study: Study }> & {
  /** Its change is elsewhere, so it may be used on the read-only example. */
  leavesStudyAlone?: boolean;
}): Tool<Does, Input, Output> {
  return defineTool({
    ...tool,
    permission: 'clinician',
    async run(input, caller) {
      const study = await findStudy(caller.actor, input.studyId);
      if (study.example && tool.effect === 'changes' && !leavesStudyAlone) {
        throw new Refusal('The example cannot be changed. Make a copy of it.', 'forbidden');
      }
      try {
        return await run(input, { ...caller, study });
      } catch (error) {
        // If the study was deleted meanwhile, looking again gives the usual refusal.
        if (isMissingRow(error)) await findStudy(caller.actor, input.studyId);
        throw error;
      }
    },
  });
}
