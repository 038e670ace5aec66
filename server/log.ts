import { isRefusal } from '@/lib/refusal';

/** What can be said of an error without its message, which may quote a patient's row. */
export function describeFailure(error: unknown): string {
  if (isRefusal(error)) return error.message;
  if (!(error instanceof Error)) return 'a thrown value that is not an error';
  const code = 'code' in error && /^\w{1,40}$/.test(String(error.code)) ? ` (${error.code})` : '';
  const afterMessage = (error.stack ?? '').replace(error.message, '');
  const frames = afterMessage.split('\n').filter((line) => /^ {4}at .*:\d+:\d+\)?$/.test(line));
  return [`${error.name}${code}`, ...frames].join('\n');
}

export function logFailure(what: string, error: unknown): void {
  console.error(`${new Date().toISOString()} ${what}: ${describeFailure(error)}`);
}

export function logNotice(message: string): void {
  console.error(`${new Date().toISOString()} ${message}`);
}
