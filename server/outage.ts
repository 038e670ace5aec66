// Telling a database that has gone from a fault of Wardlab's own, since only the first passes.

/** pg's own words, which are also all that is left of such an error once it has crossed a thread. */
export const CONNECTION_LOST = 'Connection terminated unexpectedly';

const MESSAGES = [
  CONNECTION_LOST,
  'Client has encountered a connection error and is not queryable',
  'Connection terminated due to connection timeout',
];

/** A socket's codes, Prisma's, and PostgreSQL's for a server that is stopping, crashed or starting. */
const CODES = /^(ECONNREFUSED|ECONNRESET|EPIPE|P1001|P1017|57P0[123])$/;

/** At the start or end of a transaction, Prisma passes on its adapter's error as it is. */
const ADAPTER_KINDS = ['ConnectionClosed', 'DatabaseNotReachable'];

interface Causes {
  code?: unknown;
  syscall?: unknown;
  cause?: { originalCode?: unknown; kind?: unknown };
  meta?: { driverAdapterError?: unknown };
}

/** Models, PubMed and attached databases turn their own failures into refusals, so none is met here. */
export function isDatabaseOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code, syscall, cause, meta } = error as Causes;
  return (
    MESSAGES.includes(error.message) ||
    [code, cause?.originalCode].some((each) => CODES.test(String(each))) ||
    ADAPTER_KINDS.includes(String(cause?.kind)) ||
    (code === 'ENOENT' && syscall === 'connect') ||
    isDatabaseOutage(meta?.driverAdapterError) ||
    // The sign-in library wraps what it meets as it reads a session.
    (error.name === 'APIError' && isDatabaseOutage(cause))
  );
}
