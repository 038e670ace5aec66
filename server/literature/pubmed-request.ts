import { UnreadableReply } from '@/lib/literature/formats/xml';
import { Refusal } from '@/lib/refusal';
import { boundedFetch, ReplyTooLarge, retryAfterMs, wasDropped } from '../bounded-fetch';
import { settings } from '../settings';
import { holdRequests, takeTurn } from './rate-limit';

const MAX_ATTEMPTS = 3;
const TIMEOUT_MS = 30_000;
const FIRST_BACKOFF_MS = 1000;
export const MAX_REPLY_BYTES = 30 * 2 ** 20;

// NCBI allows 3 requests a second, or 10 with a key.
const SPACING_MS = { withoutKey: 370, withKey: 110 };

export interface RequestOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
  spacingMs?: number;
  /** The pause after a first failure. It doubles after each further one. */
  backoffMs?: number;
}

type Attempt<Result> =
  | { result: Result }
  /** A failure that may pass, and the pause that PubMed asked for. */
  | { failure: Refusal; askedMs?: number };

/** One E-utilities call, read by `parse`. A failed reply's body is never used: it can quote the key. */
export async function requestEutils<Result>(
  utility: 'esearch' | 'efetch' | 'espell',
  parameters: Record<string, string>,
  parse: (body: string) => Result,
  options: RequestOptions = {},
): Promise<Result> {
  const { url, apiKey, email } = settings().pubmed;
  const address = `${url.replace(/\/+$/, '')}/${utility}.fcgi`;
  const body = new URLSearchParams({
    db: 'pubmed',
    retmode: 'xml',
    tool: 'wardlab',
    ...parameters,
  });
  if (email) body.set('email', email);
  if (apiKey) body.set('api_key', apiKey);
  const spacingMs = options.spacingMs ?? (apiKey ? SPACING_MS.withKey : SPACING_MS.withoutKey);

  for (let number = 1; ; number += 1) {
    await takeTurn(spacingMs, options.signal);
    const outcome = await attempt(address, body, parse, options);
    if ('result' in outcome) return outcome.result;
    await holdRequests(
      outcome.askedMs ?? (options.backoffMs ?? FIRST_BACKOFF_MS) * 2 ** (number - 1),
    );
    if (number === MAX_ATTEMPTS) throw outcome.failure;
  }
}

async function attempt<Result>(
  address: string,
  body: URLSearchParams,
  parse: (body: string) => Result,
  { signal, timeoutMs = TIMEOUT_MS }: RequestOptions,
): Promise<Attempt<Result>> {
  const timeout = AbortSignal.timeout(timeoutMs);
  const init = {
    method: 'POST',
    body,
    signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
  };
  let response: Response;
  try {
    response = await boundedFetch(address, init, MAX_REPLY_BYTES);
  } catch (error) {
    signal?.throwIfAborted();
    const failure = unavailable(describeError(error, timeout.aborted));
    if (wasDropped(error)) return { failure };
    throw failure;
  }

  if (!response.ok) {
    const failure = unavailable(describeStatus(response.status, body.has('api_key')));
    if (response.status !== 429 && response.status < 500) throw failure;
    return { failure, askedMs: retryAfterMs(response.headers.get('retry-after')) };
  }
  try {
    return { result: parse(await response.text()) };
  } catch (error) {
    if (error instanceof UnreadableReply) return { failure: error };
    throw error;
  }
}

function unavailable(cause: string): Refusal {
  return new Refusal(
    `${cause} You can import records from a file, or go on without a search.`,
    'unavailable',
  );
}

function describeError(error: unknown, timedOut: boolean): string {
  if (error instanceof ReplyTooLarge) return 'PubMed’s reply was too large to read.';
  if (timedOut) return 'PubMed cannot be reached: it did not answer in time. Try again later.';
  return 'PubMed cannot be reached from this server, which may have no internet access.';
}

function describeStatus(status: number, hasKey: boolean): string {
  if (status === 429) return 'PubMed is receiving too many requests. Try again in a minute.';
  if (status >= 500) return `PubMed is not working just now (HTTP ${status}). Try again later.`;
  if (status < 400) {
    return 'PubMed cannot be reached: the request was redirected. Ask an admin to check WARDLAB_PUBMED_URL and the network.';
  }
  const suspect = status === 400 && hasKey ? 'WARDLAB_PUBMED_API_KEY' : 'WARDLAB_PUBMED_URL';
  return `PubMed cannot be reached: the request was refused (HTTP ${status}). Ask an admin to check ${suspect} and the network.`;
}
