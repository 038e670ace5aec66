import { publicFailure, type FailureKind } from '../log';

const STATUSES: Record<FailureKind, number> = {
  invalid: 400,
  signedOut: 401,
  forbidden: 403,
  notFound: 404,
  conflict: 409,
  limit: 413,
  unavailable: 503,
  fault: 500,
};

export function failureResponse(what: string, error: unknown): Response {
  const { kind, message } = publicFailure(what, error);
  return new Response(message, {
    status: STATUSES[kind],
    headers: { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'no-store' },
  });
}
