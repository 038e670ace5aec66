import type { Progress, WorkControl } from '@/lib/progress';

/** Aborts on Ctrl-C or a request to terminate. A second Ctrl-C ends the process at once. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  process.once('SIGINT', () => controller.abort());
  process.once('SIGTERM', () => controller.abort());
  return controller.signal;
}

function clearLine(): void {
  process.stderr.write('\r\x1b[K');
}

function showProgress({ fraction, message }: Progress): void {
  clearLine();
  const line = `${String(Math.floor(fraction * 100)).padStart(3)}% ${message}`;
  process.stderr.write(line.slice(0, (process.stderr.columns || 80) - 1));
}

/** Shows progress on one line of a terminal, and keeps it out of a pipe or a log. */
export async function withProgress<Result>(
  signal: AbortSignal,
  work: (control: WorkControl) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work({ signal });
  try {
    return await work({ signal, onProgress: showProgress });
  } finally {
    clearLine();
  }
}

export function printWarnings(warnings: string[]): void {
  for (const warning of warnings) console.error(`Warning: ${warning}`);
}
