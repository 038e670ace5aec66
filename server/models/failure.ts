import { APICallError } from 'ai';
import { causesOf, ReplyTooLarge, wasDropped } from '../bounded-fetch';

/** A failed request, in words of our own: a server's error can quote the key or the prompt. */
export interface Failure {
  reason: string;
  /** The same request may succeed in a moment. */
  passing?: boolean;
  /** The server may have balked at structured output or a temperature. */
  tryPlain?: boolean;
  retryAfter?: string;
}

export const CANCELLED: Failure = { reason: 'The request was cancelled.' };

export function timedOut(timeoutMs: number): Failure {
  return {
    reason: `The language model did not answer within ${timeoutMs / 1000} seconds. Try again, or ask an admin to raise WARDLAB_MODEL_TIMEOUT_SECONDS.`,
  };
}

export function failureOf(error: unknown): Failure {
  if (causesOf(error).some((cause) => cause instanceof ReplyTooLarge)) {
    return { reason: 'The language model’s reply was too large to read. Try again.' };
  }
  if (!APICallError.isInstance(error)) return failureOfStatus(200);
  if (error.statusCode === undefined) {
    return {
      reason:
        'The language model cannot be reached. Ask an admin to check that it is running at WARDLAB_MODEL_URL.',
      passing: wasDropped(error),
    };
  }
  const retryAfter = error.responseHeaders?.['retry-after'];
  return { ...failureOfStatus(error.statusCode), retryAfter };
}

function failureOfStatus(status: number): Failure {
  if (status < 300) {
    return {
      reason:
        'The language model’s reply could not be read. Ask an admin to check that WARDLAB_MODEL_URL is an OpenAI-compatible address, which usually ends in /v1.',
    };
  }
  if (status < 400) {
    return {
      reason:
        'The language model’s server redirected the request, which was not followed. Ask an admin to check WARDLAB_MODEL_URL.',
    };
  }
  if (status === 401 || status === 403) {
    return {
      reason: `The language model’s server refused access (HTTP ${status}). Ask an admin to check WARDLAB_MODEL_API_KEY.`,
    };
  }
  if (status === 404) {
    return {
      reason:
        'The language model was not found (HTTP 404). Ask an admin to check WARDLAB_MODEL_URL and WARDLAB_MODEL.',
    };
  }
  if (status === 429) {
    return {
      reason: 'The language model is busy or over its quota (HTTP 429). Try again in a minute.',
      passing: true,
    };
  }
  if (status >= 500) {
    return {
      reason: `The language model’s server failed (HTTP ${status}). Try again in a minute.`,
      passing: true,
      tryPlain: status === 500 || status === 501,
    };
  }
  return {
    reason: `The language model’s server rejected the request (HTTP ${status}). It may be too long for the model: shorten it, or ask an admin to check the model’s context size.`,
    tryPlain: status === 400 || status === 422,
  };
}
