import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '@/lib/refusal';
import { boundedFetch, ReplyTooLarge, retryDelayMs, wasDropped } from '../bounded-fetch';
import { settings } from '../settings';
import { takeTurn } from './pubmed-queue';

const MAX_ATTEMPTS = 3;
const TIMEOUT_MS = 15_000;
export const MAX_REPLY_BYTES = 20 * 2 ** 20;

// NCBI allows 3 requests a second, or 10 with a key.
const SPACING_MS = { withoutKey: 370, withKey: 110 };

export interface RequestOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
}

/** The XML of one E-utilities call. A failed reply's body is never used: it can quote the key. */
export async function requestEutils(
  utility: 'esearch' | 'efetch',
  parameters: Record<string, string>,
  { signal, timeoutMs = TIMEOUT_MS }: RequestOptions = {},
): Promise<string> {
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

  for (let attempt = 1; ; attempt += 1) {
    await takeTurn(apiKey ? SPACING_MS.withKey : SPACING_MS.withoutKey);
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
      if (wasDropped(error) && attempt < MAX_ATTEMPTS) continue;
      throw unavailable(describeError(error, timeout.aborted));
    }
    if (response.ok) return response.text();

    const mayPass = response.status === 429 || response.status >= 500;
    if (!mayPass || attempt === MAX_ATTEMPTS) {
      throw unavailable(describeStatus(response.status, Boolean(apiKey)));
    }
    await sleep(retryDelayMs(attempt, response.headers.get('retry-after')), undefined, { signal });
  }
}

function unavailable(cause: string): Refusal {
  return new Refusal(`${cause} The study can go on without a search.`, 'unavailable');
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
