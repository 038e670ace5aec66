import type { Span } from './syntax/syntax';

/** Something wrong with an expression. Parsing and checking stop at the first one. */
export class Mistake extends Error {
  override readonly name = 'Mistake';

  constructor(
    message: string,
    readonly span: Span,
    /** What is wrong at the bottom, when the fault lies in a definition that this one uses. */
    readonly root: string = message,
  ) {
    super(message);
  }
}

/** Runs some checking and hands back its mistake as a value. Other errors are bugs, and pass. */
export function attempt<Result>(work: () => Result): Result | Mistake {
  try {
    return work();
  } catch (error) {
    if (error instanceof Mistake) return error;
    throw error;
  }
}
