import { APICallError } from 'ai';
import { isRecord } from '@/lib/models/conversation';
import type { Feature } from '@/lib/models/findings';
import { MAX_TIMEOUT_SECONDS } from '@/lib/models/providers';
import { causesOf, ReplyTooLarge, retryAfterMs, wasDropped } from '../bounded-fetch';

/** A failed request, in words of our own: a server's error can quote the key or the prompt. */
export interface Failure {
  cause: string;
  /** What anyone can do about it, and what an admin should check. */
  retry?: string;
  check?: string;
  /** The same request may succeed in a moment. */
  passing?: boolean;
  retryAfterMs?: number;
  /** The features that the server's error names. */
  blames?: Feature[];
  /** It may have balked at a feature without naming it. */
  unclear?: boolean;
  /** The model did no work, so no tokens are counted. */
  unspent?: boolean;
}

const AGAIN = 'Try again';
const IN_A_MINUTE = 'Try again in a minute';

export const CANCELLED: Failure = { cause: 'The request was cancelled.' };
export const TOO_LARGE: Failure = {
  cause: 'The language model’s reply was too large to read.',
  retry: AGAIN,
};
export const BROKEN_OFF: Failure = {
  cause: 'The language model’s reply broke off before its end.',
  retry: AGAIN,
  passing: true,
};
export const FILTERED: Failure = {
  cause: 'The language model’s provider declined the request under its content rules.',
  retry: 'Reword it',
};
export const UNREADABLE: Failure = {
  cause: 'The language model’s reply could not be read.',
  check: 'the model’s provider and its address, which usually ends in /v1',
  unspent: true,
};
export const TOO_LONG: Failure = {
  cause: 'The request is too long for the language model.',
  retry: 'Shorten it',
  check: 'the model’s context size',
  unspent: true,
};
export const KEY_LOST: Failure = {
  cause:
    'The language model’s API key cannot be decrypted, because Wardlab’s own secret key is missing or has changed.',
  check: 'that every Wardlab process has the same secret key, or enter the API key again',
};
export const NEVER_ENDING: Failure = {
  cause: 'The language model was still writing after a quarter of an hour.',
  retry: 'Ask for less at a time',
};
const OVERLOADED: Failure = {
  cause: 'The language model’s server is overloaded.',
  retry: IN_A_MINUTE,
  passing: true,
};

export function stalled(timeoutMs: number, hadBegun: boolean): Failure {
  const seconds = `${timeoutMs / 1000} ${timeoutMs === 1000 ? 'second' : 'seconds'}`;
  return {
    cause: hadBegun
      ? `The language model fell silent for ${seconds} in the middle of its reply.`
      : `The language model did not answer within ${seconds}.`,
    retry: AGAIN,
    check: 'the model’s time limit',
  };
}

export function inWords({ cause, retry, check }: Failure, reader: 'member' | 'admin'): string {
  const checking = check && `${reader === 'admin' ? 'check' : 'ask an admin to check'} ${check}`;
  const advice = [retry, checking].filter(Boolean).join(', or ');
  return advice ? `${cause} ${advice.charAt(0).toUpperCase()}${advice.slice(1)}.` : cause;
}

const SAYS_TOO_LONG =
  /context[ _](length|size|window)|prompt is too long|maximum context|too many (input )?tokens/i;
const NAMES_FEATURE: [Feature, RegExp][] = [
  ['streamedUsage', /stream_options|include_usage/i],
  ['temperature', /temperature/i],
  ['replyLimit', /max_(completion_)?tokens/i],
  ['structuredOutput', /response_format|schema|output_(config|format)|grammar/i],
  ['tools', /tool|function/i],
  ['streaming', /\bstream(ing)?\b/i],
];

