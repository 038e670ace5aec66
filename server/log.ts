import { randomBytes } from 'node:crypto';
import { isRefusal, type RefusalKind } from '@/lib/refusal';
import { isDatabaseOutage } from './outage';

export type FailureKind = RefusalKind | 'fault';

/** What can be said of an error without its message, which may quote a patient's row. */
export function describeFailure(error: unknown): string {
  if (isRefusal(error)) return error.message;
  if (!(error instanceof Error)) return 'a thrown value that is not an error';
  const code = 'code' in error && /^\w{1,40}$/.test(String(error.code)) ? ` (${error.code})` : '';
  const afterMessage = (error.stack ?? '').replace(error.message, '');
  const frames = afterMessage.split('\n').filter((line) => /^ {4}at .*:\d+:\d+\)?$/.test(line));
  return [`${error.name}${code}`, ...frames].join('\n');
}

/** The format is read as it stands, since a fault in the settings must be logged too. */
function write(level: 'info' | 'error', message: string, failure?: string): void {
  const time = new Date().toISOString();
  console.error(
    process.env.WARDLAB_LOG_FORMAT === 'json'
      ? JSON.stringify({ time, level, pid: process.pid, message, failure })
      : `${time} ${failure === undefined ? message : `${message}: ${failure}`}`,
  );
}

export function logFailure(what: string, error: unknown): void {
  write('error', what, describeFailure(error));
}

export function logNotice(message: string): void {
  write('info', message);
}

/** What a caller may be told. Any error but a refusal could quote a row, so it gets a fixed text. */
export function publicFailure(
  what: string,
  error: unknown,
): { kind: FailureKind; message: string } {
  if (isRefusal(error)) return { kind: error.kind, message: error.message };
  if (isDatabaseOutage(error)) {
    logFailure(`${what} lost the database`, error);
    return {
      kind: 'unavailable',
      message: 'The database stopped answering. Try again in a moment, or tell an admin.',
    };
  }
  const reference = randomBytes(4).toString('hex');
  logFailure(`${what} failed (${reference})`, error);
  return {
    kind: 'fault',
    message: `Wardlab met a fault of its own. Try again, or ask an admin to look for ${reference} in the log.`,
  };
}
