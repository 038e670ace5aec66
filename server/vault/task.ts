import type { MessagePort } from 'node:worker_threads';
import type { WorkControl } from '@/lib/progress';
import { isRefusal, type RefusalKind } from '@/lib/refusal';
import { CONNECTION_LOST, isDatabaseOutage } from '../outage';

export interface TaskCall<Input> {
  input: Input;
  progressPort?: MessagePort;
}

/** An error loses its class between threads, so a refusal travels as a value. */
export type TaskReply<Output> =
  { output: Output } | { refusal: { message: string; kind: RefusalKind } };

export type Task<Input, Output> = (call: TaskCall<Input>) => Promise<TaskReply<Output>>;

/** Makes the default export of a `*.thread.ts` file. */
export function defineTask<Input, Output>(
  work: (input: Input, control: WorkControl) => Output | Promise<Output>,
): Task<Input, Output> {
  return async ({ input, progressPort }) => {
    try {
      const output = await work(input, {
        onProgress: (progress) => progressPort?.postMessage(progress),
      });
      return { output };
    } catch (error) {
      if (isDatabaseOutage(error)) throw new Error(CONNECTION_LOST);
      if (!isRefusal(error)) throw error;
      return { refusal: { message: error.message, kind: error.kind } };
    }
  };
}