export function failureOf(error: unknown): Failure {
  if (causesOf(error).some((cause) => cause instanceof ReplyTooLarge)) return TOO_LARGE;
  if (wasDropped(error)) return BROKEN_OFF;
  if (causesOf(error).some(({ code }) => /^UND_ERR_(HEADERS|BODY)_TIMEOUT$/.test(String(code)))) {
    return stalled(MAX_TIMEOUT_SECONDS * 1000, false);
  }
  if (!APICallError.isInstance(error)) return failureInStream(error);
  const { statusCode, responseBody = '', responseHeaders = {} } = error;
  if (statusCode === undefined) return unreachable(error);
  const failure = { ...failureOfStatus(statusCode, responseBody), unspent: true };
  const delayMs = pauseAskedBy(responseHeaders);
  const minutes = Math.ceil((delayMs ?? 0) / 60_000);
  const retry = failure.passing && minutes > 1 ? `Try again in ${minutes} minutes` : failure.retry;
  return { ...failure, retry, retryAfterMs: delayMs };
}

/** A server that fails after its headers says so in an event, which is not an `Error`. */
function failureInStream(error: unknown): Failure {
  if (!isRecord(error)) return BROKEN_OFF;
  if (error instanceof Error && !/without a finish reason/.test(error.message)) {
    return { ...UNREADABLE, unspent: false };
  }
  const said = `${String(error.type)} ${String(error.code)} ${String(error.message)}`;
  if (SAYS_TOO_LONG.test(said)) return TOO_LONG;
  return /overloaded/i.test(said) ? OVERLOADED : BROKEN_OFF;
}

function unreachable(error: unknown): Failure {
  const untrusted = causesOf(error).some(({ code }) => /CERT|SIGNATURE/.test(String(code)));
  return untrusted
    ? {
        cause: 'The language model’s server has a certificate that Wardlab does not trust.',
        check: 'the certificate, and that NODE_EXTRA_CA_CERTS names its authority',
        unspent: true,
      }
    : {
        cause: 'The language model cannot be reached.',
        check: 'the model’s address, and that its server is running',
        unspent: true,
      };
}

/** OpenAI and Azure also give the wait in milliseconds. */
function pauseAskedBy(headers: Record<string, string>): number | undefined {
  const milliseconds = headers['retry-after-ms'] ?? '';
  if (/^\d+(\.\d+)?$/.test(milliseconds)) return Number(milliseconds);
  return retryAfterMs(headers['retry-after']);
}

function failureOfStatus(status: number, said: string): Failure {
  const server = (what: string) => `The language model’s server ${what} (HTTP ${status}).`;
  if (status < 300) return UNREADABLE;
  if (status < 400) {
    return {
      cause: 'The language model’s server redirected the request, which was not followed.',
      check: 'the model’s address',
    };
  }
  if (status === 401 || status === 403) {
    return { cause: server('refused access'), check: 'the model’s API key' };
  }
  if (status === 404 || status === 405) {
    return {
      cause: `The language model was not found (HTTP ${status}).`,
      check: 'the model’s address and name',
    };
  }
  if (status === 402 || /insufficient_quota|credit balance/i.test(said)) {
    return { cause: server('says that the account has no credit left'), check: 'the account' };
  }
  if (status === 429) {
    const cause = 'The language model is busy or over its quota (HTTP 429).';
    return { cause, retry: IN_A_MINUTE, passing: true };
  }
  if (status === 503 || status === 529) return OVERLOADED;
  if (status === 413 || SAYS_TOO_LONG.test(said)) {
    // vLLM counts the reply's limit against the context, so the prompt alone may fit.
    return /max_\w*tokens|completion|output tokens/.test(said)
      ? { ...TOO_LONG, blames: ['replyLimit'] }
      : TOO_LONG;
  }
  if (/content_filter/.test(said)) return FILTERED;

  const blames = NAMES_FEATURE.filter(([, name]) => name.test(said)).map(([feature]) => feature);
  if (status >= 500 || status === 408) {
    // llama.cpp answers 500 to a feature that it was started without.
    const mayBeFeature = status === 500 || status === 501;
    const failed = { cause: server('failed'), retry: IN_A_MINUTE, passing: true };
    return mayBeFeature ? { ...failed, blames, unclear: true } : failed;
  }
  const rejected = {
    cause: server('rejected the request'),
    check: 'the model’s name and context size',
  };
  return status === 400 || status === 422 ? { ...rejected, blames, unclear: true } : rejected;
}
