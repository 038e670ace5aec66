export type RefusalKind =
  'invalid' | 'signedOut' | 'forbidden' | 'notFound' | 'conflict' | 'limit' | 'unavailable';

/**
 * The one kind of error whose message may be shown, logged or sent to a model. It names the cause
 * and the next step, and never quotes a patient's value. Any other error may hold one.
 */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    message: string,
    readonly kind: RefusalKind = 'invalid',
  ) {
    super(message);
  }
}

/** Goes by name, because the web app and the command line each bundle their own copy of the class. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === 'Refusal';
}
